"""Deliveries that have had their effect, so that a repeat has none."""

from msgspec import Struct

from storage.connection import Db
from storage.rows import Query, Rows

KEPT = 86400


class Delivery(Struct):
    id: str
    stamp: float
    at: float


_DELIVERIES = Rows("deliveries", Delivery)


def as_new_as(id: str | None, stamp: float) -> Query:
    """Finds what makes a delivery a repeat: one with its id, and a `stamp` that is no older."""
    return _DELIVERIES.where("id = ? AND stamp >= ?", id, stamp)


def note(db: Db, id: str, stamp: float, now: float) -> None:
    db.execute("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?)", (id, stamp, now))


def prune(db: Db, now: float) -> None:
    db.execute("DELETE FROM deliveries WHERE at < ?", (now - KEPT,))
