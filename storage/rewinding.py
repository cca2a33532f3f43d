"""Making a restored file safe to play on. The chat remembers what the file has forgotten.

It is plain SQL, because a backup can be of any format.
"""

import sqlite3
import time
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from secrets import SystemRandom

from games.tea_game.shuffle import new_secret, pack_of
from storage.connection import Db, reading
from storage.errors import StorageTrouble
from storage.irreversible import ERASED, Deed, erased_until, shown

# For a game in progress whose hands have been shown since.
SPOILT = "spoilt"

# Posted buttons carry these ids, so they jump to the time in milliseconds: past any ever used.
_IN_BUTTONS = ("rounds", "duties", "votes", "games", "outbox")
# People read and type these, so they only jump to a later thousand.
_TYPED = ("ledger", "house_rules")


@dataclass
class _Since:
    """What the file that is being replaced can still tell."""

    last_ids: dict[str, int] = field(default_factory=dict)
    unshown_secrets: set[str] = field(default_factory=set)
    finished_games: set[int] = field(default_factory=set)


def make_safe(restored: Path, replaced: Path, deeds: Collection[Deed]) -> list[Deed]:
    """Returns the erasures that the restored file has not had. Redoing them takes the features."""
    since = _since(replaced)
    with closing(sqlite3.connect(restored)) as db, db:
        for table in (*_IN_BUTTONS, *_TYPED):
            last = max(_last_id(db, table), since.last_ids.get(table, 0))
            ahead = (last // 1000 + 2) * 1000
            ahead = ahead if table in _TYPED else max(ahead, time.time_ns() // 10**6)
            db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, ahead))
        for id, secret in db.execute(
            "SELECT id, secret FROM rounds WHERE status = 'open'"
        ).fetchall():
            if secret not in since.unshown_secrets:
                fresh = new_secret(pack_of(secret), SystemRandom())
                db.execute("UPDATE rounds SET secret = ? WHERE id = ?", (fresh, id))
                db.execute("UPDATE outbox SET pending = 1 WHERE key = ?", (f"round:{id}",))
        playing = db.execute("SELECT id, opened_at FROM games WHERE status = 'playing'").fetchall()
        for id, opened_at in playing:
            # Release 2 noted no deeds.
            if shown(id, opened_at) in deeds or id in since.finished_games:
                db.execute("INSERT OR REPLACE INTO timers VALUES (?, ?, 0)", (SPOILT, id))
        until = erased_until(db)
    return [each for each in deeds if each.kind == ERASED and each.at > until]


def _last_id(db: Db, table: str) -> int:
    sequence = "SELECT seq FROM sqlite_sequence WHERE name = ?"
    query = f"SELECT max(id) FROM (SELECT max(id) AS id FROM {table} UNION ALL {sequence})"
    return db.execute(query, (table,)).fetchone()[0] or 0


def _since(replaced: Path) -> _Since:
    with suppress(StorageTrouble, sqlite3.Error), reading(replaced) as db:
        return _Since(
            {table: _last_id(db, table) for table in (*_IN_BUTTONS, *_TYPED)},
            {each for (each,) in db.execute("SELECT secret FROM rounds WHERE turned_at IS NULL")},
            {id for (id,) in db.execute("SELECT id FROM games WHERE status = 'finished'")},
        )
    return _Since()
