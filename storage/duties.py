"""What people owe the club in kind: biscuits, and forfeits."""

from msgspec import Struct

from storage.connection import Db
from storage.rows import Rows


class Duty(Struct):
    id: int
    club: int
    holder: str
    # None for a forfeit.
    round: int | None
    channel: str
    due_at: float
    bought_at: float | None = None
    amount: int | None = None
    thread: str | None = None


class Forfeit(Struct):
    id: int
    club: int
    player: str
    # "round", "biscuits", "exemption", or free text.
    penalty: str
    reason: str
    passed_at: float
    # A round that is yet to be made.
    owed: bool


DUTIES = Rows("duties", Duty)
FORFEITS = Rows("forfeits", Forfeit)
OWED_IN = "club = ? AND owed ORDER BY id"


def get(db: Db, id: int) -> Duty | None:
    return DUTIES.one(db, "id = ?", id)


def outstanding(db: Db, club: int) -> list[Duty]:
    return DUTIES.all(db, "club = ? AND bought_at IS NULL ORDER BY due_at, id", club)


def bought_since(db: Db, club: int, instant: float) -> list[Duty]:
    return DUTIES.all(db, "club = ? AND bought_at >= ? ORDER BY bought_at, id", club, instant)


def from_round(db: Db, round: int) -> list[Duty]:
    return DUTIES.all(db, "round = ? ORDER BY id", round)


def drop(db: Db, duty: int) -> None:
    db.execute("UPDATE ledger SET duty = NULL WHERE duty = ?", (duty,))
    DUTIES.delete(db, "id = ?", duty)


def rounds_owed(db: Db, club: int) -> list[Forfeit]:
    return FORFEITS.all(db, OWED_IN, club)


def mark_forfeit(db: Db, id: int | None, *, owed: bool) -> None:
    db.execute("UPDATE forfeits SET owed = ? WHERE id = ?", (owed, id))
