"""The least that a bot can do for a tap: one durable commit, made with every trick that we use."""

from pathlib import Path

import aiosqlite

from storage.connection import Db, in_transaction, on_its_thread


async def bare_file(path: Path) -> aiosqlite.Connection:
    db = await aiosqlite.connect(path, isolation_level=None)
    await db.executescript(
        "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "CREATE TABLE seen (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;"
        "CREATE TABLE state (taps INTEGER) STRICT; INSERT INTO state VALUES (0);"
    )
    return db


async def bare_transaction(connection: aiosqlite.Connection, id: object) -> None:
    def tap(db: Db) -> None:
        db.execute("SELECT 1 FROM seen WHERE id = ?", (str(id),)).fetchall()
        db.execute("SELECT taps FROM state").fetchall()
        db.execute("UPDATE state SET taps = taps + 1")
        db.execute("INSERT INTO seen VALUES (?)", (str(id),))

    await on_its_thread(connection, lambda db: in_transaction(db, tap))
