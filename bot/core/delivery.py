"""Taking one outbox entry to the platform, and saying what is to be written down afterwards."""

import logging
from dataclasses import dataclass
from hashlib import blake2b

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.message import Message, Picture, decode, plain
from bot.chat.platform import (
    PictureNotReady,
    PictureRefused,
    SendFailure,
    Undeliverable,
)
from bot.chat.request import Place
from bot.core import budget, naming, picturing, refusals
from bot.core.name_lookup import NameLookup
from bot.core.picturing import Prepared
from bot.core.send_context import Receipt, SendContext
from bot.framework.context import Context
from bot.language.wording import NAMELESS
from bot.pictures.drawing import draw
from storage import outbox
from storage.outbox import OutboxEntry, Posts

log = logging.getLogger("teabot")


@dataclass
class Attempt:
    """One try at sending an entry, and how far it got."""

    entry: OutboxEntry
    # Whether a post has been charged for. `entry` has the budget as it was before.
    charged: bool = False


class Delivery:
    def __init__(self, out: SendContext) -> None:
        self._out, self._names = out, NameLookup(out)
        self._prepared: LRUCache[int, Prepared] = LRUCache(50)
        self._preparing: set[int] = set()

    async def deliver(self, attempt: Attempt) -> Receipt:
        entry, server, platform = attempt.entry, self._out.server.id, self._out.platform
        if entry.body is None:
            await platform.delete(server, Place(entry.channel, entry.thread), entry.ref or "")
            return lambda ctx: outbox.forget(ctx.db, entry)
        stored = decode(entry.body)
        picture = stored.picture if self._out.draws else None
        digest, shown = picturing.digest_of(picture) if picture else "", None
        if entry.ref is None and entry.under:
            entry.thread = await self._thread_under(entry.under)
        pinged = (
            entry.posts.pinged
            if entry.ref
            else budget.may_ping(entry.posts, stored.pings(), self._out.clock.now(), platform.pace)
        )
        message, names_receipt = await self._names.fill_in(
            entry,
            naming.pinging_only(replace(stored, picture=picture), pinged),
            hurried=entry.urgent and not entry.live,
        )
        whole = True
        if ref := entry.ref:
            shown = await self._edit(entry, message, digest)
        elif posts := await self._charge(attempt, message):
            message = naming.pinging_only(picturing.with_picture(message, None), posts.pinged)
            ref = await self._post(entry, message)
            # A repeat that the platform has ignored leaves the words of the first.
            whole = not (entry.posts.count and platform.pace.repeats_ignored_for)
        else:
            return lambda ctx: refusals.give_up_in_doubt(ctx, self._out.server, entry)

        def receipt(ctx: Context) -> None:
            outbox.delivered(ctx.db, entry, ref, ctx.now, whole=whole)
            if shown is not None and (picture or entry.picture):
                picturing.settle(ctx, entry, digest, shown)
            elif picture:
                picturing.owe(ctx, entry)
            names_receipt(ctx)

        return receipt

    async def prepare_picture(self, entry: OutboxEntry) -> None:
        """If this fails, the entry's timer tries again."""
        picture = decode(entry.body).picture if entry.body else None
        digest = picturing.digest_of(picture) if picture else ""
        if (
            picture is None
            or not self._out.draws
            or picturing.settled_ref(entry, digest) is not None
        ):
            ref = picturing.settled_ref(entry, digest) or ""
            await self._out.transact(lambda ctx: picturing.settle(ctx, entry, digest, ref))
            return
        if entry.id in self._preparing:
            return
        self._preparing.add(entry.id)
        try:
            ready = self._prepared.get(entry.id)
            if ready is None or ready.digest != digest:
                ready = self._prepared[entry.id] = await self._upload(entry, picture, digest)
            ready.due = True
            await self._out.transact(lambda ctx: ctx.touch(entry.key), durable=False)
        except (PictureRefused, Undeliverable) as why:
            log.warning(
                "a picture was refused", extra={"server": str(self._out.server), "why": str(why)}
            )
            await self._out.transact(lambda ctx: picturing.settle(ctx, entry, digest, ""))
        finally:
            self._preparing.discard(entry.id)

    async def _upload(self, entry: OutboxEntry, picture: Picture, digest: str) -> Prepared:
        everyone = Message((tuple(naming.silenced(picture.spans())),), picture=picture)
        if self._out.platform.pace.lookups is None:
            named = naming.with_names(everyone, {each: each for each in naming.mentioned(everyone)})
        else:
            named = (await self._names.fill_in(entry, everyone, hurried=True))[0]
        png = await draw(picture := named.picture or picture)
        place, alt = Place(entry.channel, entry.thread), plain(picture.alt, NAMELESS)
        ref = await self._out.platform.upload(self._out.server.id, place, png, alt)
        return Prepared(digest, ref, png, None if entry.pending else entry.body)

    async def _edit(self, entry: OutboxEntry, message: Message, digest: str) -> str | None:
        """Returns the picture's reference, as `settled_ref` does."""
        server, place, ref = (
            self._out.server.id,
            Place(entry.channel, entry.thread),
            entry.ref or "",
        )
        shown, ready = picturing.settled_ref(entry, digest), self._prepared.get(entry.id)
        if shown is not None or not (ready and ready.due and ready.digest == digest):
            await self._out.platform.edit(
                server, place, ref, picturing.with_picture(message, shown)
            )
            return shown
        try:
            await self._out.platform.edit(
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

    async def _charge(self, attempt: Attempt, message: Message) -> Posts | None:
        """Writes the post down before it leaves. Returns None if it must not."""
        out = self._out
        if out.stopping():
            raise SendFailure("teabot is stopping")

        def charge(ctx: Context) -> Posts | None:
            if (entry := outbox.still_unposted(ctx.db, attempt.entry)) is None:
                return None
            if posts := budget.charge(entry.posts, message.pings(), ctx.now, out.platform.pace):
                outbox.save(ctx.db, replace(entry, posts=posts, thread=attempt.entry.thread))
            return posts

        # It outlives the process. After a power cut the post would ping again, once.
        posts = await out.transact(charge, durable=False)
        attempt.charged = posts is not None
        return posts

    async def _post(self, entry: OutboxEntry, message: Message) -> str:
        server, place = self._out.server.id, Place(entry.channel, entry.thread)
        name = f"{self._out.server} {entry.key} {entry.id} {entry.edition} {entry.changed_at}"
        nonce = blake2b(name.encode()).hexdigest()[:24]
        ref = await self._out.platform.post(server, place, message, nonce)
        if message.reactions:
            self._out.tasks.start(self._out.platform.garnish(server, place, ref, message))
        return ref

    async def _thread_under(self, key: str) -> str | None:
        parent = await self._out.transact(lambda ctx: outbox.find(ctx.db, key))
        if parent is None or parent.ref is None or parent.body is None:
            return None
        if parent.thread or parent.own_thread is not None:
            return parent.thread or parent.own_thread or None
        title = decode(parent.body).title
        thread = await self._out.platform.open_thread(
            self._out.server.id, parent.channel, parent.ref, title
        )
        await self._out.transact(lambda ctx: outbox.thread_opened(ctx.db, key, thread))
        return thread
