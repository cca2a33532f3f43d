"""Queen's Tea Party: the worked examples, and each ruling."""

from random import Random

import pytest

from bot.features.tables.decks import standard_deck
from games.queens_party import house
from games.queens_party.game import Party
from games.queens_party.scoring import Wines, score
from games.queens_party.view import Options
from games.refusal import IllegalMove, TooLate
from games.table import Move

DECK, RNG = standard_deck(), Random(0)
ANN, BO, CY = range(3)
FACES = {face.name.split()[0].lower(): face for face in DECK.faces}


@pytest.mark.parametrize(
    ("collection", "dandelions", "points"),
    [
        ("artisan fine chocolate firework", 0, 13),
        ("lemon lemon berry ginger", 0, 9),
        ("macaron macaron", 0, 24),
        ("macaron firework chocolate", 0, 9),
        ("dandelion rose fine lemon", 3, 18),
        ("lemon berry ginger honey", 0, 16),
    ],
)
def test_worked_examples(collection, dandelions, points):
    assert score([FACES[name] for name in collection.split()], Wines(dandelions)) == points


def test_the_rose_option_counts_rose_wines():
    assert score([FACES["rose"], FACES["dandelion"]], Wines(3, 1, rose_counts_rose=True)) == 2 + 6


def party(*draws, hands=("1 4 8 F", "8 5 9 F", "1 2 3 F"), **options):
    """Cards go by their numbers, with F for a Firework. Ann is to draw; all have seen A and B."""
    game = Party.set_up(len(hands), DECK, Options(**options), RNG)
    spare = list(range(len(DECK.cards)))

    def take(number):
        card = next(each for each in spare if str(game.face(each).number or "F") == str(number))
        spare.remove(card)
        return card

    game.spots = [take(number) for hand in hands for number in hand.split()]
    drawn = [take(number) for number in draws]
    game.deck, game.on_turn = spare + drawn[::-1], ANN
    game.time_out(RNG)
    return game


def aims(game, spots):
    return tuple(n for at in spots for n in (at, game.stamps[at]))


def turn(game, *steps):
    """Draw, then each step: a verb and the spots that it names."""
    seat = game.on_turn
    for verb, *spots in [("draw",), *steps]:
        game.push(seat, Move(verb, (game.turn, *aims(game, spots))), RNG)


def match(game, *spots):
    return Move("match", (game.view(None).top.number, *aims(game, spots)))


def known(game, seat):
    return {spot.at: spot.face.number for spot in game.view(seat).spots if spot.face}


def test_no_firework_is_dealt_and_each_player_chooses_two_to_look_at():
    for seed in range(50):
        game = Party.set_up(6, DECK, Options(), Random(seed))
        assert all(game.face(card).gift != "firework" for card in game.spots)
    game.push(BO, Move("peek", (1, 3)), RNG)
    game.time_out(RNG)
    assert list(known(game, BO)) == [5, 7] and list(known(game, ANN)) == [0, 1]


def test_a_replaced_card_has_no_effect():
    game = party(7)
    turn(game, ("replace", 1))
    assert (game.view(None).top.name, game.on_turn, known(game, ANN)) == (
        "Macaron",
        BO,
        {0: 1, 1: 7},
    )


@pytest.mark.parametrize(
    ("drawn", "steps", "knows"),
    [
        (1, [("look", 2)], {0: 1, 1: 4, 2: 8}),
        (3, [("look", 6)], {0: 1, 1: 4, 6: 9}),
        (4, [("swap", 6, 0)], {1: 4, 6: 1}),
        (5, [("look", 5), ("swap", 5, 2)], {0: 1, 1: 4, 2: 5}),
        (5, [("look", 5), ("pass",)], {0: 1, 1: 4, 5: 5}),
        (7, [("empty", 0)], {1: 4}),
        (8, [], {0: 1, 1: 4}),
        (9, [("look", 3), ("look", 9)], {0: 1, 1: 4, 3: None, 9: 2}),
    ],
)
def test_each_effect_and_what_it_leaves_its_player_knowing(drawn, steps, knows):
    game = party(drawn)
    turn(game, ("discard",), *steps)
    assert (known(game, ANN), game.on_turn, game.view(None).fireworks) == (knows, BO, 0)
    assert known(game, None) == {}


def test_in_memory_mode_a_look_lasts_until_the_next_move():
    game = party(1, memory=True)
    assert known(game, ANN) == {0: 1, 1: 4}
    turn(game, ("discard",), ("look", 2))
    assert known(game, ANN) == {2: 8}


def test_matching_an_opponents_card_fills_the_gap_with_ones_own():
    game = party(8)
    turn(game, ("discard",))
    gift = game.spots[8]
    game.push(CY, match(game, 4, 8), RNG)
    assert (game.spots[4], game.spots[8], game.wines().dandelion) == (gift, None, 2)
    assert 4 not in known(game, BO) and known(game, CY)[4] == 1


def test_of_two_matches_on_one_card_the_second_is_too_late_and_unpunished():
    game = party(8)
    turn(game, ("discard",))
    first, second = match(game, 4), match(game, 4, 8)
    game.push(BO, first, RNG)
    with pytest.raises(TooLate):
        game.push(CY, second, RNG)
    assert game.skips == [0, 0, 0]


def test_the_discarder_waits_for_the_next_draw_and_the_drawer_for_their_turn_to_end():
    game = party(8, 1)
    turn(game, ("discard",))
    with pytest.raises(IllegalMove, match="own discard"):
        game.push(ANN, match(game, 2), RNG)
    turn(game)
    with pytest.raises(IllegalMove, match="Finish your turn"):
        game.push(BO, match(game, 4), RNG)
    game.push(ANN, match(game, 2), RNG)
    assert game.spots[2] is None


def test_a_mistake_is_shown_costs_a_turn_and_bars_matching_until_the_next_discard():
    game = party(8, 8)
    turn(game, ("discard",))
    game.push(CY, match(game, 10), RNG)
    assert known(game, ANN)[10] == 3 and game.view(CY).matches() == []
    turn(game, ("discard",))
    assert game.on_turn == ANN and game.skips == [0, 0, 0] and game.view(CY).matches()


def test_a_mistake_just_before_ones_own_draw_costs_that_turn():
    game = party(8)
    turn(game, ("discard",))
    game.push(BO, match(game, 5), RNG)
    assert (game.on_turn, game.skips) == (CY, [0, 0, 0])


def test_a_hidden_firework_counts_only_when_it_is_discarded():
    game = party("F", 8, 8, 8)
    turn(game, ("replace", 0))
    assert game.view(None).fireworks == 0
    turn(game, ("replace", 7))
    view = game.view(BO)
    assert (view.fireworks, view.skips, view.top.number) == (1, (0, 1, 0), 1) and view.matches()


def test_a_firework_turned_up_by_a_wrong_match_counts_once_and_stays_face_up():
    game = party(8, 8)
    turn(game, ("discard",))
    game.push(CY, match(game, 7, 8), RNG)
    view = game.view(BO)
    assert (view.fireworks, view.skips, view.spots[7].face_up) == (1, (0, 0, 1), True)
    assert all(move.args[1] != 7 for move in view.matches())
    turn(game, ("replace", 7))
    assert (game.view(None).fireworks, game.skips[BO]) == (1, 0)


def test_the_third_firework_ends_it_at_once_and_a_held_card_scores_nothing():
    game = party("F", "F", 8, 7)
    turn(game, ("discard",))
    turn(game, ("discard",))
    turn(game, ("discard",))
    turn(game)
    game.push(ANN, match(game, 3), RNG)
    assert game.outcome() == ("fireworks", (1 + 4 + 2, 2 + 5 + 2, 1 + 1))


def test_the_turn_that_empties_the_deck_is_the_last():
    game = party(1)
    game.deck = game.deck[-1:]
    turn(game, ("discard",))
    assert game.outcome() is None
    game.time_out(RNG)
    assert game.outcome().ended_by == "deck"


def test_a_time_out_draws_and_discards_without_effect():
    game = party(7)
    assert game.time_out(RNG) == (ANN,)
    assert (game.view(None).top.number, game.on_turn, game.phase) == (7, BO, "draw")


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
