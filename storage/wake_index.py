"""Notes when each server next has a timer or an unsent message, so that a start opens few files.

It can be rebuilt from the files. A time is made earlier before the server's commit, and later only
once the server is quiet, so a crash costs no more than a spare wake-up. It is only a hint: once it
cannot be written, the process does without it, and leaves word for the next start to rebuild it.
"""

import logging
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path

from storage import outbox, schema, timers
from storage.connection import DURABLE, Db, reading
from storage.errors import StorageTrouble, Unusable, diagnosed
from storage.folder import Server, delete, make_private

log = logging.getLogger("teabot")

AT_ONCE = -inf
FILE_NAME = "wake-index.db"
_WAIT_AT_THE_START, _WAIT_IN_A_TAP = 2.0, 0.2


def next_wake(db: Db) -> float:
    if outbox.any_pending(db):
        return AT_ONCE
    return timer.due if (timer := timers.first(db)) else inf


class WakeIndex:
    """Keeps the times. Its calls block, and are safe from each server's own thread."""

    def __init__(self, data: Path, now: float = inf) -> None:
        self._data = data
        self._path, self._stale = data / FILE_NAME, data / "wake-index.stale"
        # A new format starts a new table, so that every file is met, and migrated, at once.
        self._table = f"wakes_{len(schema.migrations())}"
        self._lock = threading.Lock()
        self._db: Db | None = None
        self._times: dict[Server, float] = {}
        with self._or_do_without():
            try:
                self._open(now)
            except Unusable:
                self.close()
                delete(self._path)
                self._open(now)

    def due(self, server: Server) -> float | None:
        """Returns None for a server that the index has not met."""
        return self._times.get(server)

    def meet(self, servers: Iterable[Server]) -> dict[Server, float]:
        """Looks into the servers' files. A time that a server has set in the meantime stands."""
        times = {each: self._look_into(each) for each in servers}
        self._write(times, replace=False)
        return times

    def no_later_than(self, server: Server, instant: float) -> None:
        if instant < self._times.get(server, inf):
            # Not `instant`: a busy server would otherwise pay for this at every tap.
            self._write({server: AT_ONCE})

    def settle(self, server: Server, db: Db, now: float) -> None:
        if (instant := next_wake(db)) != self._times.get(server):
            self._write({server: instant}, now)

    def forget(self, server: Server) -> None:
        with self._lock:
            self._times.pop(server, None)
            self._commit(f"DELETE FROM {self._table} WHERE platform = ? AND id = ?", [server])

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _open(self, now: float) -> None:
        with diagnosed(self._path):
            make_private(self._path)
            db = self._db = sqlite3.connect(self._path, _WAIT_AT_THE_START, check_same_thread=False)
            db.executescript(
                f"PRAGMA journal_mode = WAL; {DURABLE}; DROP TABLE IF EXISTS wakes;"
                f"CREATE TABLE IF NOT EXISTS {self._table} (platform TEXT, id TEXT,"
                " at REAL NOT NULL, noted_at REAL NOT NULL, PRIMARY KEY (platform, id))"
                " STRICT, WITHOUT ROWID"
            )
            if self._stale.exists():
                db.executescript(f"DELETE FROM {self._table}")
                self._stale.unlink(missing_ok=True)
            rows = db.execute(f"SELECT * FROM {self._table}").fetchall()
            db.execute(f"PRAGMA busy_timeout = {_WAIT_IN_A_TAP * 1000:.0f}")
        self._times = {
            Server(platform, id): at if noted_at <= now + timers.CLOCK_SLACK else AT_ONCE
            for platform, id, at, noted_at in rows
        }

    def _look_into(self, server: Server) -> float:
        with suppress(StorageTrouble), reading(path := server.path(self._data)) as db:
            if schema.format_of(db, path) == len(schema.migrations()):
                return next_wake(db)
        # Waking it will migrate it, or say what is wrong.
        return AT_ONCE

    def _write(self, times: dict[Server, float], now: float = 0, *, replace: bool = True) -> None:
        with self._lock:
            times = {each: at for each, at in times.items() if replace or each not in self._times}
            rows = [(*server, at, now) for server, at in times.items()]
            self._commit(f"INSERT OR REPLACE INTO {self._table} VALUES (?, ?, ?, ?)", rows)
            self._times.update(times)

    def _commit(self, statement: str, rows: Iterable[tuple[object, ...]]) -> None:
        if self._db:
            with self._or_do_without(), self._db:
                self._db.executemany(statement, rows)

    @contextmanager
    def _or_do_without(self) -> Iterator[None]:
        try:
            with diagnosed(self._path):
                yield
        except StorageTrouble as trouble:
            log.warning("the next start will rebuild the wake index", extra={"why": str(trouble)})
            self.close()
            try:
                make_private(self._stale)
            except OSError:
                # A full disk may refuse even an empty file, and still let one be deleted.
                with suppress(OSError):
                    delete(self._path)
