"""Finding the handler that answers a request, and taking it through that handler's gate."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from inspect import Parameter

from msgspec.structs import replace

from bot.chat.controls import unknown_control, unseal
from bot.chat.message import Control, Mention, Message, Question, decode
from bot.chat.request import Invoked, Pressed, Reacted, Request, Typed
from bot.framework import retyping
from bot.framework.context import Context, Reply
from bot.framework.gate import Given
from bot.framework.parsing import LONGEST_LINE, parse
from bot.framework.registry import COMMANDS, HEAVY, PRESSES, Command, Press, takes_club
from bot.language import _
from bot.reading.words import Misspelt, Unclear, free_text, tagged
from games.refusal import BadInput, NothingToDo
from storage import outbox, people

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
            return pressing(unseal(request.server, control), choice)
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
        ctx.found_club()
        # One that got in before can still be named, to be taken out.
        if bots := [each for each in ctx.request.bots if not people.is_known(ctx.db, each)]:
            raise BadInput("{name} is a bot, and only people can play.", name=Mention(min(bots)))
        try:
            return _run(ctx, command, values)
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
def pressing(action: str, choice: str | None = None) -> Work:
    verb, *texts = action.split(":") + ([] if choice is None else [choice])
    if verb == retyping.VERB:
        return _in_place(_command(retyping.command_in(texts)))
    press = PRESSES.get(verb)
    if press is None or len(texts) > len(press.parameters):
        raise unknown_control()
    question, names = press.question, [each.name for each in press.parameters]
    asking = question and choice is None
    needed = press.parameters[len(texts) : -1 if asking else None]
    if any(each.default is Parameter.empty for each in needed):
        raise unknown_control()
    typed = (
        [free_text(texts.pop(), _("The answer"), question.most)] if question and not asking else []
    )
    given = dict(zip(names, [*map(_argument, texts, press.parameters), *typed], strict=False))

    def work(ctx: Context) -> Reply:
        return _run(ctx, press, given, question if asking else None)

    return Heavy(work) if press.run in HEAVY else work


def _run(
    ctx: Context, declared: Command | Press, given: Given, ask: Question | None = None
) -> Reply:
    """Takes a command, a press or the opening of a form through its gate. Nothing else does."""
    declared.gate.enter(ctx, given)
    if ask:
        return Message(((ask.prompt,),), question=ask)
    reply = declared.run(ctx, *[ctx.found_club()] if takes_club(declared.run) else [], **given)
    return _without_shut_controls(ctx, reply) if isinstance(reply, Message) else reply


def _without_shut_controls(ctx: Context, reply: Message) -> Message:
    """Takes out of a reply the controls that are switched off, or barred to its reader."""
    if not (ctx.policy.off or ctx.get_person(ctx.user).barred):
        return reply

    def is_open(control: Control) -> bool:
        press = PRESSES.get(control.action.partition(":")[0])
        return not (press and press.gate.is_shut(ctx))

    return replace(
        reply, rows=tuple(filter(None, (tuple(filter(is_open, row)) for row in reply.rows)))
    )


def _in_place(work: Work) -> Work:
    """Puts the answer in place of the question, so that it is not answered twice."""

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
    return pressing(action)(ctx)
