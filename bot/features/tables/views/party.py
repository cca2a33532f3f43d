"""Queen's Tea Party at the table."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from bot.chat.message import Bold, Button, Control, Message, Text, say
from bot.features.tables.actions import DAILY, LEARN, PARTY
from bot.features.tables.decks import standard_deck
from bot.features.tables.views import party_controls as controls
from bot.features.tables.views import party_glance as glance
from bot.features.tables.views import party_hints as hints
from bot.features.tables.views import party_words as words
from bot.features.tables.views import pictures
from bot.features.tables.views.presenter import (
    CARDS,
    LEARN_FLAG,
    GameOption,
    GamePresenter,
    Notice,
    Panel,
    Seating,
    house_option,
)
from bot.framework import options as typed
from bot.language import _
from bot.language.formats import duration, listed
from games.queens_party import house
from games.queens_party import view as party
from games.queens_party.game import SEATS, Party
from games.queens_party.outlook import Outlook
from games.queens_party.view import View
from games.refusal import TooLate
from games.table import Move

if TYPE_CHECKING:
    from bot.framework.context import ProcessSettings
    from storage.tables import Options

TIMER_RANGE = (10, 86400)
# On a shared message: "match the card that I know has this number".
_KNOWN_MATCH = "known"
# On a board that release 2 posted: "draw, if it is my turn".
_TAKE = Move("take")
# With turns this long, nobody is watching the table.
_SLOW = 300
# Someone who is playing alone is reminded of a turn after this long.
_ALONE = 600


class PartyPresenter(GamePresenter[View]):
    name = PARTY
    has_a_first_word = True
    title = "Queen's Tea Party"
    pitch = _("five minutes of memory and nerve, for 2 to 6 players.")
    seats = SEATS
    rules = Party
    steps = (
        ("back back chocolate:2:7", _("You have four hidden gifts. The best four win.")),
        ("fairycake:1 macaron", _("Draw a card. Keep it, or discard it for its effect.")),
        ("dandelion dandelion", _("Know a card with the top discard's number? Match it away.")),
        ("firework firework firework", _("The third Firework ends the party.")),
    )
    lesson = LEARN.button(_("Learn by playing"), 0)
    alone = (
        (LEARN_FLAG, lesson),
        (
            typed.flag("daily", _("With daily, it is today's private game."), "today"),
            DAILY.button(_("Today's party")),
        ),
    )
    house_for_one = 3
    misses_allowed = 2
    takes_turns = True
    options = (
        GameOption(
            typed.duration(
                "timer",
                _("The timer for a turn is 10s to 1d."),
                *TIMER_RANGE,
                ("30s", "1m", "1h", "1d"),
            ),
            30,
            {n: _("Turn timer: {time}", time=duration(n)) for n in (15, 30, 60, 300, 3600, 86400)},
            lambda seconds: _("Turns of {time}.", time=duration(seconds)),
        ),
        GameOption(
            typed.flag(
                "memory", _("With memory, a card you look at shows only until your next move.")
            ),
            False,
            {True: _("Memory mode: on"), False: _("Memory mode: off")},
            lambda on: _("Memory mode: a look lasts until your next move.") if on else None,
        ),
        GameOption(
            typed.flag(
                "rose", _("With rose, Rose wine counts Rose wines, not Dandelion."), "rose wine"
            ),
            False,
            {True: _("Rose wine counts Rose wines"), False: _("Rose wine counts Dandelion wines")},
            lambda on: _("Rose wine counts Rose wines.") if on else None,
        ),
        house_option(SEATS),
    )
    house_move = staticmethod(house.choose)
    picture = staticmethod(pictures.collections)
    reveal = staticmethod(words.reveal)

    def lobby_time(self, options: Options) -> int:
        """Gives a slow game a slow lobby."""
        return max(super().lobby_time(options), int(options["timer"]))

    def how_to_play(self, options: Options) -> Message:
        return words.how_to_play(rose_counts_rose=bool(options["rose"]))

    def set_up(self, seats: int, options: Options, host: ProcessSettings) -> Party:
        chosen = party.Options(
            int(options["timer"]), bool(options["memory"]), bool(options["rose"])
        )
        return Party.set_up(seats, host.deck or standard_deck(), chosen, host.rng)

    def house_pause(self, move: Move, options: Options, rng: Random) -> float:
        pause = house.pause(move, rng)
        if move.verb == "match":
            # Slow games, and games of memory, need longer to spot a match.
            return pause * max(1 + bool(options["memory"]), int(options["timer"]) / 30)
        return pause * min(1, int(options["timer"]) / 15)

    def openings(self, view: View) -> list[str]:
        mine = view.seat == view.on_turn and view.phase != "look"
        sure = [f"match {move.args[1]} {move.args[2]}" for move in Outlook(view).helpful_matches]
        # A card that a rival takes changes its stamp.
        changed = [f"card {s.at} {s.stamp}" for s in view.collection(view.seat or 0) if s.stamp]
        return [*sure, *changed, *[f"turn {view.turn}"] * mine]

    def has_a_chance(self, view: View) -> bool:
        return bool(Outlook(view).helpful_matches)

    def details(self, view: View, seating: Seating) -> list[Text]:
        return [
            _("*Your cards*"),
            *words.own_cards(view),
            _("*The table*"),
            *words.table(view, seating),
            _("A card's “no.” is for matching, and is not points."),
            hints.how_it_is_reckoned(Outlook(view)),
        ]

    def formality(self, view: View) -> Move | None:
        idle = view.seat == view.on_turn and view.would_show_nothing(view.effect)
        return Move("pass", (view.turn,)) if idle else None

    def meant(self, view: View, move: Move) -> Move:
        if move == _TAKE:
            return Move("draw", (view.turn,))
        if move.verb != _KNOWN_MATCH:
            return move
        if view.top is None or (view.top.number,) != move.args:
            raise TooLate("Too late: the top discard has changed. It costs you nothing.")
        if not view.matches():
            # The game says why not.
            return Move("match", move.args)
        if helpful := (outlook := Outlook(view)).helpful_matches:
            return helpful[0]
        if outlook.sure_matches:
            raise TooLate("That match would gain you nothing. To play it anyway, use its button.")
        raise TooLate(
            "No card that you know is a no. {n}. To guess, use the menu.", n=view.top.number
        )

    def board(self, view: View, seating: Seating) -> Panel:
        if view.phase == "look":
            called = listed(
                seating.who(s, ping=True) for s in range(len(view.skips)) if seating.is_person(s)
            )
            text = _(
                "{names}: you each have four cards, A to D. Choose two to look at.", names=called
            )
            pairs = [
                controls.button(Move("peek", (at, at + 1)), view, seating, primary=not at)
                for at in (0, 2)
            ]
            return Panel([("🫖 ", text), _whose_turn(view, seating)], [[*pairs]])
        return Panel(
            [
                ("🫖 ", Bold(self.title)),
                _whose_turn(view, seating),
                _("Playing: {names}", names=listed(map(seating.billing, range(len(view.skips))))),
                *glance.piles(view),
                *words.latest(view, seating, 2),
            ],
            [[_match_button(view, seating)]],
        )

    def notice(self, view: View, seating: Seating) -> Notice | None:
        seconds = view.options.turn_seconds
        if view.phase == "look" or not seating.is_person(view.on_turn):
            return None
        name = seating.who(view.on_turn, ping=True)
        text = _("{name}, your turn. The game will wait a week for you.", name=name)
        if seating.is_timed:
            text = _("{name}, your turn. It ends {when}.", name=name, when=seating.until)
        after = _ALONE if not seating.is_timed else 0 if seconds >= _SLOW else seconds / 2
        draw = seating.button(_("Draw"), Move("draw", (view.turn,)), primary=True)
        return Notice(
            f"turn {view.turn}",
            say(text, rows=[[draw, seating.my_cards()]]),
            after=after,
        )

    def panel(self, view: View, seating: Seating, note: Text, aim: tuple[int, ...]) -> Panel:
        outlook = Outlook(view)
        exchanges = [
            m
            for m in view.legal_moves()
            if m.verb in ("match", "swap") and len(m.args) == 5 and m.args[:3] == aim
        ]
        # Release 2's “What's what” was an aim of one number, which now just shows the panel.
        if aim[1:] and not exchanges:
            note = _("⚠️ Too late: that card or the discard has changed. Choose again.")
        if exchanges:
            target = words.label(view.spots[aim[1]], view, seating)
            prompt: Text = (
                _("*Match {card}. Which of yours do they get?*", card=target)
                if exchanges[0].verb == "match"
                else _("*Swap {card}. Which of yours do they get?*", card=target)
            )
            rows: list[list[Control | None]] = [
                controls.gifts(outlook, seating, exchanges),
                [seating.button(_("Back"), CARDS)],
            ]
            sure = exchanges[0].verb == "swap" or exchanges[0] in view.matches(sure=True)
            best = max(exchanges, key=outlook.gain)
            advice = [hints.what_it_gains(outlook, best, seating)] * sure
        else:
            prompt = None if view.held else _prompt(outlook, seating)
            rows, advice = controls.for_a_panel(outlook, seating), hints.hints(outlook, seating)
        return Panel(glance.turn(view, seating, [note, prompt], advice), rows)


def _whose_turn(view: View, seating: Seating) -> Text:
    if not seating.is_timed:
        name = seating.who(view.on_turn)
        return None if view.phase == "look" else _("It's {name}'s turn.", name=name)
    if view.phase == "look":
        waiting = listed(map(seating.who, view.to_look))
        return _(
            "*The opening look* ends {when}. Waiting for {names}.",
            when=seating.until,
            names=waiting,
        )
    return _(
        "It's {name}'s turn. It ends {when}.", name=seating.who(view.on_turn), when=seating.until
    )


def _match_button(view: View, seating: Seating) -> Button | None:
    number = view.top.number if view.top else None
    return seating.button(_("Match"), Move(_KNOWN_MATCH, (number,))) if number else None


def _prompt(outlook: Outlook, seating: Seating) -> Text:
    view = outlook.view
    if view.phase == "look" and view.seat in view.to_look:
        return _("*Choose two of your cards to look at.*")
    if view.top and outlook.helpful_matches and view.seat != view.on_turn:
        return _("*You may match,* which throws away a no. {n}.", n=view.top.number)
    if view.phase == "look" or view.seat != view.on_turn:
        return _whose_turn(view, seating)
    if view.phase == "draw" and view.top and outlook.helpful_matches:
        return _(
            "*Your turn.* Draw, or first match, which throws away a no. {n}.", n=view.top.number
        )
    if view.phase == "draw" and not seating.is_timed:
        return _("*Your turn: draw a card.*")
    if view.phase == "draw":
        return _("*Your turn: draw a card.* It ends {when}.", when=seating.until)
    if view.looked_at and view.effect == "look-two":
        return _("*You may look at one more.*")
    if view.looked_at:
        return _("*You may swap for that card.*")
    return _("*You may {effect}.*", effect=words.EFFECTS[view.effect])
