"""The one command table, and the handlers for presses, timers and the outbox."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import Parameter, signature
from typing import Any, TypeVar, get_args

from bot.chat.message import Control, Message
from bot.framework.actions import Action, FormAction
from bot.framework.context import Context, Reply
from bot.framework.fields import Field
from bot.framework.gate import Gate, Handler, gate_of
from bot.framework.options import Option
from storage.clubs import Club
from storage.timers import Timer

T = TypeVar("T")
Fields = Callable[..., Sequence[Field]]
OnTimer = Callable[[Context, Timer], None]
Redraw = Callable[[Context, int], Message]
OnUndeliverable = Callable[[Context, int], None]
# From a line's options, as typed: what to offer if it cannot be read, such as a filled form.
Instead = Callable[[Context, Club, Mapping[str, str]], Control | None]


@dataclass(frozen=True)
class Command:
    # One word, or a group's word and its own.
    name: str
    help: str
    options: tuple[Option, ...]
    gate: Gate
    # Other ways to type it, on the text platforms.
    aliases: tuple[str, ...]
    run: Callable[..., Reply]
    instead: Instead | None = None

    def usage(self) -> str:
        shown = [
            f"@{each.name}" if each.shape in ("person", "people") else each.name
            for each in self.options
        ]
        marked = [
            f"<{name}>" if each.required else f"[{name}]"
            for name, each in zip(shown, self.options, strict=True)
        ]
        return " ".join([self.name, *marked])


@dataclass(frozen=True)
class Press:
    run: Callable[..., Reply]
    gate: Gate
    parameters: tuple[Parameter, ...]
    # Only for a form: its title, and what gives its fields from the context, club and arguments.
    title: str = ""
    fields: Fields | None = None


COMMANDS: dict[str, Command] = {}
# Typed words that stand for the start of a longer command line.
SHORTHANDS: dict[str, str] = {}
PRESSES: dict[str, Press] = {}
TIMERS: dict[str, OnTimer] = {}
REDRAWS: dict[str, Redraw] = {}
UNDELIVERABLE: dict[str, OnUndeliverable] = {}
UNTHREADED: dict[str, OnUndeliverable] = {}


HEAVY: set[Callable[..., Reply]] = set()
PAGES: set[Callable[..., Reply]] = set()


def register(table: dict[str, T], name: str, entry: T) -> T:
    if name in table:
        raise ValueError(f"“{name}” is declared twice")
    table[name] = entry
    return entry


@cache
def takes_club(run: Callable[..., Reply]) -> bool:
    """Says whether a handler is to be given the channel's club, after its context."""
    return list(signature(run).parameters)[1:2] == ["club"]


def heavy(run: Handler) -> Handler:
    """Marks a handler whose cost grows with a club's history. A person gets few a minute."""
    HEAVY.add(run)
    return run


def command(
    name: str,
    help: str,
    *options: Option,
    aliases: tuple[str, ...] = (),
    shorthands: Mapping[str, str] | None = None,
    instead: Instead | None = None,
) -> Callable[[Handler], Handler]:
    """Declares a command. Its handler takes the context, `club` if it likes, and the options."""

    def declare(run: Handler) -> Handler:
        register(COMMANDS, name, Command(name, help, options, gate_of(run), aliases, run, instead))
        for word in aliases:
            register(SHORTHANDS, word, name)
        for word, rest in (shorthands or {}).items():
            register(SHORTHANDS, word, f"{name} {rest}")
        return run

    return declare


def press(verb: Action[*tuple[Any, ...]]) -> Callable[[Handler], Handler]:
    """Declares a press. Its handler takes the context, `club` if it likes, and the arguments."""
    return lambda run: _declare(verb, run)


def page_of(verb: Action[*tuple[Any, ...]]) -> Callable[[Handler], Handler]:
    """Declares a press that only draws a page, so that other presses can come back to it."""

    def declare(run: Handler) -> Handler:
        PAGES.add(run)
        return _declare(verb, run)

    return declare


def form(verb: FormAction[*tuple[Any, ...]], fields: Fields) -> Callable[[Handler], Handler]:
    """Declares a form. Its handler is a press's, and also takes each field that is not empty."""
    return lambda run: _declare(verb, run, verb.title, fields)


def _declare(
    verb: Action[*tuple[Any, ...]], run: Handler, title: str = "", fields: Fields | None = None
) -> Handler:
    gate = gate_of(run)
    parameters = list(signature(run).parameters.values())[1 + takes_club(run) :]
    positional = tuple(each for each in parameters if each.kind == Parameter.POSITIONAL_OR_KEYWORD)
    if get_args(vars(verb)["__orig_class__"]) != tuple(each.annotation for each in positional):
        raise TypeError(f"{run.__name__} does not take the arguments of “{verb.verb}”")
    register(PRESSES, verb.verb, Press(run, gate, positional, title, fields))
    return run


def timer(kind: str) -> Callable[[OnTimer], OnTimer]:
    return lambda run: register(TIMERS, kind, run)


def redraw(prefix: str) -> Callable[[Redraw], Redraw]:
    """Draws the live message whose key is `prefix:id` as it should read now."""
    return lambda run: register(REDRAWS, prefix, run)


def undeliverable(prefix: str) -> Callable[[OnUndeliverable], OnUndeliverable]:
    """Handles a message, whose key starts `prefix:id`, that can never be posted."""
    return lambda run: register(UNDELIVERABLE, prefix, run)


def unthreaded(prefix: str) -> Callable[[OnUndeliverable], OnUndeliverable]:
    """Handles a message, whose key starts `prefix:id`, that can have no thread."""
    return lambda run: register(UNTHREADED, prefix, run)
