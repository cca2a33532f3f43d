"""Sending a picture with its message, which waits a moment. Trouble costs only the picture."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from zlib import crc32

from msgspec.structs import replace

from bot.chat.message import Mention, Message, Picture
from bot.chat.platform import (
    CannotEdit,
    MessageGone,
    OutcomeUnknown,
    PictureNotReady,
    PictureRefused,
    SendFailure,
    Undeliverable,
)
from bot.core import picture_records as records
from bot.core.late_pictures import LatePictures, is_too_old_to_share
from bot.core.name_lookup import NameLookup
from bot.core.picture_making import PictureMaking
from bot.core.send_context import Receipt, SendContext
from bot.framework.context import Context
from bot.pictures.drawing import DrawingFailed, can_write
from storage.outbox import OutboxEntry

# With the call that follows, three seconds.
HOLD = 2.8
_MOST_DOUBTS = 3


@dataclass
class Load:
    """The picture that a pending message is to carry."""

    digest: str
    edition: int
    hold_ends: float
    ready_at: float = inf
    # Empty while there is nothing to carry.
    ref: str = ""
    png: bytes = b""
    # Why the message goes without it.
    refused: str = ""
    doubts: int = 0


async def carrying(message: Message, load: Load | None) -> Message:
    """Gives a message its picture. Where that is missing, or lacks a name, its words stand in."""
    if (picture := message.picture) is None:
        return message
    named = (each.name or each.person for each in picture.alt if isinstance(each, Mention))
    if not (load and await can_write(list(named))):
        message = replace(message, lines=(picture.alt, *message.lines))
    return replace(message, picture=load and replace(picture, ref=load.ref, png=load.png))


class Picturing:
    def __init__(self, out: SendContext, names: NameLookup, on_ready: Callable[[], None]) -> None:
        self._out, self._making, self._on_ready = out, PictureMaking(out, names), on_ready
        self._loads: dict[int, Load] = {}
        self.late = LatePictures(out, self._making, self._forget)

    def holds(self, pending: Sequence[OutboxEntry], on_the_way: Container[int]) -> dict[int, float]:
        """Starts on the pictures that are new. Returns until when each entry waits for its own."""
        before, self._loads = self._loads, {}
        for entry in pending if self._out.draws else ():
            if picture := records.picture_in(entry):
                load, digest = before.get(entry.id), records.digest_of(picture)
                if load and (load.digest, load.edition) == (digest, entry.edition):
                    self._loads[entry.id] = load
                elif entry.id not in on_the_way:
                    self._loads[entry.id] = self._start(entry, picture, digest)
        return {id: min(load.ready_at, load.hold_ends) for id, load in self._loads.items()}

    def load_for(self, entry: OutboxEntry) -> Load | None:
        load = self._loads.get(entry.id)
        if load is None or load.refused or not self._may_carry(entry, load.digest):
            return None
        if entry.ref and self._out.platform.files:
            load.ref = records.settled_ref(entry, load.digest) or ""
        return load if load.ref else None

    def takes_the_blame(self, entry: OutboxEntry, load: Load, failure: Exception) -> bool:
        """Whether the message is fine, and is to be tried again at once without its picture."""
        if isinstance(failure, PictureNotReady):
            load.ref = ""
            return True
        if isinstance(failure, OutcomeUnknown) and entry.ref:
            load.doubts += 1
        refusal = isinstance(failure, (PictureRefused, Undeliverable, CannotEdit))
        in_doubt = entry.ref is None and getattr(failure, "may_have_worked", False)
        if load.doubts >= _MOST_DOUBTS or (
            refusal and not in_doubt and not isinstance(failure, MessageGone)
        ):
            load.refused = repr(failure)
        return bool(load.refused)

    def receipt(self, entry: OutboxEntry, picture: Picture | None, carried: Load | None) -> Receipt:
        """For a message that has been sent."""
        digest, load = records.digest_of(picture), self._loads.get(entry.id)
        refused = load.refused if load and load.digest == digest else ""
        return partial(self._note, entry, digest, carried.ref if carried else "", refused)

    def _note(self, entry: OutboxEntry, digest: str, ref: str, refused: str, ctx: Context) -> None:
        settled = records.settled_ref(entry, digest)
        if not (digest or entry.picture) or settled == ref:
            return
        old_news = entry.ref and entry.picture and is_too_old_to_share(entry, ctx.now)
        if refused and not ref:
            records.give_up(ctx, self._out.server, entry, digest, refused)
        elif ref or not digest or (old_news and self._out.platform.files):
            records.settle(ctx, entry, digest, ref)
        else:
            records.owe(ctx, entry, digest)

    def _may_carry(self, entry: OutboxEntry, digest: str) -> bool:
        """A second post goes as text, in case the picture was what went wrong with the first."""
        return records.settled_ref(entry, digest) != "" if entry.ref else not entry.posts.count

    def _start(self, entry: OutboxEntry, picture: Picture, digest: str) -> Load:
        load = Load(digest, entry.edition, self._out.clock.now() + HOLD)
        if self._may_carry(entry, digest) and not (entry.ref and self._out.platform.files):
            self._out.tasks.start(self._prepare(entry, picture, load), dispensable=True)
        else:
            load.ready_at = -inf
        return load

    async def _prepare(self, entry: OutboxEntry, picture: Picture, load: Load) -> None:
        out, wait = self._out, 0.0
        try:
            png = (await self._making.draw(entry, picture))[1]
            if (files := out.platform.files) is None:
                load.ref, load.png = f"tea-{crc32(png):08x}.png", png
            elif self._loads.get(entry.id) is load:
                ref = await self._making.stage(
                    files, entry, picture, png, lambda ctx, now, upload: now.ref is None
                )
                try:
                    await files.complete(out.server.id, ref, None, "")
                finally:
                    await self._making.delete_if_discarded(ref)
                load.ref, wait = ref, files.scan_time
        except Undeliverable as why:
            load.refused = str(why)
        except (SendFailure, DrawingFailed) as why:
            records.log_failure(out.server, entry, why)
        finally:
            load.ready_at = out.clock.now() + wait
            self._on_ready()

    def _forget(self, entry: OutboxEntry) -> None:
        """So that an edit that is already waiting takes the picture up."""
        if (load := self._loads.get(entry.id)) and not load.ref:
            del self._loads[entry.id]
