"""Asking the platform about people: for a shared message's names, and for a handler."""

import asyncio
from collections.abc import Iterable, Mapping
from functools import partial

from bot.chat.message import Message, decode
from bot.chat.request import Profile
from bot.core import naming
from bot.core.lifecycle import departed
from bot.core.send_context import Receipt, SendContext
from bot.core.tasks import done_within
from bot.framework.actions import TimerKind
from bot.framework.asking import Answers, MustAsk
from bot.framework.context import Context
from bot.framework.events import NAMES_LEARNED
from bot.framework.registry import timer
from storage import outbox
from storage.outbox import OutboxEntry
from storage.timers import Timer

NAMES = TimerKind("names")
_NAME_WAIT, _TIMERS_WAIT = 1.5, 5.0
# This leaves some of the minute's allowance for names.
_MOST_ASKED = 50
_NAMES_AGAIN = 62.0


class NameLookup:
    def __init__(self, out: SendContext) -> None:
        self._out = out

    async def fill_in(
        self, entry: OutboxEntry, message: Message, *, hurried: bool
    ) -> tuple[Message, Receipt]:
        """Writes in a message's names. A `hurried` one does not wait to check an old name."""
        out = self._out
        if out.platform.pace.lookups is None or not naming.mentioned(message):
            return message, lambda ctx: None
        named, doubtful = await out.read(
            partial(naming.from_storage, message=message, now=out.clock.now())
        )
        if hurried:
            doubtful = naming.nameless(named)
        answers = await _profiles(out, doubtful, _NAME_WAIT)
        learned = {person: profile for person, profile in answers.items() if profile}
        named = naming.with_names(
            named, {id: each.name for id, each in learned.items() if each.name}
        )
        put_off = bool(naming.nameless(named) - answers.keys())
        return named, partial(_remember, entry, learned, put_off)


async def answer(question: MustAsk, answers: Answers, out: SendContext, *, hurried: bool) -> None:
    """Adds what comes in time. The work goes on without the rest, as an outage must not stop it."""
    wait = _NAME_WAIT if hurried else _TIMERS_WAIT
    found = await _profiles(out, question.people[:_MOST_ASKED], wait)
    for person in question.people:
        profile = found.get(person)
        answers.profiles[person] = profile and profile._replace(name=naming.tidy(profile.name))
    if question.groups:
        listing = out.tasks.start(out.platform.groups(out.server.id))
        await asyncio.wait([listing], timeout=wait)
        answers.has_groups, answers.groups = True, listing.result() if listing.done() else None


async def _profiles(
    out: SendContext, people: Iterable[str], wait: float
) -> dict[str, Profile | None]:
    """Asks about as many as the allowance lets it, and returns the answers that come in time."""
    asked = {
        person: out.tasks.start(out.platform.profile(out.server.id, person))
        for person in people
        if out.lookups.take(out.clock.now())
    }
    return await done_within(wait, asked)


def _remember(
    entry: OutboxEntry, learned: Mapping[str, Profile], put_off: bool, ctx: Context
) -> None:
    if put_off:
        ctx.set_timer(NAMES, entry.id, ctx.now + _NAMES_AGAIN)
    # Someone may have been erased while their name was on its way.
    if learned and (current := outbox.find(ctx.db, entry.key)) and current.body:
        still = sorted(learned.keys() & naming.mentioned(decode(current.body)))
        naming.learn(ctx.db, names := {each: learned[each].name for each in still}, ctx.now)
        NAMES_LEARNED.send(ctx, names)
        for person in (each for each in still if learned[each].gone):
            departed(ctx, person)


@timer(NAMES)
def fill_in_names(ctx: Context, due: Timer) -> None:
    if entry := outbox.numbered(ctx.db, due.subject):
        ctx.touch(entry.key)
