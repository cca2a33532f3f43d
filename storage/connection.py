"""Opening a server's file, and running a whole function on it, off the event loop."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self, TypeVar

from storage import schema
from storage.errors import diagnose, refuse_if_empty
from storage.folder import create

T = TypeVar("T")
Db = sqlite3.Connection

# Hundreds of files can be open at once, so each keeps few pages, and the system caches the rest.
_CACHE_KIB = 32
_BATON, _BATON_WAIT = threading.Lock(), 0.5
# A file uses one at a time, so it takes this many stalled files to hold up another.
_THREADS = ThreadPoolExecutor(16, "storage")


class OpenFile:
    def __init__(self, db: Db) -> None:
        self._db, self._in_use = db, threading.Lock()

    @classmethod
    async def at(cls, path: Path, statements_kept: int = 0) -> Self:
        loop = asyncio.get_running_loop()
        return cls(await loop.run_in_executor(_THREADS, open_db, path, statements_kept))

    async def run(self, work: Callable[[Db], T]) -> T:
        """One thread hop for any number of statements."""
        return await asyncio.get_running_loop().run_in_executor(_THREADS, self._run, work)

    async def close(self) -> None:
        await self.run(Db.close)

    def _run(self, work: Callable[[Db], T]) -> T:
        # Work goes on after whoever waited for it is cancelled.
        with self._in_use:
            return work(self._db)


def open_db(path: Path, statements_kept: int = 0) -> Db:
    """It never waits for a lock, which would hold up other servers. The pool tries again."""

    def fill(draft: Path) -> None:
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            schema.migrate(db, draft)

    refuse_if_empty(path)
    if not path.exists():
        create(path, fill)
    db = sqlite3.connect(
        path,
        timeout=0,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=statements_kept,
    )
    try:
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            f"PRAGMA secure_delete = ON; PRAGMA cache_size = -{_CACHE_KIB};"
        )
        schema.migrate(db, path)
    except BaseException:
        db.close()
        raise
    return db


def in_transaction(db: Db, work: Callable[[Db], T], *, durable: bool = True) -> T:
    """Without `durable`, a power cut may lose the commit, but never part of it."""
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
    """One steady view of a file, which a running bot may be writing to."""
    refuse_if_empty(path)
    try:
        uri = f"{path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as db:
            db.execute("BEGIN")
            schema.format_of(db, path)
            yield db
    except sqlite3.Error as error:
        raise diagnose(path, error) from None


@contextmanager
def reading_any_format(path: Path) -> Iterator[Db]:
    """As `reading`, but an older file is brought up to date in a temporary copy."""
    with reading(path) as db:
        if schema.format_of(db, path) == len(schema.migrations()):
            yield db
            return
        with closing(sqlite3.connect("", isolation_level=None)) as copy:
            db.backup(copy)
            schema.migrate(copy, path)
            yield copy
