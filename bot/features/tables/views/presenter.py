"""What the table mechanism needs to know about a game. Everything shown comes from a view."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Generic, NamedTuple, TypeVar

from bot.chat.message import Button, Control, Menu, Message, Text, When
from bot.chat.wording import is_person, shorten, who
from bot.framework.context import Host
from games.table import Move, TableGame
from storage.tables import Options, Seat

View = TypeVar("View")

# Moves that only change what a panel shows.
CARDS = Move("cards")
AIM = "aim"


@dataclass(frozen=True)
class Seating:
    """Who is where, and how to name them and their controls."""

    table: int
    seats: Sequence[Seat]
    deadline: float

    def who(self, seat: int, *, ping: bool = False) -> Text:
        taken = self.seats[seat]
        return who(taken.player, ping=ping and not taken.away)

    def billing(self, seat: int) -> Text:
        return self.who(seat), " (house standing in)" if self.seats[seat].away else None

    def name(self, seat: int) -> str:
        name = shorten(self.seats[seat].name, 20)
        twins = sum(shorten(each.name, 20) == name for each in self.seats) > 1
        return f"{name} (seat {seat + 1})" if twins else name

    def is_person(self, seat: int) -> bool:
        return is_present(self.seats[seat])

    @property
    def until(self) -> Text:
        return When(self.deadline, "soon")

    def button(self, label: str, move: Move, *, primary: bool = False) -> Button:
        return Button(label, f"move:{self.table}:{move}", primary)

    def blank(self, label: str, place: int) -> Button:
        """Holds a control's place."""
        return Button(label, f"move:{self.table}:{CARDS.verb}.{place}", disabled=True)

    def menu(self, label: str, place: int, choices: Iterable[tuple[str, Move]]) -> Menu:
        listed = tuple((text, str(move)) for text, move in choices)
        nothing = (("Nothing just now", str(CARDS)),)
        return Menu(label, f"choose:{self.table}:{place}", listed or nothing, disabled=not listed)


def is_present(seat: Seat) -> bool:
    return is_person(seat.player) and not seat.away


class Notice(NamedTuple):
    """A message that calls for a move. A new `cue` replaces it, so that people are notified."""

    cue: str
    message: Message
    # Whether everyone should be handed their panel at this moment.
    deals: bool = False


class Panel(NamedTuple):
    lines: list[Text]
    rows: list[list[Control | None]]


class Kit(ABC, Generic[View]):
    title: ClassVar[str]
    pitch: ClassVar[str]
    seats: ClassVar[range]
    # How many turns running a person may miss before a house player stands in.
    misses_allowed: ClassVar[int]
    # For the lobby's menu: a label, an option and its value.
    option_choices: ClassVar[Sequence[tuple[str, str, bool | int | str]]]

    @abstractmethod
    def describe(self, options: Options) -> str: ...

    @abstractmethod
    def how_to_play(self, options: Options) -> Message: ...

    @abstractmethod
    def set_up(self, seats: int, options: Options, host: Host) -> TableGame[View]: ...

    @abstractmethod
    def load(self, state: str) -> TableGame[View]: ...

    @abstractmethod
    def house_move(self, view: View, rng: Random) -> Move | None: ...

    @abstractmethod
    def house_pause(self, move: Move, options: Options, rng: Random) -> float: ...

    @abstractmethod
    def board(self, view: View, seating: Seating) -> Panel:
        """The shared message."""

    @abstractmethod
    def notice(self, view: View, seating: Seating) -> Notice | None: ...

    @abstractmethod
    def panel(self, view: View, seating: Seating, note: Text, aim: tuple[int, ...]) -> Panel:
        """The private view. `aim` is the first half of a move that takes two steps to choose."""

    @abstractmethod
    def reveal(self, view: View, seating: Seating) -> list[Text]:
        """How each score was reached."""

    def meant(self, view: View, move: Move) -> Move:
        """The move that a shared button stands for when this player presses it."""
        return move
