"""What becomes of a message that the platform has refused, or that has spent its budget."""

import logging

from msgspec.structs import replace

from bot.chat.message import say
from bot.chat.platform import MessageGone, Misplaced, NoThreads, SendFailure, ThreadGone
from bot.chat.request import Place
from bot.core import budget, picture_records
from bot.core.metrics import GIVEN_UP, tally
from bot.framework.context import Context
from bot.framework.registry import UNDELIVERABLE, UNTHREADED
from bot.language import _
from storage import outbox, threads
from storage.folder import Server
from storage.outbox import OutboxEntry

log = logging.getLogger("teabot")

_IN_DOUBT = _("I can't tell whether that was posted. What you did still counts.")


def after_refusal(
    ctx: Context, server: Server, sent: OutboxEntry, failure: SendFailure, *, last_try: bool
) -> None:
    entry = outbox.numbered(ctx.db, sent.id)
    if entry is None or (entry.edition, entry.ref) != (sent.edition, sent.ref):
        return
    if isinstance(failure, Misplaced) and entry.thread:
        # Or every later post there would spend its ping on a copy that is taken down.
        threads.forget(ctx.db, entry.channel, entry.thread)
    if entry.body is None:
        outbox.forget(ctx.db, entry)
    elif entry.ref:
        _after_refused_edit(ctx, server, entry, failure)
    elif isinstance(failure, ThreadGone) and not last_try:
        _rehome(ctx, entry, may_restart=not isinstance(failure, NoThreads))
    else:
        _call_off(ctx, server, entry, failure.args[0] if failure.args else "")


def give_up_in_doubt(ctx: Context, server: Server, sent: OutboxEntry) -> None:
    """The message may be on show, so its round, vote or game goes on."""
    if entry := outbox.still_unposted(ctx.db, sent):
        give_up(ctx, server, entry, "its budget of posts is spent")
        _tell_asker(ctx, entry, _IN_DOUBT)


def give_up(ctx: Context, server: Server, entry: OutboxEntry, why: str) -> None:
    log.error(
        "a message was given up", extra={"server": str(server), "key": entry.key, "why": str(why)}
    )
    tally(GIVEN_UP, server.platform, "message").inc()
    if not entry.posts.count:
        outbox.forget(ctx.db, entry)
    # The entry stays, or the message's next change would start a new budget.
    elif kept := outbox.numbered(ctx.db, entry.id):
        kept.ref, kept.pending, kept.posts = None, False, replace(kept.posts, given_up=True)
        outbox.save(ctx.db, kept)


def _after_refused_edit(
    ctx: Context, server: Server, entry: OutboxEntry, failure: SendFailure
) -> None:
    gone = isinstance(failure, (MessageGone, ThreadGone))
    if entry.vital and budget.has_one_left(entry.posts):
        outbox.repost(ctx.db, entry, ctx.now, take_down=not gone)
    elif gone and entry.vital:
        give_up(ctx, server, entry, str(failure))
    else:
        # It stays as it is, and its next change is tried afresh.
        about = {"server": str(server), "key": entry.key, "why": str(failure)}
        log.warning("an edit was given up", extra=about)
        tally(GIVEN_UP, server.platform, "edit").inc()
        entry.pending = False
        if gone:
            entry.ref, entry.posts = None, replace(entry.posts, given_up=True)
        outbox.save(ctx.db, entry)
        if entry.picture_tries:
            digest = picture_records.digest_of(picture_records.picture_in(entry))
            picture_records.give_up(ctx, server, entry, digest, str(failure))


def _rehome(ctx: Context, entry: OutboxEntry, *, may_restart: bool) -> None:
    """Finds a place for a message whose thread is gone: a new thread of ours, or the channel."""
    parent, homeless = outbox.find(ctx.db, entry.under or ""), [entry]
    if parent and parent.thread:
        # They share someone else's thread.
        if budget.has_one_left(parent.posts):
            parent.thread = None
            outbox.repost(ctx.db, parent, ctx.now, take_down=False)
        else:
            entry.under = None
    elif parent:
        # A thread has the reference of the copy that it hangs from.
        replaced = parent.own_thread not in (None, parent.ref)
        if may_restart and not replaced and budget.has_one_left(parent.posts):
            outbox.repost(ctx.db, parent, ctx.now, take_down=True)
            replaced = True
        outbox.thread_opened(ctx.db, parent.key, None if may_restart and replaced else "")
        if not (may_restart and replaced):
            prefix, subject = parent.key.split(":")[:2]
            if tell := UNTHREADED.get(prefix):
                tell(ctx, int(subject))
        if may_restart:
            homeless = outbox.changing_under(ctx.db, parent.key)
    for each in homeless:
        each.thread = None
        outbox.repost(ctx.db, each, ctx.now, take_down=False)


def _call_off(ctx: Context, server: Server, entry: OutboxEntry, why: str) -> None:
    prefix, subject = entry.key.split(":")[:2]
    if abandon := UNDELIVERABLE.get(prefix):
        abandon(ctx, int(subject))
    give_up(ctx, server, entry, why)
    _tell_asker(
        ctx,
        entry,
        _("I couldn't post that, so I've called it off. {why}", why=why)
        if abandon
        else _("I couldn't post that, though what you did still counts. {why}", why=why),
    )


def _tell_asker(ctx: Context, entry: OutboxEntry, words: str) -> None:
    if entry.asker:
        ctx.whisper(
            Place(entry.channel, None if entry.under else entry.thread), entry.asker, say(words)
        )
