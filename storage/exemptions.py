"""Dealers, Joker days, and exemptions that were voided."""

from collections import Counter

from msgspec import Struct

from games.tea_game.draws import JokerDay
from games.tea_game.whiteboard import Exemption, Raised, Whiteboard
from storage.clubs import Club
from storage.connection import Db
from storage.rounds import Round
from storage.rows import Rows


class Void(Struct, frozen=True):
    club: int
    day: str
    player: str
    # The round that was played before they signed, or None for a forfeit.
    round: int | None


class Jokers(Struct, frozen=True):
    club: int
    day: str
    player: str
    drawn: int


EXEMPTIONS = Rows("exemptions", Exemption, owner="club")
VOIDS = Rows("voids", Void)
JOKERS = Rows("jokers", Jokers)
# A leaver's is out of sight, and is kept in case they come back.
_ON_THE_BOARD = "club = ? AND NOT EXISTS (SELECT 1 FROM people WHERE id = player AND departed)"
HELD_IN = f"{_ON_THE_BOARD} ORDER BY earned_at"


def whiteboard(db: Db, club: Club, open_round: Round | None) -> Whiteboard:
    return whiteboard_of(EXEMPTIONS.all(db, HELD_IN, club.id), club, open_round)


def whiteboard_of(held: list[Exemption], club: Club, open_round: Round | None) -> Whiteboard:
    raised = Raised(open_round.id, open_round.raised_at) if open_round else None
    rules = open_round.terms.rules if open_round and open_round.terms else club.rules
    return Whiteboard(rules, {each.player: each for each in held}, raised)


def save_whiteboard(db: Db, club: int, board: Whiteboard) -> None:
    EXEMPTIONS.delete(db, _ON_THE_BOARD, club)
    EXEMPTIONS.save_all(db, board.exemptions.values(), club)


def joker_day(db: Db, club: int, day: str) -> JokerDay:
    rows = JOKERS.all(db, "club = ? AND day = ?", club, day)
    return JokerDay(Counter({each.player: each.drawn for each in rows}))


def save_joker_day(db: Db, club: int, day: str, today: JokerDay) -> None:
    JOKERS.delete(db, "club = ? AND day = ?", club, day)
    JOKERS.save_all(db, (Jokers(club, day, *each) for each in (+today.drawn).items()))


def voided_on(db: Db, club: int, day: str) -> list[Void]:
    return VOIDS.all(db, "club = ? AND day = ?", club, day)


def was_voided_since(db: Db, club: int, player: str, round: Round) -> bool:
    """Says whether they lost the exemption that they earned in `round` without using it."""
    where = "club = ? AND player = ? AND day >= ? AND coalesce(round > ?, 1)"
    return VOIDS.one(db, where, club, player, round.day, round.id) is not None


def forget_voids(db: Db, round: Round) -> None:
    VOIDS.delete(db, "club = ? AND day = ? AND round = ?", round.club, round.day, round.id)
