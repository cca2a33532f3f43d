"""Taking one outbox entry to the platform, and saying what is to be written down afterwards."""

import asyncio
import logging
from collections.abc import Callable
from hashlib import blake2b
from typing import Protocol, TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.message import Message, Picture, decode, plain, say
from bot.chat.platform import (
    MessageGone,
    NoThreads,
    PictureNotReady,
    PictureRefused,
    Platform,
    SendFailure,
    ThreadGone,
    Undeliverable,
)
from bot.chat.request import Place, Profile
from bot.core import naming, picturing
from bot.core.clock import Clock
from bot.core.pacing import Allowance
from bot.core.picturing import Prepared
from bot.core.tasks import BackgroundTasks
from bot.features.people.leaving import mark_gone
from bot.framework.actions import TimerKind
from bot.framework.context import Context
from bot.framework.registry import UNDELIVERABLE, UNTHREADED, timer
from bot.language import _
from bot.language.wording import NAMELESS
from bot.pictures.drawing import draw
from storage import outbox
from storage.folder import Server
from storage.outbox import OutboxEntry
from storage.timers import Timer

log = logging.getLogger("teabot")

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
        tasks: BackgroundTasks,
        draws: bool = True,
    ) -> None:
        self._server, self.platform, self._transact = server, platform, transact
        self._clock, self._tasks = clock, tasks
        self._lookups = Allowance(platform.pace.lookups or 1)
        self._draws = draws
        self._prepared: LRUCache[int, Prepared] = LRUCache(50)
        self._preparing: set[int] = set()

    async def deliver(self, entry: OutboxEntry) -> Receipt:
        server, platform = self._server.id, self.platform
        if entry.body is None:
            await platform.delete(server, Place(entry.channel, entry.thread), entry.ref or "")
            return lambda ctx: outbox.forget(ctx.db, entry)
        stored = decode(entry.body)
        picture = stored.picture if self._draws else None
        digest, shown = picturing.digest_of(picture) if picture else "", None
        message, learned, put_off = await self._named(
            replace(stored, picture=picture), entry.urgent and not entry.live
        )
        gone = {person for person, profile in learned.items() if profile.gone}
        if ref := entry.ref:
            shown = await self._edit(entry, message, digest)
        else:
            ref = await self._post(entry, picturing.with_picture(message, None))

        def receipt(ctx: Context) -> None:
            outbox.delivered(ctx.db, entry, ref, ctx.now)
            if shown is not None and (picture or entry.picture):
                picturing.settle(ctx, entry, digest, shown)
            elif picture:
                picturing.owe(ctx, entry)
            if put_off:
                ctx.set_timer(NAMES, entry.id, ctx.now + _NAMES_AGAIN)
            # Someone may have been erased while their name was on its way.
            if learned and (current := outbox.find(ctx.db, entry.key)) and current.body:
                still = learned.keys() & naming.mentioned(decode(current.body))
                naming.learn(ctx.db, {each: learned[each].name for each in still}, ctx.now)
                for person in sorted(gone & still):
                    mark_gone(ctx, person)

        return receipt

    async def prepare_picture(self, entry: OutboxEntry) -> None:
        """If this fails, the entry's timer tries again."""
        picture = decode(entry.body).picture if entry.body else None
        digest = picturing.digest_of(picture) if picture else ""
        if picture is None or not self._draws or picturing.settled_ref(entry, digest) is not None:
            ref = picturing.settled_ref(entry, digest) or ""
            await self._transact(lambda ctx: picturing.settle(ctx, entry, digest, ref))
            return
        if entry.id in self._preparing:
            return
        self._preparing.add(entry.id)
        try:
            ready = self._prepared.get(entry.id)
            if ready is None or ready.digest != digest:
                ready = self._prepared[entry.id] = await self._upload(entry, picture, digest)
            ready.due = True
            await self._transact(lambda ctx: ctx.touch(entry.key), durable=False)
        except (PictureRefused, Undeliverable) as why:
            log.warning(
                "a picture was refused", extra={"server": str(self._server), "why": str(why)}
            )
            await self._transact(lambda ctx: picturing.settle(ctx, entry, digest, ""))
        finally:
            self._preparing.discard(entry.id)

    async def _upload(self, entry: OutboxEntry, picture: Picture, digest: str) -> Prepared:
        everyone = Message((tuple(naming.silenced(picture.spans())),), picture=picture)
        if self.platform.pace.lookups is None:
            named = naming.with_names(everyone, {each: each for each in naming.mentioned(everyone)})
        else:
            named = (await self._named(everyone, hurried=True))[0]
        png = await draw(picture := named.picture or picture)
        place, alt = Place(entry.channel, entry.thread), plain(picture.alt, NAMELESS)
        ref = await self.platform.upload(self._server.id, place, png, alt)
        return Prepared(digest, ref, png, None if entry.pending else entry.body)

    async def _edit(self, entry: OutboxEntry, message: Message, digest: str) -> str | None:
        """Returns the picture's reference, as `settled_ref` does."""
        server, place, ref = self._server.id, Place(entry.channel, entry.thread), entry.ref or ""
        shown, ready = picturing.settled_ref(entry, digest), self._prepared.get(entry.id)
        if shown is not None or not (ready and ready.due and ready.digest == digest):
            await self.platform.edit(server, place, ref, picturing.with_picture(message, shown))
            return shown
        try:
            await self.platform.edit(
                server, place, ref, picturing.with_picture(message, ready.ref, ready.png)
            )
        except (PictureNotReady, PictureRefused) as why:
            ready.due, shown = False, "" if isinstance(why, PictureRefused) else None
            if ready.body != entry.body:
                # The text has changed too, so it is tried again without the picture.
                ready.body = entry.body
                raise
            return shown
        del self._prepared[entry.id]
        return ready.ref

    async def _post(self, entry: OutboxEntry, message: Message) -> str:
        if entry.under:
            entry.thread = await self._thread_under(entry.under)
        server, place = self._server.id, Place(entry.channel, entry.thread)
        name = f"{self._server} {entry.key} {entry.id} {entry.edition} {entry.changed_at}"
        nonce = blake2b(name.encode()).hexdigest()[:24]
        ref = await self.platform.post(server, place, message, nonce)
        if message.reactions:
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
    if entry := outbox.numbered(ctx.db, due.subject):
        ctx.touch(entry.key)


def after_refusal(
    ctx: Context, entry: OutboxEntry, failure: SendFailure, *, last_try: bool
) -> None:
    """The platform will never take it as it is."""
    if entry.ref and entry.body and entry.vital:
        still_there = not isinstance(failure, (MessageGone, ThreadGone))
        outbox.renew(ctx.db, entry.key, ctx.now, take_down=still_there)
    elif entry.ref:
        outbox.forget(ctx.db, entry)
    elif isinstance(failure, NoThreads) and entry.under and not last_try:
        outbox.thread_opened(ctx.db, entry.under, "")
        prefix, subject = entry.under.split(":")[:2]
        UNTHREADED[prefix](ctx, int(subject))
    elif isinstance(failure, ThreadGone) and not last_try:
        outbox.rehome(ctx.db, entry, ctx.now)
    else:
        _give_up(ctx, entry, failure.args[0] if failure.args else "")


def _give_up(ctx: Context, entry: OutboxEntry, why: str) -> None:
    prefix, subject = entry.key.split(":")[:2]
    if abandon := UNDELIVERABLE.get(prefix):
        abandon(ctx, int(subject))
    outbox.forget(ctx.db, entry)
    if entry.asker:
        words = say(
            _("I couldn't post that, so I've called it off. {why}", why=why)
            if abandon
            else _("I couldn't post that, though what you did still counts. {why}", why=why)
        )
        place = Place(entry.channel, None if entry.under else entry.thread)
        ctx.whisper(place, entry.asker, words)
