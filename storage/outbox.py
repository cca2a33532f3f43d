"""The newest state of each shared message, and whether the platform has it yet."""

from msgspec import Struct
from msgspec.structs import replace

from storage.connection import Db
from storage.rows import Rows

KEPT = 14 * 86400
# The start of the key of a file's deletion.
FILE = "file:"


class Posts(Struct, frozen=True, omit_defaults=True):
    """What has been spent on posting a message."""

    # The posts that have shown, or may have.
    count: int = 0
    # When the last of them left, and whom it pinged.
    left_at: float | None = None
    pinged: tuple[str, ...] = ()
    # Set while one is on its way, so it is still set after a crash.
    unanswered: bool = False
    not_before: float = 0.0
    given_up: bool = False
    # What every copy of it carries.
    mark: int = 0


class OutboxEntry(Struct):
    id: int
    key: str
    channel: str
    thread: str | None
    # The key of the message whose thread this one goes in, or that a deletion waits for.
    under: str | None
    # Opaque here. None means "delete the message or file at `ref`".
    body: str | None
    # When it first fell behind what the platform shows.
    changed_at: float
    # Who to tell if it can never be posted.
    asker: str | None = None
    # Still changing, so never pruned.
    live: bool = False
    # It changes so often that each of its edits can wait a little.
    brisk: bool = False
    # Its latest change is worth posting it afresh for, if it can no longer be edited.
    vital: bool = True
    pending: bool = True
    # Goes up each time it is to be posted afresh.
    edition: int = 1
    ref: str | None = None
    # Empty if its channel has no threads, so that what goes under it goes beside it.
    own_thread: str | None = None
    # Posted before anything else that is waiting.
    urgent: bool = False
    # Not worth sending after this.
    expires_at: float | None = None
    # Which picture the platform shows, and how often the one that is owed has been tried.
    picture: str | None = None
    picture_tries: int = 0
    posts: Posts = Posts()
    # How much longer than usual its edit can wait, because nobody is waiting for it.
    patience: float = 0.0
    # What it shows has changed since `body` was drawn.
    stale: bool = False


_ENTRIES = Rows("outbox", OutboxEntry)
_REWRITE = "body = ?, changed_at = iif(pending, changed_at, ?), pending = 1, patience = 0"


def find(db: Db, key: str) -> OutboxEntry | None:
    return _ENTRIES.one(db, "key = ?", key)


def channel_of(db: Db, key: str) -> str:
    row = db.execute("SELECT channel FROM outbox WHERE key = ?", (key,)).fetchone()
    return row[0] if row else ""


def at(db: Db, where: str, ref: str) -> OutboxEntry | None:
    return _ENTRIES.one(db, "ref = ? AND ? IN (channel, thread) AND body NOT NULL", ref, where)


def marked(db: Db, channel: str, mark: int) -> OutboxEntry | None:
    return _ENTRIES.one(db, "channel = ? AND json_extract(posts, '$.mark') = ?", channel, mark)


def pending(db: Db) -> list[OutboxEntry]:
    return _ENTRIES.all(db, "pending ORDER BY id")


def any_pending(db: Db) -> bool:
    """Says whether anything is unsent, in a file of any format."""
    return db.execute("SELECT 1 FROM outbox WHERE pending").fetchone() is not None


def numbered(db: Db, id: int) -> OutboxEntry | None:
    return _ENTRIES.one(db, "id = ?", id)


def still_unposted(db: Db, entry: OutboxEntry) -> OutboxEntry | None:
    """Reads an entry afresh, unless it has since been posted, renewed or removed."""
    return _ENTRIES.one(db, "id = ? AND edition = ? AND ref IS NULL", entry.id, entry.edition)


def save(db: Db, entry: OutboxEntry) -> None:
    _ENTRIES.save(db, entry)


def unposted_for(db: Db, asker: str) -> int:
    query = (
        "SELECT count(*) FROM outbox"
        " WHERE pending AND ref IS NULL AND expires_at IS NULL AND asker = ?"
    )
    return int(db.execute(query, (asker,)).fetchone()[0])


def posted(db: Db) -> list[OutboxEntry]:
    return _ENTRIES.all(db, "ref NOT NULL AND body NOT NULL ORDER BY id")


def put(db: Db, entry: OutboxEntry) -> bool:
    """Returns whether it is a new message. An old one keeps its place."""
    changed = db.execute(
        f"UPDATE outbox SET {_REWRITE}, live = ?, vital = 1 WHERE key = ? AND body IS NOT ?",
        (entry.body, entry.changed_at, entry.live, entry.key, entry.body),
    ).rowcount
    if changed or find(db, entry.key):
        return False
    _ENTRIES.add(db, entry)
    return True


def touch(db: Db, key: str, now: float) -> None:
    """Marks an entry to be drawn again when it is next looked at."""
    db.execute(
        "UPDATE outbox SET changed_at = iif(pending AND NOT patience, changed_at, ?),"
        " pending = 1, stale = 1, patience = 0"
        " WHERE key = ? AND (patience OR NOT pending OR NOT stale)",
        (now, key),
    )


def put_off(db: Db, key: str, seconds: float) -> None:
    db.execute("UPDATE outbox SET patience = ? WHERE key = ?", (seconds, key))


def redraw(db: Db, key: str, body: str) -> None:
    db.execute("UPDATE outbox SET body = ? WHERE key = ? AND body != ?", (body, key, body))


def amend(db: Db, key: str, body: str, now: float) -> None:
    """Makes a last change to a message, which is not worth posting it afresh for."""
    db.execute(
        f"UPDATE outbox SET {_REWRITE}, live = 0, vital = 0 WHERE key = ? AND body IS NOT ?",
        (body, now, key, body),
    )


def remove(db: Db, key: str, now: float, *, tidy_by: float | None = None) -> None:
    if entry := find(db, key):
        forget(db, entry)
        _note_strays(db, entry, now)
        _take_down(db, entry, now, expires_at=tidy_by)


def forget(db: Db, entry: OutboxEntry) -> None:
    # A later message may have taken the key.
    _ENTRIES.delete(db, "id = ?", entry.id)


def delete_file(db: Db, ref: str, now: float) -> None:
    # Under a new number, in case an earlier try is on its way and finds no file yet.
    _ENTRIES.delete(db, "key = ?", FILE + ref)
    _ENTRIES.add(db, OutboxEntry(0, FILE + ref, "", None, None, None, now, ref=ref))


def keys_under(db: Db, prefix: str) -> list[str]:
    query = "SELECT key FROM outbox WHERE key > ?1 || ':' AND key < ?1 || ';'"
    return [key for (key,) in db.execute(query, (prefix,))]


def renew(db: Db, key: str, now: float, *, tidy_by: float | None = None) -> None:
    """Posts a message anew, at the foot of its channel. After `tidy_by`, the old one stays."""
    if entry := find(db, key):
        _take_down(db, entry, now, after=key, expires_at=tidy_by)
        _post_again(db, entry, now, Posts())


def repost(db: Db, entry: OutboxEntry, now: float, *, take_down: bool) -> None:
    """Posts a message again because of a fault, so with what it has spent still counted."""
    if take_down:
        _take_down(db, entry, now, after=entry.key)
    _post_again(db, entry, now, Posts(entry.posts.count, given_up=entry.posts.given_up))


def _post_again(db: Db, entry: OutboxEntry, now: float, posts: Posts) -> None:
    _note_strays(db, entry, now)
    entry.changed_at = entry.changed_at if entry.pending else now
    entry.ref, entry.pending, entry.edition = None, True, entry.edition + 1
    entry.picture, entry.picture_tries, entry.posts = None, 0, posts
    _ENTRIES.save(db, entry)


def delivered(db: Db, sent: OutboxEntry, ref: str, now: float, *, whole: bool = True) -> None:
    """Records a send. `sent` is the entry as it went, and it may have changed or gone since.

    Unless the platform shows it `whole`, an edit follows.
    """
    current = find(db, sent.key)
    same = current and (current.id, current.edition) == (sent.id, sent.edition)
    # A press may have found an earlier copy meanwhile.
    if current and same and current.ref in (None, ref):
        changed = current.stale or current.body != sent.body
        current.ref, current.thread = ref, sent.thread
        current.pending, current.changed_at = changed or not whole, now
        current.vital &= changed or current.live
        current.posts = replace(current.posts, unanswered=False, not_before=0.0)
        _ENTRIES.save(db, current)
    elif sent.ref is None:
        sent.ref = ref
        _take_down(db, sent, now)


def is_stray(db: Db, channel: str, mark: int) -> bool:
    query = "SELECT 1 FROM strays WHERE channel = ? AND mark = ?"
    return db.execute(query, (channel, mark)).fetchone() is not None


def take_down_copy(db: Db, channel: str, thread: str | None, ref: str, now: float) -> None:
    _take_down(db, OutboxEntry(0, "", channel, thread, None, None, now, ref=ref), now)


def picture_tries(db: Db, id: int) -> int:
    row = db.execute("SELECT picture_tries FROM outbox WHERE id = ?", (id,)).fetchone()
    return row[0] if row else 0


def set_picture(db: Db, id: int, picture: str | None, tries: int) -> None:
    db.execute(
        "UPDATE outbox SET picture = ?, picture_tries = ? WHERE id = ?", (picture, tries, id)
    )


def thread_opened(db: Db, key: str, thread: str | None) -> None:
    db.execute("UPDATE outbox SET own_thread = ? WHERE key = ?", (thread, key))


def changing_under(db: Db, key: str) -> list[OutboxEntry]:
    """Lists the messages in this one's thread that are unsent, or will change."""
    return _ENTRIES.all(db, "under = ? AND body NOT NULL AND (live OR pending)", key)


def containing(db: Db, text: str) -> list[OutboxEntry]:
    return _ENTRIES.all(db, "instr(body, ?)", text)


def forget_mentions(db: Db, text: str, instead: str, language: str | None = None) -> None:
    """Replaces a mention in every stored message, or only in those of one language."""
    db.execute(
        "UPDATE outbox SET body = replace(body, ?1, ?2)"
        " WHERE instr(body, ?1) AND (?3 IS NULL OR json_extract(body, '$.language') = ?3)",
        (text, instead, language),
    )


def prune(db: Db, now: float) -> None:
    _ENTRIES.delete(db, "NOT (live OR pending) AND changed_at < ?", now - KEPT)
    db.execute("DELETE FROM strays WHERE noted_at < ?", (now - KEPT,))


def _note_strays(db: Db, entry: OutboxEntry, now: float) -> None:
    if entry.posts.mark and entry.posts.count > bool(entry.ref):
        row = entry.channel, entry.posts.mark, now
        db.execute("INSERT OR REPLACE INTO strays VALUES (?, ?, ?)", row)


def _take_down(
    db: Db,
    entry: OutboxEntry,
    now: float,
    after: str | None = None,
    expires_at: float | None = None,
) -> None:
    key = f"gone:{entry.channel}:{entry.ref}"
    if entry.ref and not find(db, key):
        gone = OutboxEntry(0, key, entry.channel, entry.thread, after, None, now, ref=entry.ref)
        gone.expires_at = expires_at
        _ENTRIES.add(db, gone)
