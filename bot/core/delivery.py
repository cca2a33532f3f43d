"""Taking one outbox entry to the platform, and saying what is to be written down afterwards."""

from dataclasses import dataclass
from hashlib import blake2b

from msgspec.structs import replace

from bot.chat.controls import mark_of
from bot.chat.message import Message, decode
from bot.chat.platform import Posted, SendFailure
from bot.chat.request import Place
from bot.core import budget, naming, refusals
from bot.core.name_lookup import NameLookup
from bot.core.picturing import Load, Picturing, carrying
from bot.core.send_context import Receipt, SendContext
from bot.framework.context import Context
from storage import outbox, uploads
from storage.outbox import OutboxEntry, Posts


@dataclass
class Attempt:
    """One try at sending an entry, and how far it got."""

    entry: OutboxEntry
    # Whether a post has been charged for. `entry` has the budget as it was before.
    charged: bool = False
    carried: Load | None = None
    picture_failed: bool = False


class Delivery:
    def __init__(self, out: SendContext, names: NameLookup, pictures: Picturing) -> None:
        self._out, self._names, self._pictures = out, names, pictures

    async def deliver(self, attempt: Attempt) -> Receipt:
        entry, server, platform = attempt.entry, self._out.server.id, self._out.platform
        if entry.body is None:
            await self._delete(entry)
            return lambda ctx: outbox.forget(ctx.db, entry)
        stored = decode(entry.body)
        picture = stored.picture if self._out.draws else None
        if entry.ref is None and entry.under:
            entry.thread = await self._thread_under(entry.under)
        pinged = (
            entry.posts.pinged
            if entry.ref
            else budget.may_ping(entry.posts, stored.pings(), self._out.clock.now(), platform.pace)
        )
        message, names_receipt = await self._names.fill_in(
            entry, naming.pinging_only(stored, pinged), hurried=entry.urgent and not entry.live
        )
        attempt.carried = self._pictures.load_for(entry)
        message, whole = await carrying(message, attempt.carried), True
        if ref := entry.ref:
            await platform.edit(server, Place(entry.channel, entry.thread), ref, message)
        elif posts := await self._charge(attempt, message):
            ref, whole = await self._post(entry, naming.pinging_only(message, posts.pinged))
            # A repeat that the platform has ignored leaves the words of the first.
            whole &= not (entry.posts.count and platform.pace.repeats_ignored_for)
        else:
            return lambda ctx: refusals.give_up_in_doubt(ctx, self._out.server, entry)
        picture_receipt = self._pictures.receipt(entry, picture, attempt.carried)

        def receipt(ctx: Context) -> None:
            outbox.delivered(ctx.db, entry, ref, ctx.now, whole=whole)
            picture_receipt(ctx)
            names_receipt(ctx)

        return receipt

    async def _delete(self, entry: OutboxEntry) -> None:
        server, platform = self._out.server.id, self._out.platform
        if not entry.key.startswith(outbox.FILE):
            await platform.delete(server, Place(entry.channel, entry.thread), entry.ref or "")
        elif platform.files:
            await platform.files.delete(server, entry.ref or "")

    async def _charge(self, attempt: Attempt, message: Message) -> Posts | None:
        """Writes the post down before it leaves. Returns None if it must not."""
        out = self._out
        if attempt.entry.posts.not_before and budget.has_one_left(attempt.entry.posts):
            # Or an outage of two minutes would spend the last post too.
            await out.platform.must_be_answering(out.server.id)
        if out.tasks.stopping:
            raise SendFailure("teabot is stopping")

        def charge(ctx: Context) -> Posts | None:
            if (entry := outbox.still_unposted(ctx.db, attempt.entry)) is None:
                return None
            if posts := budget.charge(entry.posts, message.pings(), ctx.now, out.platform.pace):
                posts = replace(posts, mark=mark_of(self._nonce(attempt.entry)))
                outbox.save(ctx.db, replace(entry, posts=posts, thread=attempt.entry.thread))
                if attempt.carried:
                    uploads.mark(ctx.db, attempt.carried.ref, sent=True)
            return posts

        # It outlives the process. After a power cut the post would ping again, once.
        posts = await out.transact(charge, durable=False)
        attempt.charged = posts is not None
        return posts

    async def _post(self, entry: OutboxEntry, message: Message) -> Posted:
        server, place = self._out.server.id, Place(entry.channel, entry.thread)
        posted = await self._out.platform.post(server, place, message, self._nonce(entry))
        # A passing reminder hears its reaction, but is not worth a call to offer it.
        # Nor is an offer that fails worth another.
        if message.reactions and (entry.live or entry.urgent):
            self._out.tasks.start(self._out.platform.garnish(server, place, posted.ref, message))
        return posted

    def _nonce(self, entry: OutboxEntry) -> str:
        name = f"{self._out.server} {entry.key} {entry.id} {entry.edition} {entry.changed_at}"
        return blake2b(name.encode()).hexdigest()[:24]

    async def _thread_under(self, key: str) -> str | None:
        parent = await self._out.read(lambda db: outbox.find(db, key))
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
