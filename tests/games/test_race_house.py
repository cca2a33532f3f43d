"""IT'S TEA TIME: its simple and cunning house players."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games.table import Move
from games.tea_time import cards, house
from games.tea_time.game import Race
from games.tea_time.view import Options, Teapot
from tests.games.races import (
    ANN,
    BLACK,
    BO,
    CLAIMED,
    GREEN,
    MINT,
    PEACH,
    RAIN,
    RNG,
    SPILLAGE,
    push,
    race,
    run_of,
)


@pytest.mark.parametrize(("speed", "mean"), [("gentle", 7), ("steady", 4), ("brisk", 2)])
def test_a_house_player_presses_about_as_often_as_its_speed_says(speed, mean):
    rng = Random(0)
    pauses = [house.pause(Move("dig"), speed, rng) for _ in range(500)]
    assert (min(pauses), max(pauses)) == pytest.approx((0.6 * mean, 1.4 * mean), rel=0.01)
    assert house.pause(Move("ready"), speed, rng) == 1


@pytest.mark.parametrize("cunning", [False, True])
def test_a_house_player_shouts_and_then_waits(cunning):
    game = Race.set_up(2, Options(cunning=cunning), RNG)
    game.push(ANN, house.choose(game.view(ANN), RNG), RNG)
    assert game.to_shout == [BO] and house.choose(game.view(ANN), RNG) is None


def house_plays(hand, mint, *, halted=None, pile=True, **options):
    """Counts its moves over 40 seeds, when Mint stands at a step and the rest are empty."""
    game = race(hand, [0], **options)
    game.teapots[MINT] = Teapot((BO,) * mint, halted)
    game.pile *= pile
    moves = [house.choose(game.view(ANN), Random(seed)) for seed in range(40)]
    return Counter(move and (move.verb, *move.args[1:]) for move in moves)


DIG, HALT, SAVE = ("dig",), ("pooper", MINT, RAIN), ("salvage", MINT, RAIN)


RAINY, SUNNY = [cards.pooper(RAIN)], [cards.salvage(RAIN)]


@pytest.mark.parametrize(
    ("hand", "mint", "more", "move"),
    [
        (run_of(MINT, 3, 5) + run_of(GREEN, 1, 4), 2, {}, ("run", MINT, 3, 5)),
        (SUNNY + run_of(MINT, 3), 2, {"halted": RAIN}, SAVE),
        (SUNNY + run_of(MINT, 3) + run_of(GREEN, 1), 2, {"halted": RAIN}, ("run", GREEN, 1, 1)),
        (SUNNY, 2, {"halted": RAIN}, DIG),
        (SUNNY, 2, {"halted": RAIN, "pile": False}, SAVE),
        (RAINY, 4, {}, DIG),
        (RAINY + run_of(MINT, 8), 5, {}, DIG),
        (RAINY, 4, {"pile": False}, None),
    ],
)
def test_a_house_player_plays_its_furthest_run_or_salvages_one_or_draws(hand, mint, more, move):
    assert set(house_plays(hand, mint, **more)) == {move}


def test_a_house_player_sometimes_halts_a_teapot_that_a_rival_could_claim():
    moves = house_plays(RAINY, 5)
    assert set(moves) == {DIG, HALT} and moves[DIG] > moves[HALT]


@pytest.mark.parametrize(
    ("hand", "mint", "more", "move"),
    [
        (run_of(MINT, 3, 7), 2, {}, DIG),
        (run_of(MINT, 4, 8), 2, {}, DIG),
        (run_of(MINT, 3, 8), 2, {}, ("run", MINT, 3, 8)),
        (SUNNY + run_of(MINT, 7, 8), 6, {"halted": RAIN}, SAVE),
        (SUNNY + run_of(MINT, 8) + run_of(PEACH, 1, 8), 7, {"halted": RAIN}, ("run", PEACH, 1, 8)),
        (SUNNY + run_of(MINT, 7), 6, {"halted": RAIN}, DIG),
        (RAINY, 6, {}, DIG),
        (run_of(MINT, 3, 5), 2, {"pile": False}, ("run", MINT, 3, 5)),
        (
            run_of(MINT, 3, 5) + run_of(PEACH, 1) + run_of(PEACH, 8) * 2,
            2,
            {"pile": False},
            ("run", PEACH, 1, 1),
        ),
    ],
)
def test_a_cunning_house_player_holds_a_run_back_until_it_can_claim(hand, mint, more, move):
    # With a card that it cannot play, it is not tempted to go out.
    assert set(house_plays(hand + run_of(BLACK, 5), mint, cunning=True, **more)) == {move}


def cunning_plays(game):
    move = house.choose(game.view(ANN), RNG)
    return move and (move.verb, *move.args[1:])


@pytest.mark.parametrize(("hoard", "move"), [(12, DIG), (200, HALT)])
def test_a_cunning_house_player_blocks_a_hoarder_with_the_pooper_that_it_can_lift(hoard, move):
    hand = [cards.pooper(SPILLAGE), *RAINY, *SUNNY, *run_of(BLACK, 5)]
    game = race(hand, [0] * hoard, standing=[(MINT, 4, BO)], cunning=True)
    del game.pile[220 - hoard :]
    assert cunning_plays(game) == move
    game.teapots = [replace(each, pairs=1) for each in game.teapots]
    assert cunning_plays(game) == DIG


@pytest.mark.parametrize(
    ("claims", "rivals", "feeds"),
    [
        ([ANN], 1, False),
        ([ANN, BO], 1, False),
        ([BO, ANN], 1, True),
        ([ANN] * 4, 1, True),
        ([BO, *[ANN] * 4], 1, False),
        ([ANN], 2, True),
    ],
)
def test_head_to_head_a_cunning_house_player_feeds_no_rival_while_its_lead_is_unsafe(
    claims, rivals, feeds
):
    standing = [(teapot, CLAIMED, seat) for teapot, seat in enumerate(claims)]
    hand = run_of(MINT, 1, 3) + run_of(PEACH, 5)
    game = race(hand, *[[0]] * rivals, standing=standing, cunning=True)
    game.pile = []
    assert cunning_plays(game) == (("run", MINT, 1, 3) if feeds else None)


@pytest.mark.parametrize(("rivals_teapots", "goes_out"), [(0, True), (2, False)])
def test_a_cunning_house_player_goes_out_only_if_that_wins(rivals_teapots, goes_out):
    standing = [(teapot, CLAIMED, BO) for teapot in range(rivals_teapots)]
    hand = run_of(MINT, 1, 3) + RAINY * 2 + SUNNY
    game = race(hand, [0] * 20, standing=standing, cunning=True)
    while not game.outcome() and (move := cunning_plays(game)) != DIG:
        push(game, ANN, *move)
    assert game.outcome() == (("out", (75, 0)) if goes_out else None)
