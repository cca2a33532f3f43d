"""What is written down about a message's picture: shown, given up, or owed by a timer."""

import logging
from hashlib import blake2b

import msgspec

from bot.chat.message import Picture, decode
from bot.core.metrics import GIVEN_UP, tally
from bot.framework.actions import TimerKind
from bot.framework.context import Context
from bot.framework.registry import timer
from storage import outbox, uploads
from storage.folder import Server
from storage.outbox import OutboxEntry
from storage.timers import Timer

log = logging.getLogger("teabot")

PICTURE = TimerKind("picture")
# Seconds until each next try.
WAITS = (5, 15, 40, 60, 300, 900)


def picture_in(entry: OutboxEntry) -> Picture | None:
    # Most have none, and are not worth decoding.
    return decode(entry.body).picture if entry.body and '"picture":' in entry.body else None


def digest_of(picture: Picture | None) -> str:
    if picture is None:
        return ""
    return blake2b(msgspec.json.encode(picture, enc_hook=str), digest_size=8).hexdigest()


def settled_ref(entry: OutboxEntry, digest: str) -> str | None:
    """Its file's name if it is in the message, "" if it never will be, or None while it is owed."""
    known, _, ref = (entry.picture or "").partition(":")
    return ref if known == digest and entry.ref else None


def settle(ctx: Context, entry: OutboxEntry, digest: str, ref: str) -> None:
    outbox.set_picture(ctx.db, entry.id, f"{digest}:{ref}" if digest else None, 0)
    uploads.discard_all_but(ctx.db, entry.id, digest, ctx.now)
    ctx.cancel_timer(PICTURE, entry.id)


def owe(ctx: Context, entry: OutboxEntry, digest: str) -> None:
    tries = outbox.picture_tries(ctx.db, entry.id)
    outbox.set_picture(ctx.db, entry.id, None, tries)
    uploads.discard_all_but(ctx.db, entry.id, digest, ctx.now)
    if not tries:
        ctx.set_timer(PICTURE, entry.id, ctx.now)


def log_failure(server: Server, entry: OutboxEntry, why: Exception) -> None:
    about = {"server": str(server), "key": entry.key, "why": str(why)}
    log.warning("a picture failed", extra=about)


def give_up(ctx: Context, server: Server, entry: OutboxEntry, digest: str, why: str) -> None:
    log.warning(
        "a picture was given up", extra={"server": str(server), "key": entry.key, "why": str(why)}
    )
    tally(GIVEN_UP, server.platform, "picture").inc()
    settle(ctx, entry, digest, "")
    uploads.discard_all_but(ctx.db, entry.id, "", ctx.now)


@timer(PICTURE)
def try_picture(ctx: Context, due: Timer) -> None:
    if (entry := outbox.numbered(ctx.db, due.subject)) and entry.ref:
        if entry.picture_tries < len(WAITS):
            ctx.set_timer(PICTURE, entry.id, ctx.now + WAITS[entry.picture_tries])
        outbox.set_picture(ctx.db, entry.id, entry.picture, entry.picture_tries + 1)
        ctx.pictures_owed.append(entry)
