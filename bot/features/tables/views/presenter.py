"""The declaration of a table game. Everything that it shows comes from a player's view."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

import msgspec

from bot.chat.message import (
    Button,
    Control,
    Mention,
    Menu,
    Message,
    Phrase,
    Picture,
    Text,
    When,
    line,
)
from bot.features.tables.actions import CHOOSE, MORE, MOVE
from bot.framework import options
from bot.framework.options import Option
from bot.language import _
from bot.language.wording import is_person, joined, known_as, person_span, shorten, who
from games.table import Move, TableGame

if TYPE_CHECKING:
    from bot.framework.context import ProcessSettings
    from storage.tables import Options, Seat

View = TypeVar("View")
# Moves that only change what a panel shows.
CARDS = Move("cards")
AIM = "aim"
# A lone player lets their chance go, and the game goes on without it.
CARRY_ON = Move("onward")
LEARN_FLAG = options.flag("learn", _("With learn, it is a two-minute lesson."), "tutorial")


@dataclass(frozen=True)
class Seating:
    """Who is where, and how to name them and their controls."""

    table: int
    seats: Sequence[Seat]
    # Infinite in a game with no timer.
    deadline: float
    # Whether the house is waiting for its one person: to move, or to come back.
    held_up: bool = False
    paused: bool = False

    def short(self, seat: int, longest: int = 0) -> Text:
        player = self.seats[seat].player
        return Mention(player, longest=longest) if is_person(player) else person_span(player)

    def who(self, seat: int, *, ping: bool = False) -> Text:
        taken = self.seats[seat]
        return who(taken.player, ping=ping and not taken.away)

    def billing(self, seat: int) -> Text:
        if self.seats[seat].away:
            return _("{name} (house standing in)", name=self.who(seat))
        return self.who(seat)

    def name(self, seat: int) -> str:
        names = [known_as(each.player, shorten(each.name, 20)) for each in self.seats]
        twins = names.count(name := names[seat]) > 1
        return _("{name} (seat {n})", name=name, n=seat + 1) if twins else name

    def is_person(self, seat: int) -> bool:
        return is_present(self.seats[seat])

    @property
    def is_timed(self) -> bool:
        return self.deadline < inf

    @property
    def until(self) -> Text:
        return When(self.deadline, "soon")

    def button(self, label: str, move: Move, *, primary: bool = False) -> Button:
        return MOVE.button(label, self.table, str(move), primary=primary)

    def my_cards(self, *, primary: bool = False) -> Button:
        return self.button(_("My cards"), CARDS, primary=primary)

    def blank(self, label: str, place: int) -> Button:
        """Holds a control's place."""
        return Button(label, MOVE(self.table, f"{CARDS.verb}.{place}"), disabled=True)

    def menu(self, label: str, place: int, choices: Iterable[tuple[str, Move]]) -> Menu:
        listed = tuple((text, str(move)) for text, move in choices)
        nothing = ((_("Nothing just now"), str(CARDS)),)
        return Menu(label, CHOOSE.begun(self.table, place), listed or nothing, disabled=not listed)


def more_button(table: int) -> Button:
    return MORE.button(_("More"), table)


def is_present(seat: Seat) -> bool:
    return is_person(seat.player) and not seat.away


class Notice(NamedTuple):
    """A message that calls for a move. A new `cue` replaces it, so that people are notified."""

    cue: str
    message: Message
    # Whether everyone should be handed their panel at this moment.
    deals: bool = False
    # How many seconds into the wait it is posted.
    after: float = 0


class Panel(NamedTuple):
    lines: list[Text]
    rows: list[list[Control | None]]


class GameOption(NamedTuple):
    """An option of a game. The command, and the lobby's menu and description, follow from it."""

    typed: options.Option
    # None for one that is not kept with the table.
    default: bool | int | str | None = None
    labels: Mapping[Any, str] = {}
    describe: Callable[[Any], Text] = lambda value: None


def house_option(seats: range) -> GameOption:
    help = _("Seat 0 to {n} house players, like: house 2.", n=seats[-1] - 1)
    return GameOption(options.number("house", help, 0, seats[-1] - 1, bare=False))


class GamePresenter(ABC, Generic[View]):
    """Declares a table game. Its command, lobby, help, rules, switch and stats follow from it."""

    name: ClassVar[str]
    # Discord allows /tea only 25 first words, so its command is `club NAME` unless it has one.
    has_a_first_word: ClassVar[bool] = False
    title: ClassVar[str]
    pitch: ClassVar[str]
    seats: ClassVar[range]
    # The struct that is its game, and so its snapshot.
    rules: type[TableGame[View]]
    options: ClassVar[Sequence[GameOption]] = ()
    # How to play, for a picture: some cards, and a sentence about them.
    steps: ClassVar[Sequence[tuple[str, str]]]
    # Offered in the lobby, and under the rules.
    lesson: ClassVar[Button | None] = None
    # Ways to play alone: a flag of its command, and the button that the flag stands for.
    alone: ClassVar[Sequence[tuple[Option, Button]]] = ()
    # How many house players are offered to someone who is alone in a lobby.
    house_for_one: ClassVar[int] = 1
    # How many turns running a person may miss before a house player stands in.
    misses_allowed: ClassVar[int]
    # Whether the house plays at once for a table of one person.
    takes_turns: ClassVar[bool] = False

    @property
    def command(self) -> str:
        return self.name if self.has_a_first_word else f"club {self.name}"

    @property
    def help(self) -> str:
        return _("{title}: {pitch}", title=self.title, pitch=self.pitch)

    @property
    def defaults(self) -> Options:
        return {each.typed.name: each.default for each in self.options if each.default is not None}

    @property
    def option_choices(self) -> Sequence[tuple[str, str, bool | int | str]]:
        """Lists the lobby's menu: a label, an option and its value."""
        return [
            (label, each.typed.name, value)
            for each in self.options
            for value, label in each.labels.items()
        ]

    def describe(self, options: Options) -> str:
        said = (each.describe(options.get(each.typed.name, each.default)) for each in self.options)
        return Phrase(line(joined(filter(None, said), " ")))

    def lobby_time(self, options: Options) -> int:
        return 600

    def load(self, state: str) -> TableGame[View]:
        return msgspec.json.decode(state, type=self.rules)

    @abstractmethod
    def how_to_play(self, options: Options) -> Message: ...

    @abstractmethod
    def set_up(self, seats: int, options: Options, host: ProcessSettings) -> TableGame[View]: ...

    @abstractmethod
    def house_move(self, view: View, rng: Random) -> Move | None: ...

    @abstractmethod
    def house_pause(self, move: Move, options: Options, rng: Random) -> float: ...

    @abstractmethod
    def board(self, view: View, seating: Seating) -> Panel:
        """Draws the shared message, which has room for two buttons beside “My cards”."""

    @abstractmethod
    def notice(self, view: View, seating: Seating) -> Notice | None: ...

    @abstractmethod
    def panel(self, view: View, seating: Seating, note: Text, aim: tuple[int, ...]) -> Panel:
        """Draws the private view. `aim` is the first half of a move that takes two presses."""

    @abstractmethod
    def reveal(self, view: View, seating: Seating) -> list[Text]:
        """Tells how each score was reached."""

    def picture(self, view: View, seating: Seating) -> Picture | None:
        """Describes the picture of a game that is over."""
        return None

    def openings(self, view: View) -> list[str]:
        """Lists what the player could do now. Their view refreshes when a new one appears."""
        return []

    def has_a_chance(self, view: View) -> bool:
        """Says whether the house, by playing on, would take a helpful move from the player."""
        return False

    def details(self, view: View, seating: Seating) -> list[Text]:
        """Lists what a player finds under More."""
        return []

    def formality(self, view: View) -> Move | None:
        """Returns the player's move, if they have no choice that is worth a press."""
        return None

    def meant(self, view: View, move: Move) -> Move:
        """Returns the move that a shared button stands for when this player presses it."""
        return move
