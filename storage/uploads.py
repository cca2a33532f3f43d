"""The files that a platform keeps for pictures, so that each can be deleted there.

A row outlives its message in the outbox, because erasure must find the file while it is up.
"""

from msgspec import Struct

from storage import outbox
from storage.connection import Db
from storage.rows import Rows


class Upload(Struct):
    ref: str
    # Its message in the outbox, and which of that message's pictures it is.
    entry: int
    digest: str
    people: tuple[str, ...]
    # Whether it is on show, or may be.
    sent: bool = False


UPLOADS = Rows("uploads", Upload)


def find(db: Db, ref: str) -> Upload | None:
    return UPLOADS.one(db, "ref = ?", ref)


def sent_with(db: Db, entry: int) -> Upload | None:
    return UPLOADS.one(db, "entry = ? AND sent", entry)


def mark(db: Db, ref: str, *, sent: bool) -> None:
    db.execute("UPDATE uploads SET sent = ? WHERE ref = ?", (sent, ref))


def discard_unused(db: Db, now: float) -> None:
    waiting = "SELECT 1 FROM outbox WHERE id = entry AND pending AND outbox.ref IS NULL"
    _discard(db, now, f"NOT sent AND NOT EXISTS ({waiting})")


def discard_all_but(db: Db, entry: int, digest: str, now: float) -> None:
    _discard(db, now, "entry = ? AND digest != ?", entry, digest)


def discard_showing(db: Db, person: str, now: float) -> None:
    _discard(db, now, "? IN (SELECT value FROM json_each(people))", person)


def _discard(db: Db, now: float, where: str, *args: object) -> None:
    for upload in UPLOADS.all(db, where, *args):
        UPLOADS.delete(db, "ref = ?", upload.ref)
        outbox.delete_file(db, upload.ref, now)
