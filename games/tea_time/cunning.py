"""The cunning house player: it holds runs, blocks a hoarder, and goes out when that pays.

The bonus decides most rounds, so it plays to claim most teapots. It sees a view and nothing else,
and reckons the rivals' cards from its own.
"""

from math import prod

from games.table import READY, Move
from games.tea_time import scoring
from games.tea_time.cards import COPIES, FIRST_POOPER, STEPS, TROUBLES, component, pooper, salvage
from games.tea_time.view import View

# A Pooper takes the time of a draw, so it is kept for a rival who is this likely to claim.
_LIKELY = 0.6
_HEAD_TO_HEAD = 2


def choose(view: View) -> Move | None:
    if view.phase != "race":
        return Move(READY, (view.round,)) if view.legal_moves() else None
    left = [teapot for teapot, pot in enumerate(view.teapots) if pot.claimed_by is None]
    whole = [teapot for teapot in left if all(_held(view, teapot))]
    # To block a teapot again and again would only keep everyone waiting.
    fresh = (each for each in left if each not in whole and not view.teapots[each].pairs)
    threats = {teapot: _threat(view, teapot) for teapot in fresh}
    in_danger = sorted((e for e in threats if threats[e] >= _LIKELY), key=lambda e: -threats[e])
    return (
        _go_out(view, left)
        or _play_on(view, whole)
        or _block(view, in_danger)
        or (Move("dig", (view.round,)) if view.pile else _with_no_pile(view, left))
    )


def _with_no_pile(view: View, left: list[int]) -> Move | None:
    """Feeds the teapots that will be its own first, and then the others."""
    own = [teapot for teapot in left if _has_the_last_word(view, teapot)]
    if move := _play_on(view, own):
        return move
    if _holds_out(view):
        return _block(view, [e for e in left if e not in own and not view.teapots[e].pairs])
    return _play_on(view, left)


def _holds_out(view: View) -> bool:
    """Keeps a lead that is not yet safe. At a larger table, that would keep everyone waiting."""
    leads = scoring.claimed_most(view.claims) == view.seat
    is_safe = 2 * view.claims.count(view.seat) >= len(view.teapots) + (
        view.claims[:1] != (view.seat,)
    )
    return len(view.hand_sizes) == _HEAD_TO_HEAD and leads and not is_safe


def _held(view: View, teapot: int) -> list[int]:
    """Counts its copies of each component that a teapot still needs."""
    steps = range(view.teapots[teapot].step + 1, STEPS + 1)
    return [view.hand[component(teapot, step)] for step in steps]


def _has_the_last_word(view: View, teapot: int) -> bool:
    """Whoever has both copies of a component can run from it to the 8, if they hold the rest."""
    return next((n for n in reversed(_held(view, teapot)) if n != 1), COPIES) == COPIES


def _threat(view: View, teapot: int) -> float:
    """Returns the chance that the largest of the other hands can claim a teapot."""
    others = [n for seat, n in enumerate(view.hand_sizes) if seat != view.seat]
    elsewhere = 1 - max(others) / (view.pile + sum(others))
    return prod(1 - elsewhere ** (COPIES - n) for n in _held(view, teapot))


def _play_on(view: View, teapots: list[int]) -> Move | None:
    moves = filter(None, map(view.next_on, teapots))
    return max(moves, key=lambda move: move.verb == "run", default=None)


def _block(view: View, teapots: list[int]) -> Move | None:
    """Picks the Pooper whose Salvages it holds most of, as the rivals then hold fewest."""
    moves = (move for each in teapots for move in view.moves_on(each) if move.verb == "pooper")
    return max(moves, key=lambda move: view.hand[salvage(move.args[2])], default=None)


def _go_out(view: View, left: list[int]) -> Move | None:
    """Starts on its hand, if it can play every card unaided and would then be ahead."""
    runs = {teapot: view.run(teapot) for teapot in left}
    if sum(map(len, runs.values())) < sum(view.hand[:FIRST_POOPER]):
        return None
    halts = [view.teapots[teapot].halted for teapot in left]
    stuck = any(runs[teapot] and not view.next_on(teapot) for teapot in left)
    # Each Salvage needs a Pooper to lift, and each Pooper that it cannot lift needs a teapot.
    spare = [
        view.hand[pooper(kind)] + halts.count(kind) - view.hand[salvage(kind)] for kind in TROUBLES
    ]
    room = sum(STEPS not in run for run in runs.values())
    if stuck or min(spare) < 0 or sum(spare) > room:
        return None
    points = [scoring.claimed_points(view.teapots, seat) for seat in range(len(view.hand_sizes))]
    theirs = sum(view.hand_sizes) - sum(view.hand)
    if points.pop(view.seat or 0) + scoring.BONUS + scoring.PER_COMPONENT * theirs <= max(points):
        return None
    return _play_on(view, left) or _block(view, left)
