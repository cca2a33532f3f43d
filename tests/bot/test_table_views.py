"""How a turn and a race's board read, over many seeded games."""

import re
from collections import Counter
from math import inf
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bot.chat.message import plain, say
from bot.features.tables.decks import standard_deck
from bot.features.tables.games import PRESENTERS
from bot.features.tables.views.presenter import Seating
from bot.language.catalogues import LANGUAGES
from bot.language.translating import translated
from bot.language.wording import HOUSE, HOUSE_NAMES
from games import house_seats
from games.queens_party import house, lesson
from games.queens_party.game import Party
from games.queens_party.outlook import WORTHWHILE, Outlook
from games.queens_party.view import Options
from games.table import Move
from games.tea_time.game import Race
from games.tea_time.view import Options as RaceOptions
from storage.tables import Seat
from tests.games.parties import party, shown, turn
from tests.scenarios.test_quiet_channel import words_in

PARTY = PRESENTERS["party"]


def seating(n):
    house = [Seat(at, HOUSE + name, name) for at, name in enumerate(HOUSE_NAMES[: n - 1], 1)]
    return Seating(1, [Seat(0, "ann", "Ann"), *house], inf)


def panel(game, seats):
    lines, rows = PARTY.panel(game.view(0), seating(seats), None, ())
    return say(*lines, rows=rows)


def rows_of(message):
    return [plain(each, "Christopher") for each in message.all_lines()]


def turns(seats, games):
    """Yields the game whenever seat 0 has drawn."""
    for seed in range(games):
        game = Party.set_up(seats, standard_deck(), Options(), rng := Random(seed))
        while not game.outcome():
            if game.phase == "decide" and game.on_turn == 0:
                yield game
            moves = (
                (seat, house.choose(game.view(seat), rng))
                for seat in rng.sample(range(seats), seats)
            )
            game.push(*next(each for each in moves if each[1]), rng)


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_a_turn_is_70_words_and_16_rows_and_tells_of_every_rival(seats):
    for game in turns(seats, 25):
        view, rows = game.view(0), rows_of(panel(game, seats))
        text = "\n".join(rows)
        assert words_in(text) <= 70 and len(rows) <= 16, text
        assert re.findall(r"(?m)^([A-D]) ", text) == list("ABCD")
        told = re.findall(rf"({'|'.join(HOUSE_NAMES)}) [a-z]", text.replace("with ", "with_"))
        happened = (HOUSE_NAMES[each.seat - 1] for each in view.news() if each.seat)
        assert all(name in happened for name in told), "out of order"
        for seat in {each.seat for each in view.news()} - {0}:
            assert f"{HOUSE_NAMES[seat - 1]} " in text
        if view.top:
            assert re.search(rf"On the pile: .*no\.\s{view.top.number}\b", text)
            assert f"Dandelions discarded: {view.wines.dandelion}." in text


def test_a_turn_reads_as_plain_words():
    turn = panel(lesson.after(2, standard_deck()), 3)
    assert rows_of(turn) == [
        "You drew Artisan Chocolate: 7 points (no.\xa07)",
        "",
        "A 🍪 Macaron: 4 points (no.\xa04)",
        "B 🌼 Dandelion wine: 0 points, rising (no.\xa08)",
        "C not seen",
        "D not seen",
        "",
        "Replacing C gains about 3 points.",
        "Discarding lets you shed a card.",
        "",
        "The pile is empty.",
        "Fireworks: 0 of 3",
    ]
    assert [each.label for each in turn.controls() if each.primary] == ["Replace C"]


def test_one_button_is_highlighted_and_it_is_never_a_move_that_loses_needlessly():
    verbs = Counter()
    for seed in range(40):
        game = Party.set_up(4, standard_deck(), Options(), rng := Random(seed))
        while not game.outcome():
            outlook, shown = Outlook(game.view(0)), panel(game, 4)
            lit = [each for each in shown.controls() if getattr(each, "primary", False)]
            if game.on_turn == 0 and game.phase != "look":
                (move,) = (Move.parse(each.action.split(":")[-1]) for each in lit)
                gains = [outlook.gain(each) for each in outlook.view.legal_moves()]
                assert outlook.gain(move) > max(gains) - WORTHWHILE
                verbs[move.verb] += 1
            elif game.phase != "look":
                assert bool(lit) == any(outlook.gain(m) >= 0.5 for m in outlook.view.matches())
            game.push(*house_seats.next_move(game, rng.sample(range(4), 4), house.choose, rng), rng)
    assert set(verbs) >= {"draw", "replace", "discard", "look", "swap", "pass", "match"}


def test_a_rivals_card_that_has_just_been_looked_at_is_always_shown():
    looks = 0
    for game in turns(6, 12):
        if game.face(game.held).effect == "look-other":
            game, rng = PARTY.load(msgspec.json.encode(game)), Random(0)
            for verb in ("discard", "look"):
                game.push(
                    0, move := [m for m in game.view(0).legal_moves() if m.verb == verb][-1], rng
                )
            seat, space = divmod(move.args[1], 4)
            looks += 1
            assert f"{HOUSE_NAMES[seat - 1]}'s {'ABCD'[space]}: " in "".join(
                rows_of(panel(game, 6))
            )
    assert looks


def test_a_races_board_is_at_most_40_wide_in_every_language():
    race, seats, widths = PRESENTERS["race"], seating(4), set()
    seats.seats[0].away = True
    for seed in range(3):
        game = Race.set_up(4, RaceOptions(rounds=2, cunning=bool(seed)), rng := Random(seed))
        while not game.outcome():
            view = game.view(None)
            # Few seeded races come close to anyone going out.
            view = replace(view, hand_sizes=(seed, *view.hand_sizes[1:]))
            board = say(*race.board(view, seats).lines)
            for language in LANGUAGES if rng.random() < 0.1 else ():
                widths |= {(len(row), row) for row in rows_of(translated(board, language))}
            moves = ((at, race.house_move(game.view(at), rng)) for at in rng.sample(range(4), 4))
            if found := next((each for each in moves if each[1]), None):
                game.push(*found, rng)
            else:
                game.time_out(rng)
    assert max(widths)[0] <= 40 and {row[0] for _, row in widths} > set("⛔✅🏃🏠")


@pytest.mark.parametrize(("lit", "warning"), [(0, "costs a turn"), (2, "ends the game")])
def test_a_hint_that_lights_a_hidden_firework_says_so(lit, warning):
    game = shown(party(7, hands=("F 5 5 5", "F F 1 1")), 0, 2, 3)
    game.lit = set(game.spots[4 : 4 + lit])
    turn(game)
    assert f"Replacing A gains about 5 points. That {warning}." in rows_of(panel(game, 2))
