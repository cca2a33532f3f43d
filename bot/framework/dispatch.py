"""Finding the handler that answers a request, and taking it through that handler's gate."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from inspect import Parameter

from msgspec.structs import replace

from bot.chat.controls import unknown_control, unseal
from bot.chat.message import Control, Form, Mention, Menu, Message, decode
from bot.chat.request import Invoked, Pressed, Reacted, Request, Submitted, Typed
from bot.framework import forms, pages, retyping, roll_call
from bot.framework.context import Context, LongRead, Reply, Work
from bot.framework.events import HOME
from bot.framework.gate import Given
from bot.framework.parsing import LONGEST_LINE, parse
from bot.framework.registry import COMMANDS, HEAVY, PAGES, PRESSES, Command, Press, takes_club
from bot.reading.words import Misspelt, tagged
from games.refusal import Ambiguous, BadInput, NothingToDo, Refusal
from storage import outbox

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
                invoked = parse(text)
            except Misspelt as refusal:
                raise retyping.with_buttons(refusal, None, "", pages.way_back()) from None
            return invoking(invoked)
        case Invoked() as invoked:
            return invoking(invoked)
        case Pressed(control, choice):
            return pressing(unseal(request.server, control), choice)
        case Submitted(control) as submitted:
            return _submitting(unseal(request.server, control), submitted)
        case Reacted() as reacted:
            return lambda ctx: _reaction(ctx, reacted)


def _people_named(command: Command, invoked: Invoked) -> set[str]:
    return {
        person
        for option in command.options
        if option.shape in ("person", "people")
        for person in tagged(invoked.options.get(option.name, ""), "@")
    }


def invoking(invoked: Invoked) -> Work:
    if not invoked.command:
        return pressing(HOME())
    if (command := COMMANDS.get(invoked.command)) is None:
        raise BadInput("That command is gone. `/tea help` lists the ones there are.")
    # What is offered instead depends on the club, so such a line is read once that is known.
    early = None if command.instead else _options(None, command, invoked)

    def work(ctx: Context) -> Reply:
        ctx.found_club()
        values = _options(ctx, command, invoked) if early is None else early
        try:
            return _run(ctx, command, values, _people_named(command, invoked))
        except (BadInput, Ambiguous, forms.WrongFields) as refusal:
            # A command reads only its free words for itself.
            free = [
                each.name
                for each in command.options
                if each.takes != "claimed" and each.name in values
            ]
            # The handler may have half changed its copy of the club.
            ctx.forget_what_was_read()
            cause = refusal.first if isinstance(refusal, forms.WrongFields) else refusal
            raise _with_ways_out(ctx, cause, invoked, "".join(free[-1:])) from None

    return Heavy(work) if command.run in HEAVY else work


def _options(ctx: Context | None, command: Command, invoked: Invoked) -> Given:
    values = {}
    for option in command.options:
        text = invoked.options.get(option.name, "")
        try:
            if len(text) > LONGEST_LINE:
                raise BadInput(
                    "The {option} is over {n} characters long.", option=option.name, n=LONGEST_LINE
                )
            if text:
                values[option.name] = option.read(text)
            elif option.required:
                raise BadInput(
                    "The {option} is missing: `/tea {usage}`. {help}",
                    option=option.name,
                    usage=command.usage(),
                    help=option.help,
                )
        except (BadInput, Ambiguous) as refusal:
            raise _with_ways_out(ctx, refusal, invoked, option.name) from None
    return values


def _with_ways_out(ctx: Context | None, refusal: Refusal, invoked: Invoked, option: str) -> Refusal:
    instead = COMMANDS[invoked.command].instead
    control = instead(ctx, ctx.found_club(), invoked.options) if ctx and instead else None
    offered = open_to(ctx, control) if ctx and control else None
    return retyping.with_buttons(refusal, invoked, option, offered)


# A crowd presses the same few buttons.
@lru_cache(2048)
def pressing(action: str, choice: str | None = None) -> Work:
    page, action = pages.split(action)
    if page:
        return _from_page(page, pressing(action, choice))
    if invoked := retyping.command_in(action):
        return _in_place(invoking(invoked))
    press, given = _declared(action, choice)

    def work(ctx: Context) -> Reply:
        if press.fields is None:
            return _run(ctx, press, given)
        press.gate.enter(ctx, given)
        return forms.opened(press.title, press.fields(ctx, ctx.found_club(), **given), choice)

    return Heavy(work) if press.run in HEAVY else work


def _submitting(action: str, act: Submitted) -> Work:
    page, action = pages.split(action)
    if page:
        return _from_page(page, _submitting(action, act))
    press, given = _declared(action, None)
    if (fields := press.fields) is None:
        raise unknown_control()

    def work(ctx: Context) -> Reply:
        press.gate.enter(ctx, given)
        asked = fields(ctx, ctx.found_club(), **given)
        return forms.sent(
            Form(press.title, unseal(ctx.request.server, act.control)),
            asked,
            act,
            lambda values: _run(ctx, press, {**given, **values}, forms.picked(asked, values)),
        )

    return _in_place(work)


def _declared(action: str, choice: str | None) -> tuple[Press, Given]:
    verb, *texts = action.split(":")
    if (press := PRESSES.get(verb)) is None:
        raise unknown_control()
    texts += [] if choice is None or press.fields else [choice]
    left_out = press.parameters[len(texts) :]
    if len(texts) > len(press.parameters) or any(e.default is Parameter.empty for e in left_out):
        raise unknown_control()
    pairs = zip(texts, press.parameters, strict=False)
    return press, {each.name: _argument(text, each) for text, each in pairs}


def _run(
    ctx: Context, declared: Command | Press, given: Given, named: Collection[str] = ()
) -> Reply:
    """Takes a command, a press or a form through its gate, and to its handler."""
    declared.gate.enter(ctx, given)
    if (named or ctx.request.bots) and (bots := roll_call.bots_among(ctx, named)):
        raise BadInput("{name} is a bot, and only people can play.", name=Mention(min(bots)))
    reply = declared.run(ctx, *[ctx.found_club()] if takes_club(declared.run) else [], **given)
    return _finished(ctx, reply)


def open_to(ctx: Context, control: Control) -> Control | None:
    """Returns as much of a control as its gate would let this person use."""
    action = pages.split(control.action)[1]

    def admits(choice: str | None) -> bool:
        if invoked := retyping.command_in(action):
            return COMMANDS[invoked.command].gate.admits(ctx, invoked.options)
        press, given = _declared(action, choice)
        return press.gate.admits(ctx, given)

    if not isinstance(control, Menu):
        return control if admits(None) else None
    choices = tuple(each for each in control.choices if admits(each[1]))
    return replace(control, choices=choices) if choices else None


def _finished(ctx: Context, reply: Reply) -> Reply:
    """A page keeps the controls that its reader may use. Any reply loses those that are shut."""
    if isinstance(reply, LongRead):
        return reply.then(lambda work: lambda ctx: _finished(ctx, work(ctx)))
    if reply is None:
        return None
    if reply.page:
        return pages.tied(pages.with_controls(reply, partial(open_to, ctx)))
    if not (ctx.policy.off or ctx.get_person(ctx.user).is_shut_out):
        return reply

    def unless_shut(control: Control) -> Control | None:
        press = PRESSES.get(control.action.partition(":")[0])
        return None if press and press.gate.is_shut(ctx) else control

    return pages.with_controls(reply, unless_shut)


def _from_page(page: str, work: Work) -> Work:
    if _declared(page, None)[0].run not in PAGES:
        raise unknown_control()

    def answer(ctx: Context) -> Reply:
        ctx.found_club()
        before = ctx.db.total_changes
        reply = work(ctx)
        if isinstance(reply, LongRead):
            return reply.then(partial(_from_page, page))
        if reply is None or reply.question or reply.page:
            return reply
        if reply.panel:
            return pages.with_way_back(reply, page)
        if ctx.db.total_changes == before:
            return _finished(ctx, replace(pages.with_way_back(reply, page), page=page))
        # What the page was about may have gone.
        for each in (page, HOME()):
            with suppress(Refusal):
                if isinstance(fresh := pressing(each)(ctx), Message):
                    return _finished(ctx, pages.on_top(reply, fresh))
        return reply

    return Heavy(answer) if isinstance(work, Heavy) else answer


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
