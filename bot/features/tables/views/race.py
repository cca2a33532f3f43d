"""IT'S TEA TIME at the table.

A panel always has the same lines and the same controls in the same order, so that a fast thumb
finds each button where it left it.
"""

from random import Random

import msgspec

from bot.chat.message import MENU_CHOICES, Bold, Control, Message, Text, say
from bot.chat.wording import count, joined
from bot.framework.context import Host
from bot.tables import race_words as words
from bot.tables.kit import AIM, CARDS, Kit, Notice, Panel, Seating
from games.table import READY, Move
from games.tea_time import house
from games.tea_time import view as race
from games.tea_time.cards import POOPERS, SALVAGES, TEAPOTS
from games.tea_time.game import SEATS, Race
from games.tea_time.view import View
from storage.tables import Options

MOST_ROUNDS = 5
SHOUT = "IT'S TEA TIME!"
_TEAPOTS_IN_A_ROW = 4
_DECODER = msgspec.json.Decoder(Race)


class RaceKit(Kit[View]):
    title = "IT'S TEA TIME"
    pitch = "a race without turns, for 2 to 4."
    seats = SEATS
    misses_allowed = 1
    option_choices = (
        ("Quick game: 3 teapots", "quick", True),
        ("Full game: 8 teapots", "quick", False),
        *((count(n, "round"), "rounds", n) for n in range(1, MOST_ROUNDS + 1)),
        *((f"House players: {speed}", "speed", speed) for speed in house.SPEEDS),
    )

    def describe(self, options: Options) -> str:
        size = "The quick game" if options["quick"] else "The full game"
        rounds = count(int(options["rounds"]), "round")
        return f"{size}. {rounds}. House players are {options['speed']}."

    def how_to_play(self, options: Options) -> Message:
        return words.HOW_TO_PLAY

    def set_up(self, seats: int, options: Options, host: Host) -> Race:
        return Race.set_up(
            seats, race.Options(bool(options["quick"]), int(options["rounds"])), host.rng
        )

    def load(self, state: str) -> Race:
        return _DECODER.decode(state)

    def house_move(self, view: View, rng: Random) -> Move | None:
        return house.choose(view, rng)

    def house_pause(self, move: Move, options: Options, rng: Random) -> float:
        return house.pause(move, str(options["speed"]), rng)

    def board(self, view: View, seating: Seating) -> Panel:
        rounds = f", round {view.round} of {view.options.rounds}" if view.options.rounds > 1 else ""
        return Panel(
            [
                ("🫖 ", Bold(self.title), rounds, f". Draw pile: {view.pile}"),
                *(words.teapot(view, seating, teapot) for teapot in range(len(view.teapots))),
                *(words.standing(view, seating, seat) for seat in range(len(view.hand_sizes))),
                _waiting(view, seating) if view.phase == "ready" else None,
            ],
            [],
        )

    def notice(self, view: View, seating: Seating) -> Notice:
        if view.phase == "race":
            go = say(Bold("Go!"), rows=[[seating.button("My cards", CARDS, primary=True)]])
            return Notice(f"race {view.round}", go, deals=True)
        seats = range(len(view.hand_sizes))
        called = joined(seating.who(seat, ping=True) for seat in seats if seating.is_person(seat))
        last = words.tally(view, seating, len(view.tallies) - 1) if view.tallies else []
        text = (called, ": everyone shouts, and then it's all go.")
        return Notice(f"ready {view.round}", say(*last, text, rows=[[_shout(view, seating)]]))

    def panel(self, view: View, seating: Seating, note: Text, aim: tuple[int, ...]) -> Panel:
        refresh = seating.button("Refresh", CARDS)
        if view.phase == "ready":
            last = words.tally(view, seating, len(view.tallies) - 1) if view.tallies else []
            shout = _shout(view, seating) if view.legal_moves() else None
            return Panel([note, *last, _waiting(view, seating)], [[shout, refresh]])

        teapots = range(len(view.teapots))
        moves = [view.moves_on(teapot) for teapot in teapots]
        buttons = [_teapot_button(seating, teapot, moves[teapot]) for teapot in teapots]
        draws: list[Control | None] = [
            seating.button(label, Move(verb, (view.round,)))
            if view.pile
            else seating.blank(label, len(TEAPOTS) + n)
            for n, (label, verb) in enumerate(
                (("Draw until playable", "dig"), ("Draw one", "draw"))
            )
        ]
        poopers = [
            (f"{POOPERS[move.args[2]]} on {TEAPOTS[teapot]}", move)
            for teapot in teapots
            for move in moves[teapot]
            if move.verb == "pooper"
        ]
        return Panel(
            [
                note or words.drew(view),
                *(words.teapot_and_hand(view, seating, teapot) for teapot in teapots),
                words.troubles(view),
                words.hand_sizes(view, seating),
            ],
            [
                *(
                    buttons[n : n + _TEAPOTS_IN_A_ROW]
                    for n in range(0, len(buttons), _TEAPOTS_IN_A_ROW)
                ),
                [*draws, refresh],
                [seating.menu("Pooper", 0, poopers)],
                [seating.menu("Shorter run", 1, _shorter_runs(moves, aim))],
            ],
        )

    def reveal(self, view: View, seating: Seating) -> list[Text]:
        lines = [
            text for round in range(len(view.tallies)) for text in words.tally(view, seating, round)
        ]
        if len(view.tallies) > 1:
            seats = range(len(view.hand_sizes))
            totals = (
                (seating.who(s), f" {sum(each.scores[s] for each in view.tallies)}") for s in seats
            )
            lines.append((Bold("The match: "), joined(totals, " · ")))
        return lines


def _shout(view: View, seating: Seating) -> Control:
    return seating.button(SHOUT, Move(READY, (view.round,)), primary=True)


def _waiting(view: View, seating: Seating) -> Text:
    waiting = joined(map(seating.who, view.to_shout))
    return (
        "Hands are shown when everyone has shouted, or ",
        seating.until,
        ". Waiting for ",
        waiting,
        ".",
    )


def _run_label(move: Move) -> str:
    _, teapot, first, last = move.args
    return f"{TEAPOTS[teapot]} {first}" + (f"–{last}" if last > first else "")


def _teapot_button(seating: Seating, teapot: int, moves: list[Move]) -> Control | None:
    """The one press that a teapot is waiting for: the whole run, or the Salvage."""
    if not (useful := [move for move in moves if move.verb != "pooper"]):
        return seating.blank(f"({TEAPOTS[teapot]})", teapot)
    move = useful[-1]
    label = (
        _run_label(move) if move.verb == "run" else f"{TEAPOTS[teapot]}: {SALVAGES[move.args[2]]}"
    )
    return seating.button(label, move, primary=True)


def _shorter_runs(moves: list[list[Move]], aim: tuple[int, ...]) -> list[tuple[str, Move]]:
    """When there are too many for one menu, the teapot is chosen first."""
    runs = [move for each in moves for move in [m for m in each if m.verb == "run"][:-1]]
    if len(runs) <= MENU_CHOICES:
        return [(_run_label(move), move) for move in runs]
    others = dict.fromkeys(move.args[1] for move in runs if move.args[1:2] != aim)
    chosen = [(_run_label(move), move) for move in runs if move.args[1:2] == aim]
    return chosen + [(f"{TEAPOTS[teapot]}…", Move(AIM, (teapot,))) for teapot in others]
