"""Today's party: a player's place among their colleagues, and their streak."""

from collections.abc import Iterable
from typing import NamedTuple

# With fewer days than this, one lucky deal would top the table.
REGULAR_FROM = 3
# Against par, for a game left unfinished: too low to pay, and fixed, so as not to reveal par.
UNFINISHED = -20


class Streak(NamedTuple):
    present: int
    best: int


class AgainstPar(NamedTuple):
    player: str
    # Points above par, on average over so many days.
    average: float
    days: int
    streak: Streak
    has_one_unfinished: bool

    @property
    def is_a_regular(self) -> bool:
        return self.days >= REGULAR_FROM

    @property
    def rank(self) -> tuple[bool, float]:
        return self.is_a_regular, self.average


def place(score: int, everyones: Iterable[int]) -> int:
    """Ranks a score. Equal scores share the better place."""
    return 1 + sum(each > score for each in everyones)


def streak(games: Iterable[tuple[bool, bool]]) -> Streak:
    """Takes, for each game in order, whether it was finished and whether a missed day came next."""
    present = best = 0
    for finished, then_missed in games:
        present += finished
        best = max(best, present)
        present = 0 if then_missed else present
    return Streak(present, best)
