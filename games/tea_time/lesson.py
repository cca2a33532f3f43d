"""A short race on a fixed deal, played by the real rules, for a newcomer to learn from."""

from random import Random

from games.table import Move
from games.tea_time import cards
from games.tea_time.cards import component, pooper, salvage
from games.tea_time.game import Race
from games.tea_time.view import Options

SEATS = 2
_OOLONG, _CAMOMILE, _BREAKFAST = range(cards.QUICK_TEAPOTS)
_SPILLAGE, _RAIN, _HOODLUMS = cards.TROUBLES


def _run(teapot: int, first: int, last: int) -> list[int]:
    return [component(teapot, step) for step in range(first, last + 1)]


def _move(verb: str, *args: int) -> Move:
    return Move(verb, (1, *args))


_HANDS = (
    [*_run(_OOLONG, 1, 3), *_run(_OOLONG, 5, 8), *_run(_BREAKFAST, 1, 4), pooper(_RAIN)],
    [*_run(_CAMOMILE, 1, 6), *_run(_BREAKFAST, 6, 8), *map(pooper, cards.TROUBLES)],
)
_DRAWN = [
    salvage(_SPILLAGE),
    component(_OOLONG, 4),
    *_run(_CAMOMILE, 2, 8),
    *_run(_BREAKFAST, 6, 8),
]
# The learner's move, and the other player's answer.
STEPS = (
    (_move("run", _OOLONG, 1, 3), None),
    (_move("dig"), _move("pooper", _OOLONG, _SPILLAGE)),
    (_move("salvage", _OOLONG, _SPILLAGE), None),
    (_move("run", _OOLONG, 4, 8), _move("run", _CAMOMILE, 1, 6)),
    (_move("pooper", _CAMOMILE, _RAIN), _move("dig")),
    (_move("run", _BREAKFAST, 1, 4), None),
)


def after(steps: int) -> Race:
    """The race once the learner has made that many presses."""
    race, rng = Race.set_up(SEATS, Options(quick=True), Random(0)), Random(0)
    race.time_out(rng)
    race.hands = [[hand.count(kind) for kind in range(cards.KINDS)] for hand in _HANDS]
    race.pile[-len(_DRAWN) :] = _DRAWN[::-1]
    for own, answer in STEPS[:steps]:
        race.push(0, own, rng)
        if answer:
            race.push(1, answer, rng)
    return race
