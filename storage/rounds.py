"""Rounds of the Tea Game, who was in them, and the cards they turned."""

from datetime import date
from typing import Literal

from msgspec import Struct

from games.tea_game.draws import Turned
from games.tea_game.fan import Entrant, Fan
from games.tea_game.play import DecidedBy
from games.tea_game.players import Player
from games.tea_game.records import Record, RecordKind
from games.tea_game.rules import Rules
from games.tea_game.shuffle import pack_of
from games.tea_game.trip import Gesture, Trip
from games.tea_game.whiteboard import Exemption
from storage.connection import Db
from storage.rows import Rows
from storage.timers import CLOCK_SLACK


class Terms(Struct, frozen=True):
    """The club's settings as a round was raised under them. They hold until it closes."""

    zone: str
    window: int
    rules: Rules


class Round(Struct):
    id: int
    club: int
    channel: str
    thread: str | None
    private: bool
    # None for a scheduled round.
    raiser: str | None
    raised_at: float
    closes_at: float
    secret: str
    status: Literal["open", "played", "abandoned", "annulled"] = "open"
    number: int | None = None
    turned_at: float | None = None
    day: str | None = None
    loser: str | None = None
    # A chore goes by "turn" to someone who is alone at the front of its line.
    decided_by: DecidedBy | Literal["turn"] | None = None
    broke: tuple[RecordKind, ...] = ()
    # Kept only while the round is open.
    invited: tuple[str, ...] = ()
    terms: Terms | None = None
    # Until when its players may leave, since whoever was to make it has dropped out.
    grace_until: float | None = None
    ready_at: float | None = None
    # Whoever took the trip for its loser.
    made_by: str | None = None

    @property
    def maker(self) -> str | None:
        return self.made_by or self.loser

    @property
    def day_played(self) -> date:
        return date.fromisoformat(self.day or "")


class BeforeRound(Struct):
    """What a club's latest round changed, as it was before."""

    club: int
    round: int
    first_round_at: float | None
    exemptions: list[Exemption]
    players: list[Player]
    records: list[Record]


ROUNDS = Rows("rounds", Round)
GESTURES = Rows("gestures", Gesture, owner="round")
ENTRANTS = Rows("entrants", Entrant, owner="round")
CARDS = Rows("cards", Turned, owner="round")
BEFORE = Rows("before_round", BeforeRound)
RECORDS = Rows("records", Record, owner="club")
# A club's, up to an instant, with the newest first.
PLAYED_BY = "club = ? AND status = 'played' AND turned_at <= ? ORDER BY turned_at DESC, id DESC"
IN_ROUND = "round = ? ORDER BY joined"


def get(db: Db, id: int) -> Round | None:
    return ROUNDS.one(db, "id = ?", id)


def open_in(db: Db, club: int) -> Round | None:
    return ROUNDS.one(db, "club = ? AND status = 'open'", club)


def numbered(db: Db, club: int, number: int) -> Round | None:
    return ROUNDS.one(db, "club = ? AND number = ?", club, number)


def latest_raised(db: Db, club: int) -> Round | None:
    return ROUNDS.one(db, "club = ? ORDER BY id DESC", club)


def raised_since(db: Db, club: int, raiser: str, instant: float) -> list[Round]:
    """Reads back only as far as `instant`, however long the history is."""
    older = "SELECT id FROM rounds WHERE club = ?1 AND raised_at <= ?3 ORDER BY id DESC LIMIT 1"
    where = f"club = ?1 AND id > coalesce(({older}), 0) AND raiser = ?2"
    return ROUNDS.all(db, where, club, raiser, instant)


def latest_played(db: Db, club: int, now: float) -> Round | None:
    """Passes over any that a wrong clock has dated in the future."""
    return ROUNDS.one(db, PLAYED_BY, club, now + CLOCK_SLACK)


def lately_played(db: Db, club: int, most: int) -> list[Round]:
    return ROUNDS.all(
        db, "club = ? AND status = 'played' ORDER BY turned_at DESC LIMIT ?", club, most
    )


def last_channel_of(db: Db, player: str) -> str:
    """Finds where they last played, or else where anyone last did in public.

    It looks only among the latest rounds, so that it costs the same however long the history.
    """
    row = db.execute(
        "SELECT channel, EXISTS (SELECT 1 FROM entrants WHERE round = r.id AND player = ?) AS own"
        " FROM (SELECT id, channel, private FROM rounds ORDER BY id DESC LIMIT 200) r"
        " WHERE own OR NOT private ORDER BY own DESC, id DESC",
        (player,),
    ).fetchone()
    return row[0] if row else ""


def up_to(db: Db, club: int, number: int, most: int) -> list[Round]:
    return ROUNDS.all(
        db, "club = ? AND number <= ? ORDER BY number DESC LIMIT ?", club, number, most
    )


def delete(db: Db, round: int) -> None:
    ROUNDS.delete(db, "id = ?", round)


def fan(db: Db, round: Round) -> Fan:
    return fan_of(round, ENTRANTS.all(db, IN_ROUND, round.id))


def fan_of(round: Round, entrants: list[Entrant]) -> Fan:
    return Fan(pack_of(round.secret).size, entrants)


def drop_entrant(db: Db, round: int, player: str) -> None:
    ENTRANTS.delete(db, "round = ? AND player = ?", round, player)


def turned(db: Db, round: int) -> list[Turned]:
    joined = "SELECT joined FROM entrants WHERE round = cards.round AND player = cards.player"
    return CARDS.all(db, f"round = ? ORDER BY draw, ({joined})", round)


def trip(db: Db, round: Round) -> Trip:
    return Trip(
        round.loser,
        round.maker,
        [each.player for each in fan(db, round).entrants],
        round.turned_at or 0,
        round.ready_at,
        GESTURES.all(db, "round = ? ORDER BY made_at, player", round.id),
    )


def had_a_late_cup(db: Db, club: int, player: str, day: str, now: float) -> bool:
    today = (
        "SELECT id FROM rounds WHERE club = ? AND status = 'played' AND turned_at > ? AND day = ?"
    )
    where = f"round IN ({today}) AND kind = 'cup' AND player = ?"
    return GESTURES.one(db, where, club, now - 2 * 86400, day, player) is not None


def before_latest(db: Db, club: int) -> BeforeRound | None:
    return BEFORE.one(db, "club = ?", club)


def forget_before(db: Db, club: int) -> None:
    BEFORE.delete(db, "club = ?", club)


def records(db: Db, club: int) -> list[Record]:
    return RECORDS.all(db, "club = ?", club)


def restore_records(db: Db, club: int, standing: list[Record]) -> None:
    RECORDS.delete(db, "club = ?", club)
    RECORDS.save_all(db, standing, club)
