"""Taking one outbox entry to the platform, and saying what is to be written down afterwards."""

import asyncio
from collections.abc import Callable
from hashlib import blake2b
from typing import Protocol, TypeVar

from bot.chat.message import Message, decode, say
from bot.chat.platform import (
    MessageGone,
    NoThreads,
    Platform,
    SendFailure,
    ThreadGone,
)
from bot.chat.request import Place, Profile
from bot.core import naming
from bot.core.clock import Clock
from bot.core.pacing import Allowance
from bot.core.tasks import BackgroundTasks
from bot.features.people.leaving import mark_gone
from bot.framework.actions import TimerKind
from bot.framework.context import Context
from bot.framework.registry import UNDELIVERABLE, UNTHREADED, timer
from bot.language import _
from storage import outbox
from storage.folder import Server
from storage.outbox import OutboxEntry
from storage.timers import Timer

T = TypeVar("T")
Receipt = Callable[[Context], None]

NAMES = TimerKind("names")
_NAME_WAIT = 1.5
_NAMES_AGAIN = 62.0


class Transact(Protocol):
    async def __call__(self, work: Callable[[Context], T], *, durable: bool = True) -> T: ...


class Delivery:
    def __init__(
        self,
        server: Server,
        platform: Platform,
        transact: Transact,
        clock: Clock,
        chores: BackgroundTasks,
    ) -> None:
        self._server, self.platform, self._transact = server, platform, transact
        self._clock, self._tasks = clock, chores
        self._lookups = Allowance(platform.pace.lookups or 1)

    async def deliver(self, letter: OutboxEntry) -> Receipt:
        server, platform = self._server.id, self.platform
        if letter.body is None:
            await platform.delete(server, Place(letter.channel, letter.thread), letter.ref or "")
            return lambda ctx: outbox.forget(ctx.db, letter)
        message, learned, put_off = await self._named(
            decode(letter.body), letter.urgent and not letter.live
        )
        gone = {person for person, profile in learned.items() if profile.gone}
        if ref := letter.ref:
            await platform.edit(server, Place(letter.channel, letter.thread), ref, message)
        else:
            ref = await self._post(letter, message)

        def receipt(ctx: Context) -> None:
            outbox.delivered(ctx.db, letter, ref, ctx.now)
            if put_off:
                ctx.set_timer(NAMES, letter.id, ctx.now + _NAMES_AGAIN)
            # Someone may have been erased while their name was on its way.
            if learned and (current := outbox.find(ctx.db, letter.key)) and current.body:
                still = learned.keys() & naming.mentioned(decode(current.body))
                naming.learn(ctx.db, {each: learned[each].name for each in still}, ctx.now)
                for person in sorted(gone & still):
                    mark_gone(ctx, person)

        return receipt

    async def _post(self, letter: OutboxEntry, message: Message) -> str:
        if letter.under:
            letter.thread = await self._thread_under(letter.under)
        server, place = self._server.id, Place(letter.channel, letter.thread)
        name = f"{self._server} {letter.key} {letter.id} {letter.edition} {letter.changed_at}"
        nonce = blake2b(name.encode()).hexdigest()[:24]
        ref = await self.platform.post(server, place, message, nonce)
        if message.reactions or message.chart:
            self._tasks.start(self.platform.garnish(server, place, ref, message))
        return ref

    async def _named(
        self, message: Message, hurried: bool
    ) -> tuple[Message, dict[str, Profile], bool]:
        """Also returns the profiles that it asked for, and whether a name must wait."""
        if self.platform.pace.lookups is None or not naming.mentioned(message):
            return message, {}, False
        named, doubtful = await self._transact(
            lambda ctx: naming.from_storage(ctx.db, message, ctx.now)
        )
        if hurried:
            doubtful = naming.nameless(named)
        asked = {
            person: self._tasks.start(self.platform.profile(self._server.id, person))
            for person in doubtful
            if self._lookups.take(self._clock.now())
        }
        if asked:
            await asyncio.wait(asked.values(), timeout=_NAME_WAIT)
        answers = {person: task.result() for person, task in asked.items() if task.done()}
        learned = {person: profile for person, profile in answers.items() if profile}
        named = naming.with_names(
            named, {id: each.name for id, each in learned.items() if each.name}
        )
        return named, learned, bool(naming.nameless(named) - answers.keys())

    async def _thread_under(self, key: str) -> str | None:
        parent = await self._transact(lambda ctx: outbox.find(ctx.db, key))
        if parent is None or parent.ref is None or parent.body is None:
            return None
        if parent.thread or parent.own_thread is not None:
            return parent.thread or parent.own_thread or None
        title = decode(parent.body).title
        thread = await self.platform.open_thread(self._server.id, parent.channel, parent.ref, title)
        await self._transact(lambda ctx: outbox.thread_opened(ctx.db, key, thread))
        return thread


@timer(NAMES)
def fill_in_names(ctx: Context, due: Timer) -> None:
    if letter := outbox.numbered(ctx.db, due.subject):
        ctx.touch(letter.key)


def after_refusal(
    ctx: Context, letter: OutboxEntry, failure: SendFailure, *, last_try: bool
) -> None:
    """The platform will never take it as it is."""
    if letter.ref and letter.body and letter.vital:
        still_there = not isinstance(failure, (MessageGone, ThreadGone))
        outbox.renew(ctx.db, letter.key, ctx.now, take_down=still_there)
    elif letter.ref:
        outbox.forget(ctx.db, letter)
    elif isinstance(failure, NoThreads) and letter.under and not last_try:
        outbox.thread_opened(ctx.db, letter.under, "")
        prefix, subject = letter.under.split(":")[:2]
        UNTHREADED[prefix](ctx, int(subject))
    elif isinstance(failure, ThreadGone) and not last_try:
        outbox.rehome(ctx.db, letter, ctx.now)
    else:
        _give_up(ctx, letter, failure.args[0] if failure.args else "")


def _give_up(ctx: Context, letter: OutboxEntry, why: str) -> None:
    prefix, subject = letter.key.split(":")[:2]
    if abandon := UNDELIVERABLE.get(prefix):
        abandon(ctx, int(subject))
    outbox.forget(ctx.db, letter)
    if letter.asker:
        words = say(
            _("I couldn't post that, so I've called it off. {why}", why=why)
            if abandon
            else _("I couldn't post that, though what you did still counts. {why}", why=why)
        )
        place = Place(letter.channel, None if letter.under else letter.thread)
        ctx.whisper(place, letter.asker, words)
