"""What becomes of a message that the platform has refused."""

from bot.chat.message import say
from bot.chat.platform import MessageGone, NoThreads, SendFailure, ThreadGone
from bot.chat.request import Place
from bot.framework.context import Context
from bot.framework.registry import UNDELIVERABLE, UNTHREADED
from bot.language import _
from storage import outbox
from storage.outbox import OutboxEntry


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
