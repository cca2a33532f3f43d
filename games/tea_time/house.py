"""A house player for IT'S TEA TIME. It sees a view and nothing else."""

from random import Random

from games.table import READY, Move
from games.tea_time import cunning
from games.tea_time.cards import STEPS, component
from games.tea_time.view import View

# Mean seconds between presses.
SPEEDS = {"gentle": 7.0, "steady": 4.0, "brisk": 2.0}
_MISCHIEF = 0.25


def pause(move: Move, speed: str, rng: Random) -> float:
    return 1.0 if move.verb == READY else SPEEDS[speed] * (0.6 + 0.8 * rng.random())


def choose(view: View, rng: Random) -> Move | None:
    if view.options.cunning:
        return cunning.choose(view)
    mischievous = rng.random() < _MISCHIEF
    rated = [(_appeal(view, move, mischievous), move) for move in view.legal_moves()]
    appeal, move = max(rated, key=lambda pair: pair[0], default=(0, None))
    return move if appeal > 0 else None


def _appeal(view: View, move: Move, mischievous: bool) -> float:
    match move.verb, move.args[1:]:
        case "run", (_, _, last):
            return 10 + last
        case "salvage", (teapot, _):
            return 8 if view.run(teapot) else 3
        case "pooper", (teapot, _):
            # Worth halting when somebody else is close to claiming it.
            rivals = view.teapots[teapot].step >= 5 and not view.hand[component(teapot, STEPS)]
            return 5 if rivals and mischievous else 0
    return {READY: 1, "dig": 4}.get(move.verb, 0)
