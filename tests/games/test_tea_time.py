"""IT'S TEA TIME: the worked examples, the endings and the tie-break."""

from pathlib import Path

import pytest

from games.refusal import Refusal, TooLate
from games.table import Move
from games.tea_time import cards
from games.tea_time.game import Race
from games.tea_time.scoring import given_away, worth
from games.tea_time.view import Options, Tally, Teapot
from tests.games.races import (
    ANN,
    BLACK,
    BO,
    CLAIMED,
    CY,
    EARL_GREY,
    GREEN,
    HOODLUMS,
    MINT,
    OOLONG,
    PEACH,
    RAIN,
    RNG,
    SPILLAGE,
    push,
    race,
    run_of,
)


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


def test_the_cards_have_their_printed_names():
    rules = (Path(__file__).parents[2] / "docs/its-tea-time.md").read_text(encoding="utf-8")
    steps = [f"{step} {name}" for step, name in enumerate(cards.COMPONENTS, 1)]
    pairs = map(" and ".join, zip(cards.POOPERS, cards.SALVAGES, strict=True))
    assert [name for name in (*cards.TEAPOTS, *steps, *pairs) if name not in rules] == []


def test_the_table_waits_a_minute_for_shouts_and_two_minutes_for_each_move():
    game = Race.set_up(3, Options(), RNG)
    push(game, BO, "ready")
    view, before = game.view(None), game.cue(ANN)
    assert (view.hand_sizes, view.pile, view.to_shout) == ((12, 12, 12), 248 - 36, (ANN, CY))
    assert game.wait() == ("1", 60, (ANN, CY)) and game.view(BO).legal_moves() == []
    assert game.time_out(RNG) == (ANN, CY) and game.cue(ANN) != before
    for moves in range(3):
        assert game.wait() == (f"1 {moves}", 120, ())
        push(game, ANN, "draw")
    assert not any(game.view(None).hand) and game.view(None).legal_moves() == []


def test_a_long_draw_says_why_it_stopped_until_the_next_move():
    game = race([0], [cards.pooper(RAIN), 1], standing=[(GREEN, CLAIMED, BO), (MINT, 3, BO)])
    push(game, BO, "pooper", PEACH, RAIN)
    useless = run_of(MINT, 5)
    pile = [*run_of(MINT, 4), *run_of(PEACH, 1), cards.salvage(RAIN), *useless * 13]
    game.pile, stops = pile[::-1], []
    for verb in ("dig", "dig", "dig", "draw", "dig"):
        push(game, ANN, verb)
        stops.append((len(game.view(ANN).drew), game.view(ANN).stopped))
    assert stops == [(1, "playable"), (2, "playable"), (10, "limit"), (1, None), (2, "empty")]
    assert game.view(ANN).hand[useless[0]] == 13
    push(game, ANN, "run", MINT, 4, 4)
    assert (game.view(ANN).drew, game.view(ANN).stopped) == ((), None)


def refusal(game, seat, verb, *args):
    with pytest.raises(Refusal) as caught:
        push(game, seat, verb, *args)
    return str(caught.value), getattr(caught.value, "beaten_by", "illegal")


def test_nobody_shouts_twice_or_plays_outside_the_race():
    game = Race.set_up(2, Options(), RNG)
    push(game, ANN, "ready")
    assert refusal(game, ANN, "ready") == ("You've shouted already.", None)
    assert refusal(game, ANN, "draw") == ("Nobody plays until everyone has shouted.", "illegal")
    game.time_out(RNG)
    game.time_out(RNG)
    assert refusal(game, ANN, "draw") == ("Too late: that round is over.", None)


@pytest.mark.parametrize(
    ("move", "why", "beaten_by"),
    [
        (("draw",), "The draw pile is empty.", None),
        (("dig",), "The draw pile is empty.", None),
        (("run", OOLONG, 1, 3), "Oolong 1 is down already.", CY),
        (("run", OOLONG, 2, 3), "Oolong 2 is down already.", BO),
        (("pooper", GREEN, RAIN), "Green is claimed.", CY),
        (("salvage", PEACH, RAIN), "Peach has been salvaged.", CY),
        (("run", MINT, 1, 1), "Mint is halted by Rain.", BO),
        (("pooper", MINT, SPILLAGE), "Mint is halted by Rain.", BO),
        (("salvage", MINT, RAIN), "You don't hold the cards for that.", "illegal"),
        (("run", OOLONG, 3, 3), "You don't hold the cards for that.", "illegal"),
        (("run", 8, 1, 1), "You don't hold the cards for that.", "illegal"),
        (("run", OOLONG), "You don't hold the cards for that.", "illegal"),
    ],
)
def test_a_refused_move_says_why_and_who_got_there_first(move, why, beaten_by):
    bo, cy = [cards.pooper(RAIN)] * 2 + run_of(OOLONG, 2) + [0], [cards.salvage(RAIN), 0]
    game = race([0], bo, cy, standing=[(OOLONG, 1, CY), (GREEN, CLAIMED, CY)])
    push(game, BO, "run", OOLONG, 2, 2)
    push(game, BO, "pooper", MINT, RAIN)
    push(game, BO, "pooper", PEACH, RAIN)
    push(game, CY, "salvage", PEACH, RAIN)
    game.pile = []
    assert refusal(game, ANN, *move) == (why, beaten_by)


def test_a_card_that_is_played_leaves_the_hand_one_copy_at_a_time():
    game = race([cards.pooper(RAIN), *run_of(MINT, 1)] * 2, [0], standing=[(GREEN, CLAIMED, BO)])
    assert game.view(ANN).moves_on(GREEN) == []
    push(game, ANN, "run", MINT, 1, 1)
    push(game, ANN, "pooper", MINT, RAIN)
    assert game.view(None).hand_sizes == (2, 1)
    assert game.view(None).teapots[MINT] == Teapot((ANN,), halted=RAIN, meddler=ANN)


def test_a_hand_gives_away_three_a_component_and_five_a_trouble_less_its_late_sets():
    hand = run_of(MINT, 1, 8) + run_of(GREEN, 1, 7) + [cards.pooper(RAIN), cards.salvage(RAIN)]
    game = race([0], hand, standing=[(MINT, CLAIMED, ANN), (GREEN, CLAIMED, ANN)])
    assert given_away(game.hands[BO], game.teapots) == 7 * 3 + 2 * 5
    assert given_away(game.hands[ANN], game.teapots) == 3
    game.time_out(RNG)
    assert game.view(None).tallies == (
        Tally("idle", tuple(game.teapots), ((BO, MINT),), ANN, 7, 2, (100 + 15 + 31, 0)),
    )


def test_whoever_has_claimed_most_gets_the_bonuses():
    game = race([0], [1], standing=[(0, CLAIMED, BO), (1, CLAIMED, ANN), (2, CLAIMED, ANN)])
    game.time_out(RNG)
    assert game.outcome().scores == (100 + 15 + 3, 50)


def test_a_quick_game_deals_from_three_teapots():
    view = Race.set_up(2, Options(quick=True), RNG).view(None)
    assert (len(view.teapots), view.pile) == (3, 96 - 24)


def test_a_round_of_a_match_that_ends_idle_or_all_claimed_deals_the_next():
    claimed = [(0, CLAIMED, BO), (1, CLAIMED, BO), (2, 7, BO)]
    ended = race([*run_of(2, 8), 0], [0], standing=claimed, quick=True, rounds=2)
    push(ended, ANN, "run", 2, 8, 8)
    (idle := race([0], [1], rounds=2)).time_out(RNG)
    for game in (ended, idle):
        assert (game.round, game.view(None).hand_sizes) == (2, (12, 12))
