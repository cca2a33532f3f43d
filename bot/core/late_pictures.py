"""A picture that has missed its message: it is edited in, or else shared into the thread."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.chat.message import Picture, decode
from bot.chat.platform import Files, SendFailure, ThreadGone, Undeliverable
from bot.chat.request import Place
from bot.core import picture_records as records
from bot.core.picture_making import PictureMaking
from bot.core.send_context import SendContext
from bot.framework.context import Context
from bot.language import words_in
from bot.language.wording import NAMELESS
from bot.pictures.drawing import DrawingFailed
from storage import outbox, uploads
from storage.outbox import OutboxEntry
from storage.uploads import Upload

# A share is a new message, which would be a surprise under an old one.
_SHARED_WITHIN = sum(records.WAITS) + 60


def is_too_old_to_share(entry: OutboxEntry, now: float) -> bool:
    return entry.posts.left_at is None or now - entry.posts.left_at > _SHARED_WITHIN


class LatePictures:
    def __init__(
        self, out: SendContext, making: PictureMaking, on_drawn: Callable[[OutboxEntry], None]
    ) -> None:
        self._out, self._making, self._on_drawn = out, making, on_drawn
        self._in_hand: set[int] = set()

    async def follow(self, entry: OutboxEntry) -> None:
        """If this fails, the entry's timer tries again."""
        out, picture = self._out, records.picture_in(entry) if self._out.draws else None
        digest, files = records.digest_of(picture), out.platform.files
        if picture is None or records.settled_ref(entry, digest) is not None:
            await out.transact(lambda ctx: ctx.cancel_timer(records.PICTURE, entry.id))
        elif entry.picture_tries >= len(records.WAITS) or (
            files and is_too_old_to_share(entry, out.clock.now())
        ):
            await out.transact(partial(self._give_up, entry, digest, "it took too long"))
        elif entry.id not in self._in_hand:
            self._in_hand.add(entry.id)
            try:
                await (self._share(files, entry, picture) if files else self._edit(entry, picture))
            except (SendFailure, DrawingFailed) as why:
                await self._failed(entry, digest, why)
            finally:
                self._in_hand.discard(entry.id)

    async def _edit(self, entry: OutboxEntry, picture: Picture) -> None:
        # First, so that no edit is spent before there is something to show.
        await self._making.draw(entry, picture)
        self._on_drawn(entry)
        await self._out.transact(lambda ctx: ctx.touch(entry.key), durable=False)

    async def _share(self, files: Files, entry: OutboxEntry, picture: Picture) -> None:
        """At most once: it counts as shared before the call, unless that certainly fails."""

        def claim(ctx: Context, now: OutboxEntry, upload: Upload) -> bool:
            if now.ref == entry.ref and records.settled_ref(now, upload.digest) is None:
                records.settle(ctx, now, upload.digest, "")
                upload.sent = True
            return upload.sent

        named, png = await self._making.draw(entry, picture)
        ref = await self._making.stage(files, entry, picture, png, claim)
        # Nothing owes it any more, so a shutdown waits for this part.
        await asyncio.shield(self._out.tasks.start(self._complete(files, entry, ref, named)))

    async def _complete(self, files: Files, entry: OutboxEntry, ref: str, named: Picture) -> None:
        def owe_again(ctx: Context) -> None:
            uploads.mark(ctx.db, ref, sent=False)
            outbox.set_picture(ctx.db, entry.id, None, entry.picture_tries + 1)
            ctx.set_timer(records.PICTURE, entry.id, ctx.now + records.WAITS[entry.picture_tries])

        thread = Place(entry.channel, entry.thread or entry.ref)
        digest = records.digest_of(records.picture_in(entry))
        try:
            await files.complete(self._out.server.id, ref, thread, _title(entry, named))
        except SendFailure as failure:
            if not failure.may_have_worked:
                await self._out.transact(owe_again)
            await self._failed(entry, digest, failure)
        finally:
            await self._making.delete_if_discarded(ref)

    async def _failed(self, entry: OutboxEntry, digest: str, why: Exception) -> None:
        if isinstance(why, (Undeliverable, ThreadGone)):
            await self._out.transact(partial(self._give_up, entry, digest, str(why)))
        else:
            records.log_failure(self._out.server, entry, why)

    def _give_up(self, entry: OutboxEntry, digest: str, why: str, ctx: Context) -> None:
        records.give_up(ctx, self._out.server, entry, digest, why)
        ctx.posted = True


def _title(entry: OutboxEntry, named: Picture) -> str:
    return named.described(words_in(decode(entry.body or "").language, NAMELESS))
