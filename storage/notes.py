"""Single values that belong to the whole server."""

from msgspec import Struct

from storage.connection import Db
from storage.rows import Rows


class Note(Struct):
    name: str
    value: str


NOTES = Rows("notes", Note)


def get(db: Db, name: str) -> str | None:
    row = db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def put(db: Db, name: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))


def drop(db: Db, name: str) -> None:
    db.execute("DELETE FROM notes WHERE name = ?", (name,))
