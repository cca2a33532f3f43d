"""The one command table, and the handlers for presses, timers and the outbox."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Literal, TypeVar

from bot.chat.message import Message
from bot.framework.context import Context, Reply
from bot.framework.options import Option
from storage.timers import Timer

Handler = TypeVar("Handler", bound=Callable[..., Reply])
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


COMMANDS: dict[str, Command] = {}
# Typed words that stand for the start of a longer command line.
SHORTHANDS: dict[str, str] = {}
PRESSES: dict[str, Press] = {}
TIMERS: dict[str, OnTimer] = {}
REDRAWS: dict[str, Redraw] = {}
UNDELIVERABLE: dict[str, OnUndeliverable] = {}
UNTHREADED: dict[str, OnUndeliverable] = {}


HEAVY: set[Callable[..., Reply]] = set()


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
    """The function takes the context, and by keyword each option that was given."""

    def declare(run: Handler) -> Handler:
        COMMANDS[name] = Command(name, help, options, permission, aliases, run)
        SHORTHANDS.update(dict.fromkeys(aliases, name))
        SHORTHANDS.update({word: f"{name} {rest}" for word, rest in (shorthands or {}).items()})
        return run

    return declare


def press(verb: str) -> Callable[[Handler], Handler]:
    """Handles the action `verb:arg:arg`. Posted messages hold these, so a verb is never renamed."""

    def declare(run: Handler) -> Handler:
        parameters = list(signature(run).parameters.values())[1:]
        positional = tuple(each for each in parameters if each.kind != Parameter.KEYWORD_ONLY)
        PRESSES[verb] = Press(run, positional)
        return run

    return declare


def timer(kind: str) -> Callable[[OnTimer], OnTimer]:
    return lambda run: TIMERS.setdefault(kind, run)


def redraw(prefix: str) -> Callable[[Redraw], Redraw]:
    """Draws the live message whose key is `prefix:id` as it should read now."""
    return lambda run: REDRAWS.setdefault(prefix, run)


def undeliverable(prefix: str) -> Callable[[OnUndeliverable], OnUndeliverable]:
    """For when a message whose key starts `prefix:id` can never be posted."""
    return lambda run: UNDELIVERABLE.setdefault(prefix, run)


def unthreaded(prefix: str) -> Callable[[OnUndeliverable], OnUndeliverable]:
    """For when a message whose key starts `prefix:id` turns out to be unable to have a thread."""
    return lambda run: UNTHREADED.setdefault(prefix, run)
