"""What every table game offers the lobby, the timers and the house players.

A game knows seats, numbered from 0, and never who sits in them.

A game changes in place: it is loaded afresh for each transaction, so copies would buy nothing.
"""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Protocol, Self, TypeVar

from msgspec import Struct

from games.refusal import IllegalMove

View_co = TypeVar("View_co", covariant=True)

_MOVE = re.compile(r"[a-z]{1,12}(\.[0-9]{1,6}){0,6}")
READY = "ready"


class Move(Struct, frozen=True, gc=False):
    """A verb and its numbers. They name what the player saw, so a stale move can be told."""

    verb: str
    args: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ".".join((self.verb, *map(str, self.args)))

    @classmethod
    def parse(cls, text: str) -> Self:
        if not _MOVE.fullmatch(text):
            raise IllegalMove("That isn't a move in this game.")
        verb, *args = text.split(".")
        return cls(verb, tuple(map(int, args)))


class Wait(NamedTuple):
    """What the table is waiting for. Its timer starts again whenever `cue` changes."""

    cue: str
    seconds: float
    seats: tuple[int, ...]


class Outcome(NamedTuple):
    ended_by: str
    scores: tuple[int, ...]

    @property
    def winners(self) -> list[int]:
        return self.winners_among(range(len(self.scores)))

    def winners_among(self, seats: Sequence[int]) -> list[int]:
        best = max((self.scores[seat] for seat in seats), default=0)
        return [seat for seat in seats if self.scores[seat] == best]


class TableGame(Protocol[View_co]):
    """A game in progress. It is a msgspec Struct, so that it is its own snapshot."""

    def view(self, seat: int | None, *, house: bool = False) -> View_co:
        """All that `seat` may know, or with None what the room may. Legal moves follow from it."""

    def push(self, seat: int, move: Move, rng: Random) -> None:
        """Play a move, or raise a Refusal and change nothing."""

    def wait(self) -> Wait: ...

    def time_out(self, rng: Random) -> tuple[int, ...]:
        """Move the game on without the seats that it waits for. Returns those who missed a turn."""

    def cue(self, seat: int) -> str:
        """Changes whenever a house player in this seat should start its pause again."""

    def outcome(self) -> Outcome | None: ...
