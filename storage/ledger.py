"""The fund's append-only ledger."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.tea_game import fund
from games.tea_game.fund import Book, Currency, Payment, Posting
from storage import members, people
from storage.connection import Db
from storage.erasure import FORMER
from storage.rows import Rows

Kind = Literal[
    "paid in", "paid out", "bought", "spent", "refunded", "settled", "whip-round", "written off",
    "given up", "handed on", "counted", "carried over", "reversed",
    "explained",
]  # fmt: skip


class Entry(Struct, frozen=True):
    id: int
    club: int
    made_at: float
    author: str
    kind: Kind
    amount: int
    currency: str
    decimals: int
    # Whose money or balance it is, if not the author's.
    subject: str | None = None
    duty: int | None = None
    reverses: int | None = None
    # What it was for, in its author's words.
    note: str = ""
    # The purchase that a refund is for.
    refunds: int | None = None

    @property
    def person(self) -> str:
        return self.subject or self.author

    @property
    def is_an_undoing(self) -> bool:
        return self.kind in ("reversed", "explained")

    @property
    def money(self) -> Currency:
        return Currency(self.currency, self.decimals)


ENTRIES = Rows("ledger", Entry)
POSTINGS = Rows("postings", Posting, owner="entry")
STANDS = "NOT EXISTS (SELECT 1 FROM ledger AS undo WHERE undo.reverses = ledger.id)"


def append(db: Db, entry: Entry, postings: Sequence[Posting]) -> Entry:
    if sum(posting.amount for posting in postings):
        raise ValueError("the postings do not balance")
    (after := book(db, entry.club)).post(postings)
    entry = ENTRIES.add(db, entry)
    POSTINGS.save_all(db, postings, entry.id)
    for who in fund.changes(postings):
        db.execute("DELETE FROM balances WHERE club = ? AND player = ?", (entry.club, who))
        held = {"balance": after.balances.get(who), "pocket": after.out_of_pocket.get(who)}
        rows = [(entry.club, who, account, amount) for account, amount in held.items() if amount]
        db.executemany("INSERT INTO balances VALUES (?, ?, ?, ?)", rows)
    return entry


def book(db: Db, club: int) -> Book:
    held: dict[str, dict[str, int]] = {"balance": {}, "pocket": {}}
    query = "SELECT account, player, amount FROM balances WHERE club = ? AND amount"
    for account, who, amount in db.execute(query, (club,)):
        held[account][who] = amount
    return Book(sum(held["balance"].values()), held["balance"], held["pocket"])


def balance(db: Db, club: int, who: str) -> int:
    query = "SELECT amount FROM balances WHERE club = ? AND player = ? AND account = 'balance'"
    return sum(amount for (amount,) in db.execute(query, (club, who)))


def settling(db: Db, club: int) -> list[Payment]:
    """Lists the payments that would leave nobody in the red. None goes to someone who has left.

    With a treasurer they all go to the tin, so that there is one person to pay.
    """
    now = book(db, club)
    if members.treasurer(db, club):
        return now.settling(())
    creditors = people.persons(db, [who for who in now.out_of_pocket if not who.startswith(FORMER)])
    return now.settling({each.id for each in creditors.values() if not each.has_left})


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


def refunds_of(db: Db, entry: int) -> list[Entry]:
    return ENTRIES.all(db, f"refunds = ? AND {STANDS} ORDER BY id", entry)


def postings(db: Db, entry: int) -> list[Posting]:
    return POSTINGS.all(db, "entry = ? ORDER BY rowid", entry)


def any_since(db: Db, like: Entry, instant: float) -> bool:
    """Says whether the same payment has been entered since then, and stands."""
    same = "club = ? AND made_at >= ? AND (author, subject, kind, amount) = (?, ?, ?, ?)"
    facts = like.author, like.subject, like.kind, like.amount
    return ENTRIES.one(db, f"{same} AND {STANDS}", like.club, instant, *facts) is not None


def latest_whip_round(db: Db, club: int) -> Entry | None:
    return ENTRIES.one(db, "club = ? AND kind = 'whip-round' ORDER BY id DESC", club)


def has_paid_since(db: Db, entry: Entry, person: str) -> bool:
    theirs = (
        "club = ? AND id > ? AND kind IN ('paid in', 'settled') AND coalesce(subject, author) = ?"
    )
    return ENTRIES.one(db, f"{theirs} AND {STANDS}", entry.club, entry.id, person) is not None


def found_since(db: Db, entry: Entry) -> int:
    """Returns how far over the counts from this entry on have been, less what is explained."""
    query = """
        SELECT -coalesce(sum(postings.amount), 0) FROM ledger JOIN postings ON entry = id
        WHERE club = ?1 AND id >= ?2 AND kind IN ('counted', 'explained', 'reversed')
        AND account = 'count' AND (reverses IS NULL OR reverses >= ?2)"""
    over: int = db.execute(query, (entry.club, entry.id)).fetchone()[0]
    return over


def is_counted_since(db: Db, entry: Entry) -> bool:
    later = f"club = ? AND id > ? AND kind = 'counted' AND {STANDS}"
    return ENTRIES.one(db, later, entry.club, entry.id) is not None


def carried_over(db: Db, club: int, person: str) -> Entry | None:
    theirs = "club = ? AND kind = 'carried over' AND coalesce(subject, author) = ?"
    return ENTRIES.one(db, f"{theirs} AND {STANDS} ORDER BY id DESC", club, person)
