"""The fund's append-only ledger."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from games.tea_game.fund import Currency, Posting
from storage.connection import Db
from storage.rows import Rows

Kind = Literal[
    "paid in", "bought", "settled", "written off", "reversed", "spent", "whip-round", "handed on"
]


class Entry(Struct, frozen=True):
    id: int
    club: int
    made_at: float
    author: str
    kind: Kind
    amount: int
    currency: str
    decimals: int
    # Whose debt it settles, or whose cash it is.
    subject: str | None = None
    duty: int | None = None
    reverses: int | None = None
    # What it was for, in its author's words.
    note: str = ""

    @property
    def money(self) -> Currency:
        return Currency(self.currency, self.decimals)


class Debt(NamedTuple):
    debtor: str
    creditor: str
    amount: int


ENTRIES = Rows("ledger", Entry)
POSTINGS = Rows("postings", Posting, owner="entry")
_BALANCES = Rows("balances", Posting, owner="club")


def append(db: Db, entry: Entry, postings: Sequence[Posting]) -> Entry:
    if sum(posting.amount for posting in postings):
        raise ValueError("the postings do not balance")
    entry = ENTRIES.add(db, entry)
    for posting in postings:
        POSTINGS.add(db, posting, entry.id)
        if posting.account in ("fund", "owes"):
            db.execute(
                "INSERT INTO balances VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
                (entry.club, *posting.key, posting.amount),
            )
    _BALANCES.delete(db, "club = ? AND amount = 0", entry.club)
    return entry


def balances(db: Db, club: int) -> dict[tuple[str, str, str], int]:
    """Returns the fund and each debt, where they are not nought."""
    return {each.key: each.amount for each in _BALANCES.all(db, "club = ?", club)}


def in_fund(db: Db, club: int) -> int:
    return sum(each.amount for each in _BALANCES.all(db, "club = ? AND account = 'fund'", club))


def debts(db: Db, club: int) -> list[Debt]:
    rows = _BALANCES.all(db, "club = ? AND account = 'owes' ORDER BY owed_to, player", club)
    return [Debt(each.player, each.owed_to, -each.amount) for each in rows]


def debts_of(db: Db, club: int, debtor: str) -> list[Debt]:
    rows = _BALANCES.all(db, "club = ? AND account = 'owes' AND player = ?", club, debtor)
    return [Debt(each.player, each.owed_to, -each.amount) for each in rows]


def used_before(db: Db, code: str) -> Currency | None:
    """Finds a currency as this server has used it, so that all its clubs count it alike."""
    used = "SELECT currency, decimals FROM {} WHERE currency = ?1".format
    row = db.execute(f"{used('clubs')} UNION ALL {used('ledger')} LIMIT 1", (code,)).fetchone()
    return Currency(*row) if row else None


def get(db: Db, id: int) -> Entry | None:
    return ENTRIES.one(db, "id = ?", id)


def recent(db: Db, club: int, most: int) -> list[Entry]:
    return ENTRIES.all(db, "club = ? ORDER BY id DESC LIMIT ?", club, most)


def latest_by(db: Db, club: int, author: str) -> int:
    """Returns the number of an author's latest entry, or 0."""
    entry = ENTRIES.one(db, "club = ? AND author = ? ORDER BY id DESC", club, author)
    return entry.id if entry else 0


def reversal_of(db: Db, entry: int) -> Entry | None:
    return ENTRIES.one(db, "reverses = ?", entry)


def postings(db: Db, entry: int) -> list[Posting]:
    return POSTINGS.all(db, "entry = ? ORDER BY rowid", entry)
