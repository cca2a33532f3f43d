"""IT'S TEA TIME: the worked examples, the endings and the tie-break."""

from random import Random

import pytest

from games.refusal import TooLate
from games.table import Move
from games.tea_time import cards
from games.tea_time.game import Race
from games.tea_time.scoring import worth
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


def test_the_packs_have_every_card():
    assert len(cards.pack(quick=False)) + len(cards.TEAPOTS) == 256
    assert len(cards.pack(quick=True)) == 3 * 16 + 6 * 8


def test_two_spillage_pairs_and_a_hoodlums_pair_make_a_teapot_worth_35():
    troubles = [SPILLAGE, SPILLAGE, HOODLUMS]
    game = race([*map(cards.pooper, troubles), 0], [*map(cards.salvage, troubles), 0])
    for trouble in troubles:
        push(game, ANN, "pooper", MINT, trouble)
        push(game, BO, "salvage", MINT, trouble)
    assert worth(game.teapots[MINT]) == 35


def test_all_can_be_played_except_the_peach_cards():
    hand = run_of(GREEN, 4, 6) + run_of(EARL_GREY, 7) + run_of(OOLONG, 6, 7) + run_of(PEACH, 6, 8)
    game = race(
        hand, [0], standing=[(OOLONG, 5, BO), (GREEN, 3, BO), (EARL_GREY, 6, BO), (PEACH, 3, BO)]
    )
    runs = {move.args[1:] for move in game.view(ANN).legal_moves() if move.verb == "run"}
    assert runs == {
        (GREEN, 4, 4),
        (GREEN, 4, 5),
        (GREEN, 4, 6),
        (EARL_GREY, 7, 7),
        (OOLONG, 6, 6),
        (OOLONG, 6, 7),
    }


def test_going_out_when_an_opponent_is_late_to_the_tea_party():
    bo = run_of(MINT, 1, 8) + run_of(BLACK, 4) + [cards.pooper(RAIN)]
    game = race(run_of(GREEN, 8), bo, standing=[(MINT, CLAIMED, ANN), (GREEN, 7, BO)])
    push(game, ANN, "run", GREEN, 8, 8)
    assert game.outcome() == ("out", (123, 0))
    assert game.tallies[0].late_sets == ((BO, MINT),)


def test_a_full_set_of_an_unclaimed_teapot_is_not_shed():
    game = race(run_of(GREEN, 1), run_of(MINT, 1, 8))
    push(game, ANN, "run", GREEN, 1, 1)
    assert game.outcome() == ("out", (15 + 24, 0))


def test_a_tie_for_most_teapots_goes_to_whichever_of_the_tied_claimed_first():
    claims = [ANN, CY, BO, BO, BO, CY, ANN]
    standing = [(teapot, CLAIMED, seat) for teapot, seat in enumerate(claims)] + [(PEACH, 7, ANN)]
    game = race([0], [1], [*run_of(PEACH, 8), 2], standing=standing)
    push(game, CY, "run", PEACH, 8, 8)
    assert game.outcome() == ("claimed", (100, 150, 150 + 15 + 3 + 3))


def test_a_last_card_that_claims_the_last_teapot_counts_as_going_out():
    game = race(
        [0], run_of(2, 8), standing=[(0, CLAIMED, ANN), (1, CLAIMED, ANN), (2, 7, ANN)], quick=True
    )
    push(game, BO, "run", 2, 8, 8)
    assert game.outcome() == ("out", (100, 50 + 15 + 3))


def test_an_idle_round_with_no_teapot_claimed_gives_nobody_the_bonuses():
    game = race([0], [1])
    game.time_out(RNG)
    assert game.outcome() == ("idle", (0, 0)) and game.outcome().winners == [ANN, BO]


def test_a_beaten_run_names_who_got_there_first_and_stays_in_hand():
    game = race([*run_of(MINT, 1), 0], run_of(MINT, 1, 3))
    push(game, ANN, "run", MINT, 1, 1)
    with pytest.raises(TooLate) as refusal:
        push(game, BO, "run", MINT, 1, 3)
    assert refusal.value.beaten_by == ANN and sum(game.hands[BO]) == 3


def test_nothing_goes_on_a_halted_teapot_but_its_own_salvage():
    game = race(
        [cards.pooper(RAIN), 0], [*run_of(MINT, 1), cards.salvage(SPILLAGE), cards.pooper(RAIN)]
    )
    push(game, ANN, "pooper", MINT, RAIN)
    assert game.view(BO).moves_on(MINT) == []


def test_a_long_draw_stops_at_something_playable_or_at_ten():
    game = race([0], [1])
    game.pile = [*run_of(MINT, 5) * 12, *run_of(MINT, 1), cards.pooper(RAIN), *run_of(MINT, 2)]
    push(game, ANN, "dig")
    assert len(game.view(ANN).drew) == 3
    push(game, ANN, "dig")
    assert (len(game.view(ANN).drew), len(game.pile)) == (10, 2)


def test_hands_are_hidden_until_everyone_has_shouted():
    game = Race.set_up(2, Options(), RNG)
    push(game, ANN, "ready")
    assert sum(game.view(ANN).hand) == 0
    push(game, BO, "ready")
    assert sum(game.view(ANN).hand) == 12


def test_a_match_adds_up_its_rounds_and_refuses_the_last_rounds_moves():
    game = race(run_of(MINT, 1), [0], rounds=2)
    push(game, ANN, "run", MINT, 1, 1)
    assert game.outcome() is None and game.phase == "ready"
    game.time_out(RNG)
    with pytest.raises(TooLate):
        game.push(ANN, Move("draw", (1,)), RNG)
    game.time_out(RNG)
    assert game.outcome().scores == (18, 0)
