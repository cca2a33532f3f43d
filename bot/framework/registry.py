"""The one command table, and the handlers for presses, timers and the outbox."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import Parameter, signature
from typing import Any, Literal, TypeVar, get_args

from bot.chat.message import Message, Question
from bot.framework.actions import Action, FormAction
from bot.framework.context import Context, Reply
from bot.framework.options import Option
from storage.timers import Timer

Handler = TypeVar("Handler", bound=Callable[..., Reply])
T = TypeVar("T")
OnTimer = Callable[[Context, Timer], None]
Redraw = Callable[[Context, int], Message]
OnUndeliverable = Callable[[Context, int], None]
Permission = Literal["anyone", "official", "admin"]


@dataclass(frozen=True)
class Command:
    # One word, or a group's word and its own.
    name: str
    help: str
    options: tuple[Option, ...]
    permission: Permission
    # Other ways to type it, on the text platforms.
    aliases: tuple[str, ...]
    run: Callable[..., Reply]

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
    parameters: tuple[Parameter, ...]
    question: Question | None = None


COMMANDS: dict[str, Command] = {}
# Typed words that stand for the start of a longer command line.
SHORTHANDS: dict[str, str] = {}
PRESSES: dict[str, Press] = {}
TIMERS: dict[str, OnTimer] = {}
REDRAWS: dict[str, Redraw] = {}
UNDELIVERABLE: dict[str, OnUndeliverable] = {}
UNTHREADED: dict[str, OnUndeliverable] = {}


HEAVY: set[Callable[..., Reply]] = set()


OPEN_TO_THE_BARRED: set[Callable[..., Reply]] = set()
ANYWHERE: set[Callable[..., Reply]] = set()


def register(table: dict[str, T], name: str, entry: T) -> T:
    if name in table:
        raise ValueError(f"“{name}” is declared twice")
    table[name] = entry
    return entry


@cache
def takes_club(run: Callable[..., Reply]) -> bool:
    """Whether a handler is to be given the channel's club, after its context."""
    return list(signature(run).parameters)[1:2] == ["club"]


def anywhere(run: Handler) -> Handler:
    """For a press that works even in a channel that admins have kept the bot out of."""
    ANYWHERE.add(run)
    return run


def open_to_the_barred(run: Handler) -> Handler:
    OPEN_TO_THE_BARRED.add(run)
    return run


def heavy(run: Handler) -> Handler:
    """For a handler whose cost grows with a club's history. A person gets few of them a minute."""
    HEAVY.add(run)
    return run


def command(
    name: str,
    help: str,
    *options: Option,
    permission: Permission = "anyone",
    aliases: tuple[str, ...] = (),
    shorthands: Mapping[str, str] | None = None,
) -> Callable[[Handler], Handler]:
    """The function takes the context, `club` if it likes, and by keyword each option given."""

    def declare(run: Handler) -> Handler:
        register(COMMANDS, name, Command(name, help, options, permission, aliases, run))
        for word in aliases:
            register(SHORTHANDS, word, name)
        for word, rest in (shorthands or {}).items():
            register(SHORTHANDS, word, f"{name} {rest}")
        return run

    return declare


def press(verb: Action[*tuple[Any, ...]]) -> Callable[[Handler], Handler]:
    """The function takes the context, `club` if it likes, and the action's arguments."""

    def declare(run: Handler) -> Handler:
        parameters = list(signature(run).parameters.values())[1 + takes_club(run) :]
        positional = tuple(each for each in parameters if each.kind != Parameter.KEYWORD_ONLY)
        declared = get_args(vars(verb)["__orig_class__"])
        if declared != tuple(each.annotation for each in positional):
            raise TypeError(f"{run.__name__} does not take the arguments of “{verb.verb}”")
        entry = Press(run, positional, verb.question if isinstance(verb, FormAction) else None)
        register(PRESSES, verb.verb, entry)
        return run

    return declare


def timer(kind: str) -> Callable[[OnTimer], OnTimer]:
    return lambda run: register(TIMERS, kind, run)


def redraw(prefix: str) -> Callable[[Redraw], Redraw]:
    """Draws the live message whose key is `prefix:id` as it should read now."""
    return lambda run: register(REDRAWS, prefix, run)


def undeliverable(prefix: str) -> Callable[[OnUndeliverable], OnUndeliverable]:
    """For when a message whose key starts `prefix:id` can never be posted."""
    return lambda run: register(UNDELIVERABLE, prefix, run)


def unthreaded(prefix: str) -> Callable[[OnUndeliverable], OnUndeliverable]:
    """For when a message whose key starts `prefix:id` turns out to be unable to have a thread."""
    return lambda run: register(UNTHREADED, prefix, run)
