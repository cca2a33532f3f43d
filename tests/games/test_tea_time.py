"""IT'S TEA TIME: the worked examples, the endings and the tie-break."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from games.refusal import Refusal, TooLate
from games.table import Move
from games.tea_time import cards, house
from games.tea_time.game import Race
from games.tea_time.scoring import given_away, worth
from games.tea_time.view import Options, Tally, Teapot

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
