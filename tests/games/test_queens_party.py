"""Queen's Tea Party: the worked examples, and each ruling."""

from random import Random

import pytest

from games.queens_party.game import Party
from games.queens_party.scoring import Wines, score
from games.queens_party.view import Options, Spot
from games.refusal import IllegalMove, Refusal, TooLate
from games.table import Move
from tests.games.parties import ANN, BO, CY, DECK, RNG, aims, events, known, match, party, turn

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
    assert score([FACES["rose"]], Wines(3, 1, rose_counts_rose=True)) == 2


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
    assert game.outcome().ended_by == "deck" and game.view(BO).legal_moves() == []


def test_a_time_out_draws_and_discards_without_effect():
    game = party(7)
    assert game.time_out(RNG) == (ANN,)
    assert (game.view(None).top.number, game.on_turn, game.phase) == (7, BO, "draw")


def test_the_table_waits_for_everyones_look_and_then_for_the_player_on_turn():
    game = Party.set_up(3, DECK, Options(), Random(0))
    assert len(game.view(ANN).legal_moves()) == 6 and game.view(None).deck == 57 - 12
    game.push(BO, Move("peek", (0, 1)), RNG)
    assert game.wait() == ("0", 30, (ANN, CY)) and game.view(None).to_look == (ANN, CY)
    assert game.view(BO).legal_moves() == game.view(None).legal_moves() == []
    assert game.time_out(RNG) == ()
    game.on_turn = CY
    assert game.wait() == ("1", 30, (CY,))
    game.time_out(RNG)
    assert game.wait() == ("2", 30, (ANN,))


def test_only_its_drawer_sees_a_drawn_card():
    game = party(7)
    turn(game)
    assert [game.view(seat).held for seat in (ANN, BO, None)] == [FACES["artisan"], None, None]


@pytest.mark.parametrize(
    ("drawn", "steps", "seen"),
    [
        (7, [("replace", 1)], [("replaced", ANN, 1, "Macaron")]),
        (1, [("discard",), ("look", 2)], [("discarded", ANN, "Chocolate"), ("looked", ANN, 2)]),
        (
            4,
            [("discard",), ("swap", 6, 0)],
            [("discarded", ANN, "Macaron"), ("swapped", ANN, 0, 6)],
        ),
        (
            7,
            [("discard",), ("empty", 1)],
            [("discarded", ANN, "Artisan Chocolate"), ("emptied", ANN, 1, "Macaron")],
        ),
    ],
)
def test_the_table_sees_what_was_done_and_only_the_cards_that_were_discarded(drawn, steps, seen):
    game = party(drawn)
    turn(game, *steps)
    assert events(game) == seen


def test_the_table_sees_matches_mistakes_and_missed_turns():
    game = party(8, hands=("1 8 8 F", "8 5 9 F", "1 2 3 F"))
    game.time_out(RNG)
    game.push(BO, match(game, 4), RNG)
    game.push(CY, match(game, 1, 9), RNG)
    game.push(BO, match(game, 5), RNG)
    assert events(game) == [
        ("dozed", ANN, "Dandelion wine"),
        ("matched", BO, 4, "Dandelion wine"),
        ("matched", CY, 1, 9, "Dandelion wine"),
        ("missed", BO, 5, "Fine Chocolate"),
        ("skipped", BO),
    ]


def test_a_players_news_is_what_happened_since_their_own_card():
    game = party(8, 8, 8)
    turn(game, ("replace", 0))
    turn(game, ("discard",))
    assert [each.seat for each in game.view(CY).news()] == [ANN, BO]
    game.time_out(RNG)
    news = [[each.seat for each in game.view(seat).news()] for seat in (ANN, BO, CY)]
    assert news == [[BO, CY], [CY], []]


def test_a_player_knows_the_least_that_they_hold_with_and_without_the_drawn_card():
    game = party(7)
    game.spots[3] = None
    turn(game)
    view = game.view(ANN)
    assert [view.at_least(spot) for spot in (None, *view.mine())] == [
        1 + 8,
        7 + 8,
        1 + 7,
        1 + 8 + 7,
    ]
    assert view.spots[3] == Spot(3, 0, filled=False, face=None, face_up=False)


@pytest.mark.parametrize(
    ("drawn", "effect", "verb", "targets"),
    [
        (1, "look-own", "look", {0, 1, 2, 3}),
        (3, "look-other", "look", {4, 5, 6}),
        (4, "swap", "swap", {4, 5, 6, 7}),
        (5, "look-swap", "look", {4, 5, 6, 7}),
        (7, "discard-own", "empty", {0, 1, 2, 3}),
        (9, "look-two", "look", {0, 1, 2, 3, 4, 5, 6}),
    ],
)
def test_what_each_effect_reaches_when_an_opponent_has_a_firework_face_up(
    drawn, effect, verb, targets
):
    game = party(drawn, hands=("1 4 8 F", "8 5 9 F"))
    game.lit.add(game.spots[7])
    turn(game, ("discard",))
    *moves, last = game.view(ANN).legal_moves()
    assert (game.view(BO).effect, last) == (effect, Move("pass", (1,)))
    assert {(move.verb, move.args[1]) for move in moves} == {(verb, at) for at in targets}


@pytest.mark.parametrize(("drawn", "targets"), [(5, {5}), (9, {0, 1, 2, 3, 4, 6, 7})])
def test_a_swap_is_of_the_card_looked_at_and_a_second_look_is_at_another(drawn, targets):
    game = party(drawn, hands=("1 4 8 F", "8 5 9 F"))
    turn(game, ("discard",), ("look", 5))
    assert {move.args[1] for move in game.view(ANN).effect_moves()} == targets


def test_an_effect_ends_when_a_match_takes_its_target():
    game = party(5)
    turn(game, ("discard",), ("look", 5))
    game.push(BO, match(game, 5), RNG)
    view = game.view(None)
    assert (view.on_turn, view.phase, view.effect, view.looked_at) == (BO, "draw", "none", None)


def test_a_time_out_during_an_effect_is_no_missed_turn():
    game = party(1)
    turn(game, ("discard",))
    assert game.time_out(RNG) == () and (game.on_turn, len(game.pile)) == (BO, 1)


def test_each_mistake_costs_a_turn_of_its_own():
    game = party(8, 8, 8, 3, 3, 3, 3, 3)
    turn(game, ("discard",))
    turn(game, ("discard",))
    game.skips[BO] = 1
    turn(game)
    game.push(BO, match(game, 5), RNG)
    order = []
    for _ in range(6):
        game.time_out(RNG)
        order.append((game.on_turn, game.skips[BO]))
    assert order == [(ANN, 2), (CY, 1), (ANN, 1), (CY, 0), (ANN, 0), (BO, 0)]


def refusal(game, seat, verb, *args):
    with pytest.raises(Refusal) as caught:
        game.push(seat, Move(verb, args), RNG)
    return f"{caught.typename}: {caught.value}"


def test_a_move_before_the_first_turn_or_after_the_last_is_refused():
    game = Party.set_up(2, DECK, Options(), RNG)
    assert refusal(game, ANN, "draw", 0) == "IllegalMove: That can't be played now."
    game = party("F", "F", "F", hands=("1 4 8 9", "8 5 9 1"))
    for _ in range(3):
        turn(game, ("discard",))
    assert refusal(game, BO, "draw", game.turn) == "TooLate: The game is over."
    assert game.view(None).ended_by == "fireworks" and len(known(game, None)) == 8


@pytest.mark.parametrize(
    ("seat", "move", "why"),
    [
        (BO, ("peek", 0, 1), "TooLate: You've had your opening look"),
        (BO, ("draw",), "IllegalMove: That can't be played now"),
        (BO, ("draw", 1), "TooLate: Too late: that turn is over"),
        (BO, ("discard", 2), "IllegalMove: You've done that part"),
        (CY, ("draw", 2), "IllegalMove: It isn't your turn"),
        (BO, ("match", 8, 4, 0), "TooLate: Too late: the top discard has changed"),
        (BO, ("match", 1, 0, 0, 4, 0), "TooLate: Too late: that card has moved"),
        (BO, ("match", 1, 0, 1, 4, 7), "TooLate: Too late: that card has moved"),
        (BO, ("match", 1, 0, 1), "IllegalMove: That card can't be matched"),
        (BO, ("match", 1, 12, 0, 4), "IllegalMove: That card can't be matched"),
        (CY, ("match", 1, 8, 0), "IllegalMove: After a wrong match"),
    ],
)
def test_a_refused_move_says_why(seat, move, why):
    """Ann has replaced her Chocolate, Cy has matched wrongly, and Bo is to draw."""
    game = party(7)
    turn(game, ("replace", 0))
    game.push(CY, match(game, 9), RNG)
    assert refusal(game, seat, *move).startswith(why)


def test_the_rose_option_reaches_the_table():
    game = party(9, rose_counts_rose=True)
    game.time_out(RNG)
    assert game.view(None).wines == Wines(0, 1, rose_counts_rose=True)


def test_a_move_aimed_at_a_card_is_too_late_however_often_its_space_has_changed():
    game = party(8, 8, 1, hands=("1 4 8 F", "8 5 9 F"))
    turn(game, ("replace", 0))
    turn(game, ("discard",))
    aimed = Move("match", (8, *aims(game, [0, 4])))
    turn(game, ("replace", 0))
    with pytest.raises(TooLate, match="card has moved"):
        game.push(BO, aimed, RNG)
