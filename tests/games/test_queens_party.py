"""Queen's Tea Party: the worked examples, and each ruling."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.features.tables.decks import standard_deck
from games.queens_party import house, lesson
from games.queens_party.game import Party
from games.queens_party.outlook import Outlook, in_points
from games.queens_party.scoring import Wines, score
from games.queens_party.view import Options, Spot
from games.refusal import IllegalMove, Refusal, TooLate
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
    assert score([FACES["rose"]], Wines(3, 1, rose_counts_rose=True)) == 2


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
    assert game.outcome().ended_by == "deck" and game.view(BO).legal_moves() == []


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


def events(game):
    """Gives each as its deed, seat and spots, and the name of any card shown."""
    return [
        (each.deed, each.seat, *each.spots, *([each.face.name] if each.face else []))
        for each in game.view(None).events
    ]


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


def shown(game, seat, *spots):
    game.seen[seat].update(game.spots[at] for at in spots)
    return game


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


def test_a_move_aimed_at_a_card_is_too_late_however_often_its_space_has_changed():
    game = party(8, 8, 1, hands=("1 4 8 F", "8 5 9 F"))
    turn(game, ("replace", 0))
    turn(game, ("discard",))
    aimed = Move("match", (8, *aims(game, [0, 4])))
    turn(game, ("replace", 0))
    with pytest.raises(TooLate, match="card has moved"):
        game.push(BO, aimed, RNG)


def test_a_house_player_discards_a_card_rather_than_gain_nothing():
    game = shown(party(1, hands=("1 5 5 7", "8 8 9 9")), ANN, 2, 3)
    turn(game)
    assert house_plays(game, ANN) == ("discard",)
