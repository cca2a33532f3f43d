"""From a request to the handler that answers it, past the checks that every request meets."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from inspect import Parameter

from msgspec.structs import replace

from bot.chat.controls import unknown_control, unseal
from bot.chat.message import ChannelName, Mention, Message, decode
from bot.chat.request import Invoked, Pressed, Reacted, Request, Typed
from bot.framework import retyping
from bot.framework.context import Context, Reply
from bot.framework.parsing import LONGEST_LINE, parse
from bot.framework.registry import (
    ANYWHERE,
    COMMANDS,
    HEAVY,
    OPEN_TO_THE_BARRED,
    PRESSES,
    Command,
    takes_club,
)
from bot.framework.switching import PART_OF, is_on, must_be_on
from bot.language import _
from bot.language.formats import listed
from bot.reading.words import Misspelt, Unclear, free_text, tagged
from games.refusal import BadInput, NotAllowed, NothingToDo
from storage import clubs, outbox, people
from storage.clubs import Club

Work = Callable[[Context], Reply]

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
            try:
                return _command(parse(text))
            except (Unclear, Misspelt) as refusal:
                raise retyping.with_buttons(refusal, None, "") from None
        case Invoked() as invoked:
            return _command(invoked)
        case Pressed(control, choice):
            return _action(unseal(request.server, control), choice)
        case Reacted() as reacted:
            return lambda ctx: _reaction(ctx, reacted)


def people_named(invoked: Invoked) -> set[str]:
    command = COMMANDS.get(invoked.command)
    return {
        person
        for option in (command.options if command else ())
        if option.shape in ("person", "people")
        for person in tagged(invoked.options.get(option.name, ""), "@")
    }


def _command(invoked: Invoked) -> Work:
    if (command := COMMANDS.get(invoked.command)) is None:
        raise BadInput("That command is gone. `/tea help` lists the ones there are.")
    values = {}
    for option in command.options:
        if text := invoked.options.get(option.name):
            if len(text) > LONGEST_LINE:
                raise BadInput(
                    "The {option} is over {n} characters long.", option=option.name, n=LONGEST_LINE
                )
            try:
                values[option.name] = option.read(text)
            except (Unclear, Misspelt) as refusal:
                raise retyping.with_buttons(refusal, invoked, option.name) from None
        elif option.required:
            raise BadInput(
                "The {option} is missing: `/tea {usage}`. {help}",
                option=option.name,
                usage=command.usage(),
                help=option.help,
            )

    def work(ctx: Context) -> Reply:
        club = ctx.found_club()
        _check_permission(ctx, club, command)
        # One that got in before can still be named, to be taken out.
        if bots := [each for each in ctx.request.bots if not people.is_known(ctx.db, each)]:
            raise BadInput("{name} is a bot, and only people can play.", name=Mention(min(bots)))
        # With the tea off, a bare /tea has no day to show.
        if command.name == "exemptions" and not is_on(ctx, "tea"):
            return COMMANDS["help"].run(ctx)
        must_be_on(ctx, PART_OF.get(command.name.partition(" ")[0]))
        try:
            return command.run(ctx, *[club] * takes_club(command.run), **values)
        except (Unclear, Misspelt) as refusal:
            # A command reads only its free words for itself.
            free = [
                each.name
                for each in command.options
                if each.takes != "claimed" and each.name in values
            ]
            raise retyping.with_buttons(refusal, invoked, "".join(free[-1:])) from None

    return Heavy(work) if command.run in HEAVY else work


# A crowd presses the same few buttons.
@lru_cache(2048)
def _action(action: str, choice: str | None = None) -> Work:
    verb, *texts = action.split(":") + ([] if choice is None else [choice])
    if verb == retyping.VERB:
        return _in_place(_command(retyping.command_in(texts)))
    press = PRESSES.get(verb)
    if press is None or len(texts) > len(press.parameters):
        raise unknown_control()
    if (question := press.question) and choice is None:
        return lambda ctx: Message(((question.prompt,),), question=question)
    if any(each.default is Parameter.empty for each in press.parameters[len(texts) :]):
        raise unknown_control()
    typed = [free_text(texts.pop(), _("The answer"), question.most)] if question else []
    args = [*map(_argument, texts, press.parameters), *typed]

    def work(ctx: Context) -> Reply:
        _check_person(ctx, press.run)
        if press.run not in ANYWHERE:
            _check_channel(ctx)
        if takes_club(press.run):
            return press.run(ctx, ctx.found_club(), *args)
        return press.run(ctx, *args)

    return Heavy(work) if press.run in HEAVY else work


def _in_place(work: Work) -> Work:
    """The answer takes the place of the question, so that it is not answered twice."""

    def answer(ctx: Context) -> Reply:
        reply = work(ctx)
        return replace(reply, replaces=True) if isinstance(reply, Message) else reply

    return Heavy(answer) if isinstance(work, Heavy) else answer


def _argument(text: str, parameter: Parameter) -> int | str:
    if parameter.annotation is str and _ARGUMENT.fullmatch(text):
        return text
    if parameter.annotation is not str and re.fullmatch("[0-9]{1,15}", text):
        return int(text)
    raise unknown_control()


def _reaction(ctx: Context, reacted: Reacted) -> Reply:
    entry = outbox.at(ctx.db, ctx.place.thread or ctx.place.channel, reacted.ref)
    actions = decode(entry.body).reactions.get(reacted.emoji) if entry and entry.body else None
    if not (action := actions and actions[not reacted.added]):
        raise NothingToDo("That reaction means nothing there.")
    return _action(action)(ctx)


def _check_person(ctx: Context, run: Callable[..., Reply]) -> None:
    person = people.person(ctx.db, ctx.user)
    if person.barred and run not in OPEN_TO_THE_BARRED:
        raise NotAllowed("An admin has barred you from teabot on this server.")
    if person.gone:
        person.gone = False
        people.PEOPLE.save(ctx.db, person)


def _check_channel(ctx: Context) -> None:
    if (channels := clubs.policy(ctx.db).channels) and ctx.place.channel not in channels:
        where = listed(map(ChannelName, channels))
        raise NotAllowed("On this server I only work in {channels}.", channels=where)


def _check_permission(ctx: Context, club: Club, command: Command) -> None:
    if command.permission == "admin":
        if not ctx.is_admin:
            raise NotAllowed("Only a server admin can use `/tea {command}`.", command=command.name)
        return
    _check_person(ctx, command.run)
    try:
        _check_channel(ctx)
    except NotAllowed:
        # An admin can reach the settings from anywhere, in case the listed channels are gone.
        if not (command.name == "settings" and ctx.is_admin):
            raise
    if command.permission == "official" and not is_official_or_admin(ctx, club):
        raise NotAllowed(
            "Only an official player or a server admin can use `/tea {command}`. "
            "`/tea players` shows who they are.",
            command=command.name,
        )


def is_official_or_admin(ctx: Context, club: Club) -> bool:
    return people.player(ctx.db, club.id, ctx.user).standing == "official" or ctx.is_admin
