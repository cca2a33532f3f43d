"""Single values that belong to the whole server."""

from storage.connection import Db


def get(db: Db, name: str) -> str | None:
    row = db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def put(db: Db, name: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))


def drop(db: Db, name: str) -> None:
    db.execute("DELETE FROM notes WHERE name = ?", (name,))
