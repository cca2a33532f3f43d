"""A house player for Queen's Tea Party. It sees a view and nothing else."""

from random import Random

from games.queens_party.outlook import Outlook
from games.queens_party.view import View
from games.table import Move

# A match waits longer than a person needs, and a whole house turn longer than a match.
_PAUSES = {"peek": 1.5, "match": 5.0, "draw": 3.5, "replace": 3.0, "discard": 3.0}


def pause(move: Move, rng: Random) -> float:
    return _PAUSES.get(move.verb, 2.0) + rng.random()


def choose(view: View, rng: Random) -> Move | None:
    return rng.choice(best) if (best := Outlook(view).best_moves) else None
