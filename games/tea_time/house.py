"""A house player for IT'S TEA TIME. It sees a view and nothing else."""

from random import Random

from games.table import READY, Move
from games.tea_time.cards import STEPS, component, salvage
from games.tea_time.view import View

# Mean seconds between presses.
SPEEDS = {"gentle": 7.0, "steady": 4.0, "brisk": 2.0}
_MISCHIEF = 0.25
_CLOSE = 6


def pause(move: Move, speed: str, rng: Random) -> float:
    return 1.0 if move.verb == READY else SPEEDS[speed] * (0.6 + 0.8 * rng.random())


def choose(view: View, rng: Random) -> Move | None:
    mischievous = rng.random() < _MISCHIEF
    rated = [
        (_cunning(view, move) if view.options.cunning else _appeal(view, move, mischievous), move)
        for move in view.legal_moves()
    ]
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


def _cunning(view: View, move: Move) -> float:
    """Only the 8 scores, so a run is held back until it can reach it."""
    if move.verb not in ("run", "salvage", "pooper"):
        return {READY: 1, "dig": 4}.get(move.verb, 0)
    teapot, step = move.args[1], view.teapots[move.args[1]].step
    missing = [n for n in range(step + 1, STEPS + 1) if not view.hand[component(teapot, n)]]
    if move.verb == "pooper":
        # A rival is about to claim it. Holding the Salvage keeps it ours to open.
        in_danger = step >= _CLOSE and bool(missing)
        return 6 + bool(view.hand[salvage(move.args[2])]) if in_danger and view.pile else 0
    if not missing:
        return 20 if move.verb == "salvage" else 30 + move.args[3]
    # With nothing left to draw, holding back would only stall the game.
    return 0 if view.pile else 2 + (STEPS not in missing) + move.args[-1] / 10
