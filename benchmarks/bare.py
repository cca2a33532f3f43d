"""The least that a bot can do for a tap: one durable commit, made with every trick that we use.

It is four statements, in one thread hop, on teabot's own `OpenFile`.
"""

import sqlite3
from pathlib import Path

from storage.connection import Db, OpenFile, in_transaction


async def bare_file(path: Path) -> OpenFile:
    file = await OpenFile.open(lambda: sqlite3.connect(path, isolation_level=None))
    script = (
        "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "CREATE TABLE seen (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;"
        "CREATE TABLE state (taps INTEGER) STRICT; INSERT INTO state VALUES (0);"
    )
    await file.run(lambda db: db.executescript(script).close())
    return file


async def bare_transaction(file: OpenFile, id: object) -> None:
    def tap(db: Db) -> None:
        db.execute("SELECT 1 FROM seen WHERE id = ?", (str(id),)).fetchall()
        db.execute("SELECT taps FROM state").fetchall()
        db.execute("UPDATE state SET taps = taps + 1")
        db.execute("INSERT INTO seen VALUES (?)", (str(id),))

    await file.run(lambda db: in_transaction(db, tap))
