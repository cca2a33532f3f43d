"""Who has had each chore, and where everyone stands on its rota."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from games.rota.turns import Rota, Standing
from storage.connection import Db
from storage.rounds import PLAYED_BY, ROUNDS, Round
from storage.rows import Rows
from storage.timers import CLOCK_SLACK


class Turn(Struct):
    place: int
    player: str
    # Whom the draw chose, before any swap.
    drawn: str
    # False for a one-off, which is outside the rota.
    counts: bool


class Draw(NamedTuple):
    """A chore's played round. Its `ready_at` is when Done was pressed."""

    round: Round
    turns: list[Turn]

    @property
    def players(self) -> list[str]:
        return [each.player for each in self.turns]

    @property
    def counts(self) -> bool:
        return any(each.counts for each in self.turns)


TURNS = Rows("turns", Turn, owner="round")
_STANDINGS = Rows("rota", Standing, owner="chore")


def rota(db: Db, chore: int) -> Rota:
    return Rota({each.player: each for each in _STANDINGS.all(db, "chore = ?", chore)})


def save_rota(db: Db, chore: int, rota: Rota) -> None:
    _STANDINGS.save_all(db, rota.standings.values(), chore)


def draw(db: Db, round: Round) -> Draw:
    return Draw(round, TURNS.all(db, "round = ? ORDER BY place", round.id))


def latest(db: Db, chore: int, now: float, most: int = 200) -> Iterator[Draw]:
    """Yields the newest first. It passes over any that a wrong clock has dated in the future."""
    played = ROUNDS.each(db, f"{PLAYED_BY} LIMIT ?", chore, now + CLOCK_SLACK, most)
    return (draw(db, round) for round in played)


def standing(db: Db, chore: int, now: float) -> list[Draw]:
    """Lists the draws that no later day's has overtaken. A one-off overtakes none."""
    found: list[Draw] = []
    for each in latest(db, chore, now):
        if any(later.counts and later.round.day != each.round.day for later in found):
            break
        found.append(each)
    return found


def had_it_last(db: Db, chore: int, now: float) -> list[str]:
    return next((each.players for each in latest(db, chore, now) if each.counts), [])


def passed_on(db: Db, chore: int, day: str) -> set[str]:
    """Lists who had it in a draw that another replaced on that day."""
    newest_first = ROUNDS.all(db, "club = ? ORDER BY id DESC LIMIT 100", chore)
    replaced = (old for new, old in pairwise(newest_first) if new.day == day)
    return {each for old in replaced if old.status == "annulled" for each in draw(db, old).players}


def counts(db: Db, chore: int) -> Counter[str]:
    query = (
        "SELECT player, count(*) FROM rounds JOIN turns ON round = id"
        " WHERE club = ? AND status = 'played' AND counts GROUP BY player"
    )
    return Counter(dict(db.execute(query, (chore,)).fetchall()))


def undone_by(db: Db, player: str, since: float) -> set[int]:
    """Lists the chores that they have been given since then, and not marked as done."""
    query = (
        "SELECT club FROM turns JOIN rounds ON round = id"
        " WHERE player = ? AND status = 'played' AND ready_at IS NULL AND turned_at > ?"
    )
    return {chore for (chore,) in db.execute(query, (player, since))}
