"""Votes and their ballots."""

from typing import Literal

from msgspec import Struct

from games.tea_game.cards import Pack
from games.tea_game.votes import Ballot, Count
from storage.connection import Db
from storage.rows import Rows

Status = Literal["open", "passed", "failed", "lapsed", "withdrawn", "overtaken"]


class Vote(Struct):
    """What `subject` (a player), `target` (a row), `amount` and `value` mean depends on `kind`."""

    id: int
    club: int
    channel: str
    thread: str | None
    proposer: str
    kind: str
    subject: str | None = None
    target: int | None = None
    amount: int | None = None
    value: str = ""
    reason: str = ""
    needed: int = 1
    opened_at: float = 0.0
    status: Status = "open"
    pack: Pack | None = None
    # Whom it concerns besides: those who share a purchase, or a leaver.
    people: tuple[str, ...] = ()


VOTES = Rows("votes", Vote)
BALLOTS = Rows("ballots", Ballot, owner="vote")


def get(db: Db, id: int) -> Vote | None:
    return VOTES.one(db, "id = ?", id)


def open_in(db: Db, club: int) -> list[Vote]:
    return VOTES.all(db, "club = ? AND status = 'open' ORDER BY id", club)


def count(db: Db, vote: Vote) -> Count:
    return Count(vote.needed, BALLOTS.all(db, "vote = ? ORDER BY player", vote.id))


def drop_ballot(db: Db, vote: int, player: str) -> None:
    BALLOTS.delete(db, "vote = ? AND player = ?", vote, player)


def to_be_reminded(db: Db, vote: int) -> list[str]:
    silent = BALLOTS.all(db, "vote = ? AND aye IS NULL AND NOT reminded ORDER BY player", vote)
    return [each.player for each in silent]


def note_reminder(db: Db, vote: int, player: str) -> bool:
    """Returns False if they needed none."""
    silent = "vote = ? AND player = ? AND aye IS NULL AND NOT reminded"
    return bool(
        db.execute(f"UPDATE ballots SET reminded = 1 WHERE {silent}", (vote, player)).rowcount
    )
