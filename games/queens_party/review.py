"""Going back over a party, choice by choice, on what the player knew at the time."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from games.queens_party.game import Party
from games.queens_party.outlook import Outlook, in_points
from games.queens_party.view import View
from games.table import Move


class Choice(NamedTuple):
    view: View
    # How many cards the player had drawn.
    turn: int
    # None where they let a match go by.
    made: Move | None
    # None where the best thing was to wait.
    best: Move | None
    # What the move that was made was likely to gain, and how much more the best one was.
    gained: int
    missed: int


def choices(game: Party, seat: int, moves: Iterable[tuple[int, Move]]) -> Iterator[Choice]:
    """Replays a game from its set-up. It leaves out plain draws, and looks that are no choice."""
    turn, let_go = 0, None
    for mover, move in moves:
        outlook = Outlook(view := game.view(seat))
        made, best = move if mover == seat else None, outlook.best
        idle = view.would_show_nothing(view.effect)
        could_match = best is not None and best.verb == "match" and best != let_go
        if could_match or (made and made.verb not in ("draw", "peek") and not idle):
            gained = outlook.gain(made) if made else 0
            missed = max(in_points((outlook.gain(best) if best else 0) - gained), 0)
            yield Choice(view, turn, made, best, in_points(gained), missed)
            let_go = best
        turn += made is not None and made.verb == "draw"
        game.push(mover, move, Random(0))


def mattered_most(made: Sequence[Choice]) -> Choice | None:
    """Returns the costliest choice, or if none cost anything, the one that gained most."""
    # Of equals it takes the later, since a discard gains only by the effect that follows it.
    return max(reversed(made), key=lambda each: (each.missed, each.gained), default=None)
