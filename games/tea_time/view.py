"""What one player knows, and the moves that follow from it. Every move names its round first."""

from typing import Literal

from msgspec import Struct

from games.table import READY, Move
from games.tea_time.cards import STEPS, TROUBLES, component, pooper, salvage

Phase = Literal["ready", "race", "over"]
Stop = Literal["playable", "limit", "empty"]


class Options(Struct, frozen=True):
    quick: bool = False
    rounds: int = 1
    cunning: bool = False


class Teapot(Struct, frozen=True, omit_defaults=True):
    # The seat that played each component so far.
    played_by: tuple[int, ...] = ()
    halted: int | None = None
    # The seat that played its latest Pooper or Salvage.
    meddler: int | None = None
    pairs: int = 0

    @property
    def step(self) -> int:
        return len(self.played_by)

    @property
    def claimed_by(self) -> int | None:
        return self.played_by[-1] if self.step == STEPS else None

    @property
    def is_open(self) -> bool:
        return self.halted is None and self.step < STEPS


class Tally(Struct, frozen=True):
    """How a round was scored."""

    ended_by: str
    teapots: tuple[Teapot, ...]
    late_sets: tuple[tuple[int, int], ...]
    bonus_to: int | None
    components: int
    troubles: int
    scores: tuple[int, ...]


class View(Struct, frozen=True):
    seat: int | None
    options: Options
    phase: Phase
    round: int
    teapots: tuple[Teapot, ...]
    # How many of each card the player holds. All nought until everyone has shouted.
    hand: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    pile: int
    # The seats that have claimed, in order.
    claims: tuple[int, ...]
    to_shout: tuple[int, ...]
    tallies: tuple[Tally, ...]
    drew: tuple[int, ...]
    # Why "Draw until playable" stopped, if that was the player's last move.
    stopped: Stop | None = None

    def run(self, teapot: int) -> range:
        """The steps that the player holds in order from where the teapot stands."""
        first = last = self.teapots[teapot].step + 1
        while last <= STEPS and self.hand[component(teapot, last)]:
            last += 1
        return range(first, last)

    def moves_on(self, teapot: int) -> list[Move]:
        pot, at = self.teapots[teapot], (self.round, teapot)
        if pot.halted is not None:
            return [Move("salvage", (*at, pot.halted))] if self.hand[salvage(pot.halted)] else []
        if not pot.is_open:
            return []
        runs = [Move("run", (*at, pot.step + 1, last)) for last in self.run(teapot)]
        return runs + [Move("pooper", (*at, kind)) for kind in TROUBLES if self.hand[pooper(kind)]]

    def next_on(self, teapot: int) -> Move | None:
        """The one move that takes a teapot furthest: the whole run, or the Salvage."""
        return next((move for move in self.moves_on(teapot)[::-1] if move.verb != "pooper"), None)

    def legal_moves(self) -> list[Move]:
        if self.seat is None or self.phase == "over":
            return []
        if self.phase == "ready":
            return [Move(READY, (self.round,))] if self.seat in self.to_shout else []
        moves = [move for teapot in range(len(self.teapots)) for move in self.moves_on(teapot)]
        draws = [Move("draw", (self.round,)), Move("dig", (self.round,))] if self.pile else []
        return moves + draws
