"""Opening a server's file, and running a whole function on it, off the event loop."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from storage import disk, schema
from storage.errors import diagnose, diagnosed, refuse_if_empty
from storage.folder import create, with_journals

T = TypeVar("T")
Db = sqlite3.Connection

# On macOS a plain fsync leaves the data in the drive's cache.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
# Hundreds of files can be open at once, so each keeps few pages and prepared statements.
_CACHE_KIB, _STATEMENTS_KEPT = 32, 32
_READERS_WAIT = 5.0
_BATON, _BATON_WAIT = threading.Lock(), 0.5


class OpenFile:
    """Runs whole functions, one at a time, on an aiosqlite connection's thread.

    aiosqlite's public calls make a thread hop for each statement, and a hop is most of a
    statement's cost. So this class, and no other, uses its `_execute`, `_conn` and `_thread`.
    """

    def __init__(self, driver: aiosqlite.Connection) -> None:
        self._driver = driver

    @classmethod
    async def open(cls, connect: Callable[[], Db]) -> Self:
        """Calls `connect` on a new thread. A failed or cancelled open leaves nothing behind."""
        driver = aiosqlite.Connection(connect, iter_chunk_size=1)
        # Or a file that nobody closed would keep the process from exiting.
        driver._thread.daemon = True
        opening = asyncio.ensure_future(driver)
        try:
            return cls(await asyncio.shield(opening))
        except BaseException:
            await asyncio.gather(opening, return_exceptions=True)
            await driver.close()
            # After a failure aiosqlite does not wait for its thread, which still needs the loop.
            if driver._thread.is_alive():
                await asyncio.to_thread(driver._thread.join)
            raise

    async def run(self, work: Callable[[Db], T]) -> T:
        """Runs `work` in one hop. It runs to its end even if the caller is cancelled."""
        result: T = await self._driver._execute(work, self._driver._conn)  # type: ignore[no-untyped-call]
        return result

    async def close(self) -> None:
        """Finishes the work in hand, closes the file and ends the thread."""
        await self._driver.close()


def open_db(path: Path, before_migrating: Callable[[], None] = lambda: None) -> Db:
    """Opens or creates a server's file. It never waits for a lock: the pool tries again."""

    def fill(draft: Path) -> None:
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            schema.migrate(db, draft)

    refuse_if_empty(path)
    if not path.exists():
        create(path, fill)
    db = sqlite3.connect(path, timeout=0, isolation_level=None, cached_statements=_STATEMENTS_KEPT)
    try:
        db.executescript(
            f"{DURABLE}; PRAGMA foreign_keys = ON;"
            f"PRAGMA secure_delete = ON; PRAGMA cache_size = -{_CACHE_KIB};"
        )
        schema.migrate(db, path, before=before_migrating)
    except BaseException:
        db.close()
        raise
    return db


def in_transaction(db: Db, work: Callable[[Db], T], *, durable: bool = True) -> T:
    """Commits all of `work` or none. Without `durable`, a power cut may lose the commit."""
    try:
        # Threads that fight over the GIL at every statement are several times slower than a queue.
        # Waiting for the disk happens outside it, and nobody waits long for a slow neighbour.
        has_baton = _BATON.acquire(timeout=_BATON_WAIT)
        try:
            if not durable:
                db.execute("PRAGMA synchronous = NORMAL")
            db.execute("BEGIN IMMEDIATE")
            result = work(db)
        finally:
            if has_baton:
                _BATON.release()
        db.commit()
        return result
    finally:
        if db.in_transaction:
            db.rollback()
        if not durable:
            db.execute("PRAGMA synchronous = FULL")


@contextmanager
def reading(path: Path) -> Iterator[Db]:
    """Gives one steady view of a file, which a running bot may be writing to."""
    with reading_any_database(path) as db:
        schema.format_of(db, path)
        yield db


@contextmanager
def reading_any_database(path: Path) -> Iterator[Db]:
    with diagnosed(path):
        refuse_if_empty(path)
        uri = f"{path.resolve().as_uri()}?mode=ro"
        # A reader must make a -shm file, unless it is told that nobody is writing.
        is_closed = not any(map(disk.bytes_in, with_journals(path)[:-1]))
        if is_closed and (disk.is_full(path) or disk.why_barred(path)):
            uri += "&immutable=1"
    try:
        with closing(sqlite3.connect(uri, _READERS_WAIT, uri=True, isolation_level=None)) as db:
            db.execute("BEGIN")
            yield db
    except sqlite3.Error as error:
        raise diagnose(path, error) from None


@contextmanager
def reading_any_format(path: Path) -> Iterator[Db]:
    """Works as `reading` does, but brings an older file up to date in a temporary copy."""
    with reading(path) as db:
        if schema.format_of(db, path) == len(schema.migrations()):
            yield db
            return
        with closing(sqlite3.connect("", isolation_level=None)) as copy:
            db.backup(copy)
            schema.migrate(copy, path)
            yield copy
