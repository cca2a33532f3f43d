"""Playing the house's seats, in any table game. Nothing here changes the game that it is given."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TypeVar

from games.table import Move, TableGame

View = TypeVar("View")
Choose = Callable[[View, Random], Move | None]
# By seat: the cue that a move was planned for, and when it is due.
Plans = Mapping[int, tuple[str, float]]


def next_move(
    game: TableGame[View], house: Sequence[int], choose: Choose[View], rng: Random
) -> tuple[int, Move] | None:
    """Finds a house seat with a move, and that move. Each sees only its own view."""
    # Whoever the table waits for goes last, so that the others have their chance too.
    for seat in sorted(house, key=lambda seat: seat in game.wait().seats):
        if move := choose(game.view(seat, house=True), rng):
            return seat, move
    return None


def plan(
    game: TableGame[View],
    house: Sequence[int],
    before: Plans,
    choose: Choose[View],
    due: Callable[[Move], float],
    rng: Random,
) -> dict[int, tuple[str, float]]:
    """Says when each house seat will move. A plan stands for as long as its seat's cue does."""
    plans = {}
    for seat in house:
        if seat in before and before[seat][0] == game.cue(seat):
            plans[seat] = before[seat]
        elif move := choose(game.view(seat, house=True), rng):
            plans[seat] = game.cue(seat), due(move)
    return plans


def first_due(plans: Plans, now: float) -> int | None:
    """Returns the seat whose plan is the longest overdue, if any is due."""
    seat = min(plans, key=lambda seat: plans[seat][1], default=None)
    return seat if seat is not None and plans[seat][1] <= now else None
