"""Queen's Tea Party: the reckoning behind its house players, hints and lesson."""

from random import Random

import pytest
from msgspec.structs import replace

from games.queens_party import house, lesson
from games.queens_party.game import Party
from games.queens_party.outlook import Outlook, in_points
from games.queens_party.view import Options
from games.table import Move
from tests.games.parties import ANN, BO, CY, DECK, RNG, events, known, match, party, shown, turn


def test_a_house_player_beats_a_random_one_three_times_in_four():
    wins = 0
    for seed in range(200):
        game = Party.set_up(2, DECK, Options(), rng := Random(seed))
        game.time_out(rng)
        while not game.outcome():
            moves = [move for move in game.view(BO).legal_moves() if move.verb != "match"]
            if move := house.choose(game.view(ANN), rng):
                game.push(ANN, move, rng)
            else:
                game.push(BO, rng.choice(moves), rng)
        wins += game.outcome().winners == [ANN]
    assert wins >= 150


def test_a_house_player_remembers_in_memory_mode():
    game = party(8, memory=True)
    turn(game, ("replace", 2))
    assert known(game, ANN) == {}
    assert [spot.at for spot in game.view(ANN, house=True).spots if spot.face] == [0, 1, 2]


def test_a_house_player_pauses_afresh_for_a_new_discard_or_a_step_of_its_own_turn():
    game = party(1)
    before = game.cue(ANN), game.cue(BO)
    turn(game)
    assert game.cue(ANN) != before[0] and game.cue(BO) == before[1]
    game.time_out(RNG)
    assert game.cue(CY) != before[1]


@pytest.mark.parametrize(
    ("verb", "least"),
    [("peek", 1.5), ("look", 2), ("replace", 3), ("discard", 3), ("draw", 3.5), ("match", 5)],
)
def test_a_house_player_leaves_people_time_to_match_first(verb, least):
    assert all(least < house.pause(Move(verb), Random(seed)) < least + 1 for seed in range(9))


def house_plays(game, seat):
    """Gives the verb and spots of the move that it makes, whatever its luck."""
    (move,) = {house.choose(game.view(seat), Random(seed)) for seed in range(4)}
    return move and (move.verb, *move.args[1::2])


def test_a_house_player_takes_its_opening_look_and_then_waits():
    game = Party.set_up(2, DECK, Options(), RNG)
    game.push(ANN, house.choose(game.view(ANN), RNG), RNG)
    assert len(known(game, ANN)) == 2 and house.choose(game.view(ANN), RNG) is None


@pytest.mark.parametrize(
    ("hand", "drawn", "plays"),
    [
        ("5 1 7 4", 7, ("replace", 1)),
        ("5 5 7 4", 1, ("discard",)),
        ("5 F 7 4", 7, ("replace", 1)),
        ("5 F 7 4", 1, ("discard",)),
    ],
)
def test_a_house_player_keeps_a_card_that_beats_its_worst(hand, drawn, plays):
    game = shown(party(drawn, hands=(hand, "8 8 9 9")), ANN, 2, 3)
    turn(game)
    assert house_plays(game, ANN) == plays


@pytest.mark.parametrize(
    ("hand", "drawn", "sees", "plays"),
    [
        ("5 1 4 4", 9, [2, 4, 5, 6], ("look", 3)),
        ("5 1 4 4", 9, [2, 3, 4, 5, 6], ("look", 7)),
        ("5 1 4 4", 1, [2, 3], ("pass",)),
        ("5 1 4 4", 4, [2, 3, 4, 5, 6, 7], ("swap", 4, 1)),
        ("5 1 4 4", 7, [2, 3], ("empty", 1)),
        ("5 5 5 5", 7, [2, 3], ("pass",)),
    ],
)
def test_a_house_player_uses_an_effect_only_where_it_gains(hand, drawn, sees, plays):
    game = shown(party(drawn, hands=(hand, "7 1 1 1")), ANN, *sees)
    turn(game, ("discard",))
    assert house_plays(game, ANN) == plays


def test_a_house_player_matches_only_a_card_that_it_knows_and_gains_by():
    game = party(1, hands=("8 8 9 9", "5 5 1 5", "1 4 8 8", "1 7 9 9"))
    turn(game, ("discard",))
    assert [house_plays(game, seat) for seat in (BO, CY, 3)] == [None, ("match", 8), None]


def test_a_sure_match_of_an_opponents_card_gives_away_the_worst_of_ones_own():
    game = shown(party(5, hands=("5 8 8 9", "4 F 5 7")), BO, 0, 6, 7)
    turn(game, ("discard",))
    assert Outlook(game.view(BO)).sure_matches == [match(game, 0, 5), match(game, 6)]


def test_a_swap_gains_the_difference_between_the_two_cards():
    game = shown(party(4, hands=("1 5 8 8", "7 5 1 1", "8 8 9 9")), ANN, 4)
    turn(game, ("discard",))
    assert Outlook(game.view(ANN)).gain(Move("swap", (1, 4, 0, 0, 0))) == 7 - 1


# With no Firework lit, half of the deck is likely to be played, and 9 gifts in 52 are Dandelions.
RISE = 2 * 14 * 9 / 52


UNSEEN = (42 + 6 * 4 + 18 * 1 + 14 * RISE) / 52


@pytest.mark.parametrize(
    ("hand", "drawn", "at", "fireworks", "gain", "sure"),
    [
        ("1 5 8 8", 7, 0, 0, 7 - 1, True),
        ("1 5 8 8", 7, 2, 0, 7 - UNSEEN, False),
        ("1 5 8 8", 8, 0, 0, RISE - 1, False),
        ("1 5 8 8", 8, 0, 2, RISE / 2 - 1, False),
        # The Dandelion that goes adds 2 to the Rose, and to any wine among the unseen cards.
        ("8 9 1 1", 7, 0, 0, 7 - RISE + 2 + 2 * 2 * 14 / 52, False),
        # Setting off a Firework costs a turn, and the third stops the wines from rising.
        ("F 5 1 1", 7, 0, 0, 7 - 2, False),
        ("F 8 1 1", 7, 0, 2, 7 - 2 - RISE / 2, False),
    ],
)
def test_unseen_cards_and_early_wines_have_their_likely_worth(
    hand, drawn, at, fireworks, gain, sure
):
    game = party(drawn, hands=(hand, "7 1 1 1"))
    turn(game)
    outlook = Outlook(replace(game.view(ANN), deck=28, fireworks=fireworks))
    move = Move("replace", (1, at, 0))
    assert (outlook.gain(move), outlook.is_sure(move)) == (pytest.approx(gain), sure)


def test_the_lesson_is_played_by_the_best_moves_and_its_learner_wins():
    assert known(lesson.after(1, DECK), ANN) == {0: 4, 1: 8}
    game = lesson.after(9, DECK)
    assert [each for each in events(game) if each[1] == ANN] == [
        ("replaced", ANN, 2, "Chocolate"),
        ("discarded", ANN, "Chocolate"),
        ("looked", ANN, 3),
        ("matched", ANN, 3, "Lemon fairycake"),
        ("discarded", ANN, "Firework"),
    ]
    assert game.outcome().winners == [ANN]
    assert in_points(Outlook(lesson.after(2, DECK).view(ANN)).unseen_card) == 4


def test_a_house_player_discards_a_card_rather_than_gain_nothing():
    game = shown(party(1, hands=("1 5 5 7", "8 8 9 9")), ANN, 2, 3)
    turn(game)
    assert house_plays(game, ANN) == ("discard",)
