"""IT'S TEA TIME at the table.

A panel always has the same lines and the same controls in the same order, so that a fast thumb
finds each button where it left it.
"""

from __future__ import annotations

from itertools import chain
from random import Random
from typing import TYPE_CHECKING

from bot.chat.message import MENU_CHOICES, Bold, Button, Control, Message, Text, say
from bot.features.tables.actions import LEARN_RACE
from bot.features.tables.views import pictures
from bot.features.tables.views import race_words as words
from bot.features.tables.views.presenter import (
    AIM,
    CARDS,
    CARRY_ON,
    LEARN_FLAG,
    GameOption,
    GamePresenter,
    Notice,
    Panel,
    Seating,
    house_option,
)
from bot.features.tables.views.race_words import TEAPOTS
from bot.framework import options as typed
from bot.language import _, ngettext
from bot.language.formats import listed, one_of, run_on
from bot.language.wording import joined
from games.table import READY, Move
from games.tea_time import house
from games.tea_time import view as race
from games.tea_time.cards import salvage
from games.tea_time.game import SEATS, Race
from games.tea_time.view import View

if TYPE_CHECKING:
    from bot.framework.context import ProcessSettings
    from storage.tables import Options

MOST_ROUNDS = 5
SHOUT = "IT'S TEA TIME!"
_SPEEDS = {"gentle": _("gentle"), "steady": _("steady"), "brisk": _("brisk")}
_TEAPOTS_IN_A_ROW = 4


class RacePresenter(GamePresenter[View]):
    name = "race"
    has_a_first_word = True
    title = "IT'S TEA TIME"
    pitch = _("a card race without turns, for 2 to 4 players.")
    seats = SEATS
    rules = Race
    steps = (
        (
            "teapot:0:1 teapot:0:2 teapot:0:3",
            _("No turns! Play each teapot's cards in order, 1 to 8."),
        ),
        ("teapot:6:8", _("Play the 8 to claim the teapot, for 50 points.")),
        ("teapot:3:!", _("A Pooper halts a teapot until someone plays its Salvage.")),
        ("back back back", _("Go out first, and the cards left in other hands score for you.")),
    )
    lesson = LEARN_RACE.button(_("Learn the race"), 0)
    alone = ((LEARN_FLAG, lesson),)
    misses_allowed = 1
    options = (
        GameOption(
            typed.flag("quick", _("The quick game has three teapots, not eight.")),
            False,
            {True: _("Quick game: 3 teapots"), False: _("Full game: 8 teapots")},
            lambda quick: (
                _("The quick game.")
                if quick
                else _("The full game. New to it? Try the quick game, in Options.")
            ),
        ),
        GameOption(
            typed.number(
                "rounds", _("A match is 1 to 5 rounds, like: rounds 3."), 1, MOST_ROUNDS, bare=False
            ),
            1,
            {n: ngettext("{n} round", "{n} rounds", n) for n in range(1, MOST_ROUNDS + 1)},
            lambda n: ngettext("{n} round.", "{n} rounds.", n),
        ),
        house_option(SEATS),
        GameOption(
            typed.choice(
                "speed",
                _("House players are gentle, steady or brisk."),
                list(house.SPEEDS),
                {
                    "slow": "gentle",
                    "easy": "gentle",
                    "normal": "steady",
                    "fast": "brisk",
                    "hard": "brisk",
                },
            ),
            "steady",
            {name: _("House players: {speed}", speed=word) for name, word in _SPEEDS.items()},
            # Translators: {speed} also fills "House players: {speed}".
            lambda name: _("The bots' pace is {speed}.", speed=_SPEEDS[name]),
        ),
        GameOption(
            typed.flag(
                "cunning",
                _("Cunning house players hold runs back, and block a hoarder."),
                "sly",
                "expert",
            ),
            False,
            {True: _("House players: cunning"), False: _("House players: simple")},
            lambda on: _("They are cunning, too.") if on else None,
        ),
    )
    house_move = staticmethod(house.choose)
    picture = staticmethod(pictures.teapots)

    def how_to_play(self, options: Options) -> Message:
        return words.HOW_TO_PLAY

    def set_up(self, seats: int, options: Options, host: ProcessSettings) -> Race:
        return Race.set_up(
            seats,
            race.Options(
                bool(options["quick"]), int(options["rounds"]), bool(options.get("cunning"))
            ),
            host.rng,
        )

    def house_pause(self, move: Move, options: Options, rng: Random) -> float:
        return house.pause(move, str(options["speed"]), rng)

    def board(self, view: View, seating: Seating) -> Panel:
        of = view.options.rounds
        rounds = _(", round {n} of {all}", n=view.round, all=of) if of > 1 else None
        return Panel(
            [
                ("🫖 ", Bold(self.title), rounds),
                words.AIM_OF_IT,
                *(words.teapot(view, teapot) for teapot in range(len(view.teapots))),
                *chain(*(words.standing(view, seating, s) for s in range(len(view.hand_sizes)))),
                _("Draw pile: {n}", n=view.pile),
                _("⏸️ Paused, until you press") if seating.paused else None,
            ],
            [],
        )

    def notice(self, view: View, seating: Seating) -> Notice:
        if view.phase == "race":
            go = say(_("*Go!*"), rows=[[seating.my_cards(primary=True)]])
            return Notice(f"race {view.round}", go, deals=True)
        seats = range(len(view.hand_sizes))
        called = listed(seating.who(seat, ping=True) for seat in seats if seating.is_person(seat))
        last = words.tally(view, seating, len(view.tallies) - 1) if view.tallies else []
        text = _("{names}: everyone shouts, and then it's all go.", names=called)
        latest = (
            _("It starts {when} at the latest.", when=seating.until) if seating.is_timed else None
        )
        lines = [*last, text, latest]
        return Notice(f"ready {view.round}", say(*lines, rows=[[_shout(view, seating)]]))

    def panel(self, view: View, seating: Seating, note: Text, aim: tuple[int, ...]) -> Panel:
        refresh = seating.button(_("Refresh"), CARDS)
        if view.phase == "ready":
            last = words.tally(view, seating, len(view.tallies) - 1) if view.tallies else []
            shout = _shout(view, seating) if view.legal_moves() else None
            return Panel([note, *last, _waiting(view, seating)], [[shout, refresh]])

        teapots = range(len(view.teapots))
        moves = [view.moves_on(teapot) for teapot in teapots]
        own = [_teapot_button(seating, teapot, view.next_on(teapot)) for teapot in teapots]
        buttons: list[Control | None] = [*own]
        playable = [each.label for each in own if each.primary]
        dig, draw = (Move(verb, (view.round,)) for verb in ("dig", "draw"))
        draws: list[Control | None] = [
            seating.button(words.label(move), move, primary=move is dig and not playable)
            if view.pile
            else seating.blank(words.label(move), len(TEAPOTS) + n)
            for n, move in enumerate((dig, draw))
        ]
        score = (
            seating.button(_("Score the round"), CARRY_ON, primary=not playable)
            if seating.held_up
            else None
        )
        poopers = [(words.label(m), m) for each in moves for m in each if m.verb == "pooper"]
        return Panel(
            [
                _lead(view, seating, playable),
                note or words.drew(view),
                *words.hand(view, seating),
                words.at_stake(view, seating),
            ],
            [
                *(
                    buttons[n : n + _TEAPOTS_IN_A_ROW]
                    for n in range(0, len(buttons), _TEAPOTS_IN_A_ROW)
                ),
                [*draws, refresh, score],
                [seating.menu(_("Pooper"), 0, poopers)],
                [seating.menu(_("Shorter run"), 1, _shorter_runs(moves, aim))],
            ],
        )

    def openings(self, view: View) -> list[str]:
        return [
            f"{view.round} {number} {pot.step} {pot.halted}"
            for number, pot in enumerate(view.teapots)
            # A run that has just been halted is news too.
            if view.run(number) or (pot.halted is not None and view.hand[salvage(pot.halted)])
        ]

    def reveal(self, view: View, seating: Seating) -> list[Text]:
        lines = [
            text for round in range(len(view.tallies)) for text in words.tally(view, seating, round)
        ]
        if len(view.tallies) > 1:
            seats = range(len(view.hand_sizes))
            totals = (
                (seating.who(s), f" {sum(each.scores[s] for each in view.tallies)}") for s in seats
            )
            lines.append(_("*The match:* {totals}", totals=joined(totals, " · ")))
        return lines


def _lead(view: View, seating: Seating, playable: list[str]) -> Text:
    if seating.paused:
        return _("⏸️ *The house is waiting for you.* Any press starts it again.")
    if seating.held_up:
        return _("*The house has stopped playing.* Play on, or score the round as it stands.")
    if playable:
        return _("*Play now:* {moves}", moves=one_of(playable[:2]))
    if view.pile:
        return _("*Nothing fits a teapot, so draw.*")
    return _("*Nothing fits, and the pile is empty.*")


def _shout(view: View, seating: Seating) -> Control:
    return seating.button(SHOUT, Move(READY, (view.round,)), primary=True)


def _waiting(view: View, seating: Seating) -> Text:
    if not seating.is_timed:
        return _("Hands are shown when everyone has shouted.")
    return _(
        "Hands are shown when everyone has shouted, or {when}. Waiting for {names}.",
        when=seating.until,
        names=listed(map(seating.who, view.to_shout)),
    )


def _teapot_button(seating: Seating, teapot: int, move: Move | None) -> Button:
    if move is None:
        return seating.blank(run_on("(", TEAPOTS[teapot], ")"), teapot)
    return seating.button(words.label(move), move, primary=True)


def _shorter_runs(moves: list[list[Move]], aim: tuple[int, ...]) -> list[tuple[str, Move]]:
    """When there are too many for one menu, the teapot is chosen first."""
    runs = [move for each in moves for move in [m for m in each if m.verb == "run"][:-1]]
    if len(runs) <= MENU_CHOICES:
        return [(words.label(move), move) for move in runs]
    others = dict.fromkeys(move.args[1] for move in runs if move.args[1:2] != aim)
    chosen = [(words.label(move), move) for move in runs if move.args[1:2] == aim]
    return chosen + [(run_on(TEAPOTS[teapot], "…"), Move(AIM, (teapot,))) for teapot in others]
