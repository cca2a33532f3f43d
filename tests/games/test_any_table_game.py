"""What holds for both table games, over seeded random play."""

from collections import Counter
from random import Random

import msgspec
import pytest

from bot.chat.message import say
from bot.features.tables.decks import standard_deck
from bot.features.tables.games import PRESENTERS
from bot.features.tables.views.presenter import AIM, CARDS, Seating
from bot.framework.context import ProcessSettings
from games.refusal import Refusal
from games.table import Move
from games.tea_time import cards
from storage.tables import Seat
from tests.support.leaks import with_unseen_gifts_changed

LONGEST_GAME = 1500
encode = msgspec.json.encode


def random_game(name, seed):
    """Yields the game, its seats and its randomness after set-up and after every move."""
    rng, presenter = Random(seed), PRESENTERS[name]
    options = {"timer": 30, "memory": seed % 3 == 0, "rose": seed % 2 == 0}
    options |= {"quick": seed % 8 > 0, "rounds": 1 + (seed % 7 == 1)}
    seats = range(rng.choice(presenter.seats))
    game = presenter.set_up(len(seats), options, ProcessSettings("UTC", standard_deck(), rng, 0))
    for _ in range(LONGEST_GAME):
        yield game, seats, rng
        if game.outcome():
            return
        waited_for = game.wait().seats
        seat = rng.choice(waited_for if waited_for and rng.random() < 0.85 else seats)
        if waited_for and rng.random() < 0.05:
            game.time_out(rng)
        elif moves := game.view(seat).legal_moves():
            verb = rng.choice(sorted({move.verb for move in moves}))
            game.push(seat, rng.choice([move for move in moves if move.verb == verb]), rng)
    raise AssertionError(f"seed {seed} does not end")


def all_cards_are_there(name, game):
    if name == "party":
        held = [card for card in (*game.spots, game.held) if card is not None]
        return sorted(held + game.deck + game.pile + game.sky) == list(range(57))
    found = Counter(game.pile + game.troubles)
    for hand in game.hands:
        found.update(dict(enumerate(hand)))
    for teapot, pot in enumerate(game.teapots):
        found.update(cards.component(teapot, step + 1) for step in range(pot.step))
    return +found == Counter(cards.pack(quick=game.options.quick))


@pytest.mark.parametrize(
    ("name", "seeds"), [("party", range(1000)), ("party", range(1000, 2000)), ("race", range(200))]
)
def test_every_game_ends_with_no_card_lost_or_doubled_and_saves_whole_at_every_point(name, seeds):
    endings = Counter()
    for seed in seeds:
        for game, _, _ in random_game(name, seed):
            assert all_cards_are_there(name, game), seed
            assert PRESENTERS[name].load(encode(game)) == game, seed
        endings[game.outcome().ended_by] += 1
    assert set(endings) >= ({"fireworks"} if name == "party" else {"out", "claimed"})


@pytest.mark.parametrize("name", PRESENTERS)
def test_every_move_offered_is_accepted_and_every_other_refused_without_a_trace(name):
    for seed in range(20):
        ever_offered = []
        for game, seats, rng in random_game(name, seed):
            seat, saved = rng.choice(seats), encode(game)
            legal = game.view(seat).legal_moves()
            ever_offered = (ever_offered + rng.sample(legal, min(len(legal), 3)))[-40:]
            for move in ever_offered[-2:] + rng.sample(ever_offered, min(len(ever_offered), 2)):
                garbled = Move(
                    move.verb,
                    tuple(n + rng.choice((0, 0, 1, 99)) for n in move.args[: rng.randint(0, 6)]),
                )
                for each in (move, garbled):
                    copy = PRESENTERS[name].load(saved)
                    if each in legal:
                        copy.push(seat, each, Random(0))
                        assert copy != game
                    else:
                        with pytest.raises(Refusal):
                            copy.push(seat, each, Random(0))
                        assert copy == game


def seating(seats):
    return Seating(7, [Seat(n, f"p{n}", "Same Name") for n in seats], 0.0)


def reachable(presenter, view, seats, aim=()):
    """Every move that a panel's controls lead to, by way of any second step."""
    lines, rows = presenter.panel(view, seating(seats), None, aim)
    panel = say(*lines, rows=rows)
    assert len(panel.rows) <= 5
    moves = set()
    for control in (each for each in panel.controls() if each.label != "More"):
        texts = [value for _, value in getattr(control, "choices", ())] or [
            control.action.split(":")[-1]
        ]
        assert len(texts) <= 25
        for move in map(Move.parse, texts):
            if move.verb == AIM and not aim:
                moves |= reachable(presenter, view, seats, move.args)
            elif move.verb not in (AIM, CARDS.verb):
                moves.add(move)
    return moves


@pytest.mark.parametrize("name", PRESENTERS)
def test_a_panel_offers_exactly_the_legal_moves(name):
    for seed in range(20):
        for game, seats, rng in random_game(name, seed):
            view = game.view(rng.choice(seats))
            if not game.outcome():
                assert reachable(PRESENTERS[name], view, seats) == set(view.legal_moves()), seed


def test_even_a_hand_with_every_run_reaches_every_shorter_run():
    game, seats, rng = next(random_game("race", 0))
    game.time_out(rng)
    game.hands[0] = [2] * cards.KINDS
    assert reachable(PRESENTERS["race"], game.view(0), seats) == set(game.view(0).legal_moves())


def with_the_unseen_cards_changed(name, game, seat, rng):
    if name == "party":
        return with_unseen_gifts_changed(game, seat, rng)
    other = PRESENTERS[name].load(encode(game))
    hidden = [each for each in range(len(game.hands)) if each != seat or game.phase == "ready"]
    other.pile += [
        kind for each in hidden for kind, held in enumerate(game.hands[each]) for _ in range(held)
    ]
    rng.shuffle(other.pile)
    for each in hidden:
        dealt = [other.pile.pop() for _ in range(sum(game.hands[each]))]
        other.hands[each], other.drew[each] = (
            [dealt.count(kind) for kind in range(cards.KINDS)],
            dealt[:1],
        )
    return other


def all_that_is_shown(name, game, seat, seats):
    presenter, room = PRESENTERS[name], game.view(None)
    shown = [presenter.board(room, seating(seats))]
    if seat is not None:
        shown.append(presenter.panel(game.view(seat), seating(seats), None, ()))
        shown.append((presenter.details(game.view(seat), seating(seats)), []))
        shown.append(
            (
                [
                    *presenter.openings(game.view(seat)),
                    str(presenter.has_a_chance(game.view(seat))),
                ],
                [],
            )
        )
    house = None if seat is None else presenter.house_move(game.view(seat, house=True), Random(0))
    return (
        [say(*lines, rows=rows) for lines, rows in shown],
        presenter.notice(room, seating(seats)),
        house,
    )


@pytest.mark.parametrize("name", PRESENTERS)
def test_cards_that_a_player_has_not_seen_make_no_difference_to_their_messages(name):
    changed = 0
    for seed in range(20):
        for game, seats, rng in random_game(name, seed):
            if not game.outcome():
                seat = rng.choice([*seats, None])
                other = with_the_unseen_cards_changed(name, game, seat, rng)
                changed += other != game
                assert all_that_is_shown(name, game, seat, seats) == all_that_is_shown(
                    name, other, seat, seats
                )
    assert changed > 1000
