"""Adding a picture to a message that has been sent. The text never waits for it.

A timer says that one is owed, so it outlives a restart. When the timer fires, the picture is drawn
and uploaded, and the message is marked for an edit that brings it in.
"""

import logging
from dataclasses import dataclass
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from bot.chat.message import Message, Picture
from bot.framework.actions import TimerKind
from bot.framework.context import Context
from bot.framework.registry import timer
from storage import outbox
from storage.outbox import OutboxEntry
from storage.timers import Timer

log = logging.getLogger("teabot")

PICTURE = TimerKind("picture")
# Seconds until each next try. Slack can take 20 to scan a file.
_WAITS = (2, 2, 4, 4, 8, 16, 30, 60, 300, 900)


@dataclass
class Prepared:
    """A picture that is drawn and uploaded, and has yet to be shown."""

    digest: str
    ref: str
    png: bytes
    # The message as the platform had it by then.
    body: str | None
    due: bool = True


def digest_of(picture: Picture) -> str:
    return blake2b(msgspec.json.encode(picture, enc_hook=str), digest_size=8).hexdigest()


def settled_ref(entry: OutboxEntry, digest: str) -> str | None:
    """The platform's name for it, "" if it was given up, or None while it is owed."""
    known, _, ref = (entry.picture or "").partition(":")
    return ref if known == digest and entry.ref else None


def with_picture(message: Message, ref: str | None, png: bytes = b"") -> Message:
    picture = replace(message.picture, ref=ref, png=png) if message.picture and ref else None
    return replace(message, picture=picture) if message.picture else message


def owe(ctx: Context, entry: OutboxEntry) -> None:
    if not outbox.picture_tries(ctx.db, entry.id):
        ctx.set_timer(PICTURE, entry.id, ctx.now)


def settle(ctx: Context, entry: OutboxEntry, digest: str, ref: str) -> None:
    outbox.set_picture(ctx.db, entry.id, f"{digest}:{ref}", 0)
    ctx.cancel_timer(PICTURE, entry.id)


@timer(PICTURE)
def try_picture(ctx: Context, due: Timer) -> None:
    if (entry := outbox.numbered(ctx.db, due.subject)) is None:
        return
    if entry.picture_tries >= len(_WAITS):
        log.warning("a picture was given up", extra={"key": entry.key})
        return
    outbox.set_picture(ctx.db, entry.id, entry.picture, entry.picture_tries + 1)
    ctx.set_timer(PICTURE, entry.id, ctx.now + _WAITS[entry.picture_tries])
    ctx.pictures_owed.append(entry)
