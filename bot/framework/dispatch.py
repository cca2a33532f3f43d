"""From a request to the handler that answers it, past the checks that every request meets."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from inspect import Parameter

from bot.chat.controls import UNKNOWN_CONTROL, unseal
from bot.chat.message import ChannelName, decode, say
from bot.chat.request import Invoked, Pressed, Reacted, Request, Typed
from bot.chat.wording import joined
from bot.framework.context import Context, Explained, Reply
from bot.framework.parsing import LONGEST_LINE, parse
from bot.framework.registry import COMMANDS, HEAVY, PRESSES, Command
from games.refusal import BadInput, NotAllowed, NothingToDo
from storage import clubs, outbox, people

Work = Callable[[Context], Reply]

# A barred person can still read the rules, and have their data erased.
_OPEN_TO_THE_BARRED = {"help", "rules", "privacy", "me", "erase"}
_ARGUMENT = re.compile(r"[\w .=@-]{1,64}")


@dataclass(frozen=True)
class Heavy:
    """Work whose cost grows with a club's history."""

    work: Work

    def __call__(self, ctx: Context) -> Reply:
        return self.work(ctx)


def resolve(request: Request) -> Work:
    """Reads the request before any file is touched, so that nonsense is refused cheaply."""
    match request.act:
        case Typed(text):
            return _command(parse(text))
        case Invoked() as invoked:
            return _command(invoked)
        case Pressed(control, choice):
            return _action(unseal(request.server, control), choice)
        case Reacted() as reacted:
            return lambda ctx: _reaction(ctx, reacted)


def _command(invoked: Invoked) -> Work:
    if (command := COMMANDS.get(invoked.command)) is None:
        raise BadInput("That command is gone. `/tea help` lists the ones there are.")
    values = {}
    for option in command.options:
        if text := invoked.options.get(option.name):
            if len(text) > LONGEST_LINE:
                raise BadInput(f"The {option.name} is over {LONGEST_LINE} characters long.")
            values[option.name] = option.read(text)
        elif option.required:
            raise BadInput(f"The {option.name} is missing: `/tea {command.usage()}`. {option.help}")

    def work(ctx: Context) -> Reply:
        _check_permission(ctx, command)
        return command.run(ctx, **values)

    return Heavy(work) if command.run in HEAVY else work


# A crowd presses the same few buttons.
@lru_cache(2048)
def _action(action: str, choice: str | None = None) -> Work:
    verb, *texts = action.split(":") + ([] if choice is None else [choice])
    press = PRESSES.get(verb)
    if press is None or len(texts) > len(press.parameters):
        raise BadInput(UNKNOWN_CONTROL)
    if any(each.default is Parameter.empty for each in press.parameters[len(texts) :]):
        raise BadInput(UNKNOWN_CONTROL)
    args = [_argument(text, each) for text, each in zip(texts, press.parameters, strict=False)]

    def work(ctx: Context) -> Reply:
        _check_not_barred(ctx, verb)
        return press.run(ctx, *args)

    return Heavy(work) if press.run in HEAVY else work


def _argument(text: str, parameter: Parameter) -> int | str:
    if parameter.annotation is str and _ARGUMENT.fullmatch(text):
        return text
    if parameter.annotation is not str and re.fullmatch("[0-9]{1,15}", text):
        return int(text)
    raise BadInput(UNKNOWN_CONTROL)


def _reaction(ctx: Context, reacted: Reacted) -> Reply:
    letter = outbox.at(ctx.db, ctx.place.thread or ctx.place.channel, reacted.ref)
    actions = decode(letter.body).reactions.get(reacted.emoji) if letter and letter.body else None
    if not (action := actions and actions[not reacted.added]):
        raise NothingToDo("That reaction means nothing there.")
    return _action(action)(ctx)


def _check_not_barred(ctx: Context, name: str) -> None:
    if name not in _OPEN_TO_THE_BARRED and people.person(ctx.db, ctx.user).barred:
        raise NotAllowed("An admin has barred you from teabot on this server.")


def _check_permission(ctx: Context, command: Command) -> None:
    if command.permission == "admin":
        if not ctx.is_admin:
            raise NotAllowed(f"Only a server admin can use `/tea {command.name}`.")
        return
    _check_not_barred(ctx, command.name)
    channels = clubs.policy(ctx.db).channels
    # An admin can reach the settings from anywhere, in case the listed channels are gone.
    elsewhere = channels and ctx.place.channel not in channels
    if elsewhere and not (command.name == "settings" and ctx.is_admin):
        raise Explained(
            say(("On this server I only work in ", joined(map(ChannelName, channels)), "."))
        )
    if command.permission == "official":
        must_be_official(ctx, f"use `/tea {command.name}`")


def must_be_official(ctx: Context, to: str) -> None:
    if not (ctx.is_official or ctx.is_admin):
        raise NotAllowed(
            f"Only an official player or a server admin can {to}. "
            "`/tea players` shows who they are."
        )
