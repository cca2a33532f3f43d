"""The ledger read backwards, with a running balance."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.tea_game import fund
from games.tea_game.fund import TIN, Currency
from storage import ledger
from storage.clubs import Club
from storage.connection import Db
from storage.ledger import ENTRIES, Entry

_BETWEEN = "club = ? AND made_at >= ? AND made_at < ?"


class Line(NamedTuple):
    entry: Entry
    change: int
    balance_after: int


def of_person(db: Db, club: Club, person: str) -> Iterator[Line]:
    theirs = "EXISTS (SELECT 1 FROM postings WHERE entry = ledger.id AND ? IN (player, owed_to))"
    entries = ENTRIES.each(db, f"club = ? AND {theirs} ORDER BY id DESC", club.id, person)
    now = Counter({club.money: ledger.book(db, club.id).of(person)})
    return (line for line in _backwards(db, entries, person, now) if line.change)


def of_tin(db: Db, club: Club, start: float, end: float) -> Iterator[Line]:
    at_the_end = Counter({club.money: ledger.book(db, club.id).tin})
    since = """
        SELECT currency, decimals, sum(postings.amount) FROM ledger JOIN postings ON entry = id
        WHERE club = ? AND made_at >= ? AND account = 'fund' GROUP BY currency, decimals"""
    for code, decimals, change in db.execute(since, (club.id, end)):
        at_the_end[Currency(code, decimals)] -= change
    entries = ENTRIES.each(db, f"{_BETWEEN} ORDER BY id DESC", club.id, start, end)
    return _backwards(db, entries, TIN, at_the_end)


def _backwards(
    db: Db, entries: Iterable[Entry], holder: str, held: Counter[Currency]
) -> Iterator[Line]:
    """Keeps each currency's balance apart, as a merge can bring in entries of another."""
    for entry in entries:
        change = fund.changes(fund.as_balances(ledger.postings(db, entry.id)))[holder]
        yield Line(entry, change, held[entry.money])
        held[entry.money] -= change


def spent(db: Db, club: Club, start: float, end: float) -> int:
    """Adds up the purchases that stand, less their refunds."""
    query = f"""
        SELECT coalesce(sum(iif(kind = 'refunded', -amount, amount)), 0) FROM ledger
        WHERE {_BETWEEN} AND currency = ? AND kind IN ('bought', 'spent', 'refunded')
        AND {ledger.STANDS}"""
    total: int = db.execute(query, (club.id, start, end, club.currency)).fetchone()[0]
    return total


def either_side(db: Db, club: int, start: float, end: float) -> tuple[float | None, float | None]:
    """Returns when the last entry before a stretch was made, and the first after it."""
    query = """
        SELECT max(made_at) FILTER (WHERE made_at < ?), min(made_at) FILTER (WHERE made_at >= ?)
        FROM ledger WHERE club = ?"""
    before, after = db.execute(query, (start, end, club)).fetchone()
    return before, after
