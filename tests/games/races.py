"""Races laid out by hand, and the moves that tests make in them."""

from random import Random

from games.table import Move
from games.tea_time import cards
from games.tea_time.game import Race
from games.tea_time.view import Options, Teapot

RNG = Random(0)
ANN, BO, CY = range(3)
OOLONG, CAMOMILE, BREAKFAST, EARL_GREY, BLACK, GREEN, MINT, PEACH = range(8)
SPILLAGE, RAIN, HOODLUMS = range(3)
CLAIMED = 8


def run_of(teapot, first, last=None):
    return [cards.component(teapot, step) for step in range(first, (last or first) + 1)]


def race(*hands, standing=(), **options):
    """`standing` is each teapot that has been started, its step, and who played on it."""
    game = Race.set_up(len(hands), Options(**options), RNG)
    game.time_out(RNG)
    game.hands = [[hand.count(kind) for kind in range(cards.KINDS)] for hand in hands]
    for teapot, step, seat in standing:
        game.teapots[teapot] = Teapot((seat,) * step)
        game.claims += [seat] * (step == CLAIMED)
    return game


def push(game, seat, verb, *args):
    game.push(seat, Move(verb, (game.round, *args)), RNG)
