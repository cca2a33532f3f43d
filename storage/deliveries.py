"""Deliveries that have had their effect, so that a repeat has none."""

from storage.connection import Db

KEPT = 86400


def seen(db: Db, id: str, stamp: float) -> bool:
    """Deliveries that share an id are ordered by `stamp`, and an older one counts as seen."""
    found = db.execute("SELECT 1 FROM deliveries WHERE id = ? AND stamp >= ?", (id, stamp))
    return found.fetchone() is not None


def note(db: Db, id: str, stamp: float, now: float) -> None:
    db.execute("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?)", (id, stamp, now))


def prune(db: Db, now: float) -> None:
    db.execute("DELETE FROM deliveries WHERE at < ?", (now - KEPT,))
