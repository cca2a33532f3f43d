"""Notes when each server next has a timer or an unsent message, so that a start opens few files.

It can be rebuilt from the files. A time is made earlier before the server's commit, and later only
once the server is quiet, so a crash costs no more than a spare wake-up.
"""

import sqlite3
import threading
from collections.abc import Iterable
from math import inf
from pathlib import Path

from storage import outbox, timers
from storage.connection import DURABLE, Db, reading
from storage.errors import StorageTrouble, Unusable, diagnose
from storage.folder import Server, make_private, with_journals

AT_ONCE = -inf
FILE_NAME = "wake-index.db"


def next_wake(db: Db) -> float:
    if outbox.any_pending(db):
        return AT_ONCE
    return timer.due if (timer := timers.first(db)) else inf


class WakeIndex:
    """Keeps the times. Its calls block, and are safe from each server's own thread."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._path = data / FILE_NAME
        self._lock = threading.Lock()
        try:
            self._open()
        except Unusable:
            for path in with_journals(self._path):
                path.unlink(missing_ok=True)
            self._open()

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

    def settle(self, server: Server, db: Db) -> None:
        if (instant := next_wake(db)) != self._times.get(server):
            self._write({server: instant})

    def forget(self, server: Server) -> None:
        with self._lock, self._db:
            self._db.execute("DELETE FROM wakes WHERE platform = ? AND id = ?", server)
            self._times.pop(server, None)

    def close(self) -> None:
        self._db.close()

    def _open(self) -> None:
        try:
            make_private(self._path)
            self._db = sqlite3.connect(self._path, check_same_thread=False)
            try:
                self._db.executescript(
                    f"PRAGMA journal_mode = WAL; {DURABLE};"
                    "CREATE TABLE IF NOT EXISTS wakes (platform TEXT, id TEXT, at REAL NOT NULL,"
                    " PRIMARY KEY (platform, id)) STRICT, WITHOUT ROWID"
                )
                rows = self._db.execute("SELECT platform, id, at FROM wakes").fetchall()
            except sqlite3.Error:
                self._db.close()
                raise
        except (sqlite3.Error, OSError) as error:
            raise diagnose(self._path, error) from None
        self._times = {Server(platform, id): at for platform, id, at in rows}

    def _look_into(self, server: Server) -> float:
        try:
            with reading(server.path(self._data)) as db:
                return next_wake(db)
        except (StorageTrouble, sqlite3.Error):
            # Waking it will migrate it, or say what is wrong.
            return AT_ONCE

    def _write(self, times: dict[Server, float], *, replace: bool = True) -> None:
        with self._lock:
            times = {each: at for each, at in times.items() if replace or each not in self._times}
            rows = [(*server, at) for server, at in times.items()]
            try:
                with self._db:
                    self._db.executemany("INSERT OR REPLACE INTO wakes VALUES (?, ?, ?)", rows)
            except sqlite3.Error as error:
                # Not Unusable: the fault is not in the file of the server that asked.
                raise StorageTrouble(self._path, str(error)) from None
            self._times.update(times)
