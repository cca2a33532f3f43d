"""Emptying one server's outbox, with its channels side by side. It runs only while it has work."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial
from math import inf
from typing import Any

from msgspec.structs import replace

from bot.chat.message import encode
from bot.chat.platform import (
    CannotEdit,
    Held,
    HoldOn,
    OutcomeUnknown,
    SendFailure,
    ThreadGone,
    Unauthorised,
    Undeliverable,
)
from bot.core import budget, refusals
from bot.core.clock import Alarm
from bot.core.delivery import Attempt, Delivery
from bot.core.metrics import SENDS, tally
from bot.core.name_lookup import NameLookup
from bot.core.pacing import Pacer, Turn
from bot.core.picturing import Picturing
from bot.core.send_context import Receipt, SendContext
from bot.framework.context import Context, contained
from bot.framework.registry import REDRAWS
from bot.language import _
from bot.language.translating import translated
from storage import outbox, uploads
from storage.errors import StorageTrouble, Unusable
from storage.outbox import OutboxEntry

log = logging.getLogger("teabot")

STORAGE_RETRY, _FILE_RETRY = 5.0, 600.0
# For a failure that is no outage: a thread that keeps vanishing, or a bug.
_MOST_TRIES = 3
_OUR_FAULT = _("Something went wrong on my side.")


class Sender:
    def __init__(self, out: SendContext) -> None:
        self._out, self._server, self._clock = out, out.server, out.clock
        names = NameLookup(out)
        self._pictures = Picturing(out, names, self.nudge)
        self._delivery = Delivery(out, names, self._pictures)
        self._pace, self._pacer = out.platform.pace, Pacer(out.platform.pace, self._edits_freely)
        self._alarm = Alarm(out.clock, self.nudge)
        self._task: asyncio.Task[Any] | None = None
        self._look_again = self._edited = self._stopped = self._shut_out = False
        self._sending = 0
        # The entries that were last answered `Held`.
        self.held: set[int] = set()
        self._oldest = inf
        # What each send came to, until that is on disk. A full disk must not mean a resend.
        self._landed: list[tuple[OutboxEntry, list[Receipt]]] = []

    @property
    def busy(self) -> bool:
        return bool(self._task or self._sending or self._alarm.at < inf)

    @property
    def waiting_since(self) -> float:
        """Dates the oldest unsent post or edit. A server that has shut the bot out has none."""
        return inf if self._shut_out else self._oldest

    def reconnect(self) -> None:
        self._pacer.reconnected(self._clock.now())
        self.nudge()

    def nudge(self, *, only_edits: bool = False) -> None:
        self._edited = True
        self._look_again |= not only_edits
        if self._task is None and self._must_look() and not self._stopped:
            self._oldest = min(self._oldest, self._clock.now())
            self._task = self._out.tasks.start(self._drain())

    def follow_with_picture(self, entry: OutboxEntry) -> None:
        self._out.tasks.start_unless_stopping(self._pictures.late.follow(entry), dispensable=True)

    def stop(self) -> None:
        self._stopped = True
        self._alarm.cancel()

    def _edits_freely(self, entry: OutboxEntry) -> bool:
        return not entry.picture and self._out.platform.edits_freely(
            self._server.id, entry.channel, entry.ref or ""
        )

    def _must_look(self) -> bool:
        """Says whether to read the outbox now. An edit can wait for a look that is due soon."""
        soon = self._alarm.at <= self._clock.now() + self._pace.edit
        return self._look_again or (self._edited and not soon)

    async def _drain(self) -> None:
        try:
            while self._must_look():
                self._look_again = self._edited = False
                self._alarm.cancel()
                self._start_turns(await self._look())
        except Unusable:
            self._oldest = inf
        except StorageTrouble:
            self._alarm.no_later_than(self._clock.now() + STORAGE_RETRY)
        finally:
            self._task = None

    async def _look(self) -> list[OutboxEntry]:
        landed = list(self._landed)
        receipts = [receipt for entry, its_own in landed for receipt in its_own]
        # Forgetting an edit only repeats it, but forgetting a post would show it twice.
        durable = any(entry.ref is None for entry, its_own in landed if its_own)
        entries = await self._out.transact(partial(self._file_and_read, receipts), durable=durable)
        del self._landed[: len(landed)]
        for entry, _receipts in landed:
            self._pacer.finish(entry)
        self.held &= {each.id for each in entries}
        self._oldest = min(
            (each.changed_at + each.patience for each in entries if each.body), default=inf
        )
        return entries

    def _file_and_read(self, receipts: Sequence[Receipt], ctx: Context) -> list[OutboxEntry]:
        for receipt in receipts:
            receipt(ctx)
        if self._out.platform.files:
            uploads.discard_unused(ctx.db, ctx.now)
        wanted = []
        for entry in outbox.pending(ctx.db):
            if entry.expires_at is not None and entry.expires_at <= ctx.now:
                outbox.forget(ctx.db, entry)
            elif entry.posts.given_up:
                outbox.save(ctx.db, replace(entry, pending=False))
            elif entry.changed_at < ctx.now - outbox.KEPT:
                refusals.give_up(ctx, self._server, entry, "it has waited 14 days")
            else:
                wanted.append(self._drawn(ctx, entry) if entry.stale else entry)
        return wanted

    def _drawn(self, ctx: Context, entry: OutboxEntry) -> OutboxEntry:
        prefix, subject = entry.key.split(":")[:2]
        if entry.live and (draw := REDRAWS.get(prefix)):
            # First, because it reads the club that the drawing needs too.
            language = ctx.language_in(entry.channel)
            with contained(ctx, "a live message was not drawn", self._server, entry.key):
                entry.body = encode(translated(draw(ctx, int(subject)), language))
        entry.stale = False
        outbox.save(ctx.db, entry)
        return entry

    def _start_turns(self, entries: Sequence[OutboxEntry]) -> None:
        now = self._clock.now()
        if self._out.tasks.stopping:
            return
        holds = self._pictures.holds(entries, self._pacer.on_the_way)
        for turn in self._pacer.turns(entries, now, holds):
            if turn.at > now:
                self._alarm.no_later_than(turn.at)
                continue
            self._pacer.start(turn, now)
            self._sending += 1
            lone_edit = len(entries) == 1 and turn.lanes[0].call == "edit" and self._pace.edit > 0
            if lone_edit:
                # Nothing can go before then, so one transaction files this edit and finds the next.
                self._alarm.no_later_than(now + self._pace.edit)
            self._out.tasks.start(self._send(turn, lone_edit))

    async def _send(self, turn: Turn, lone_edit: bool) -> None:
        entry, attempt, outcome = turn.entry, Attempt(turn.entry), "sent"
        try:
            receipts = [await self._delivery.deliver(attempt)]
            self._pacer.worked(entry, self._clock.now())
            self._shut_out = False
        except asyncio.CancelledError:
            cut_short = OutcomeUnknown("teabot stopped before the answer came")
            self._landed.append((entry, self._recover(attempt, cut_short)))
            self._log(attempt, cut_short)
            raise
        except Exception as failure:
            outcome = type(failure).__name__
            receipts = self._recover(attempt, failure)
            self._log(attempt, failure)
        tally(SENDS, self._server.platform, outcome).inc()
        if attempt.picture_failed and entry.ref is None:
            # Nothing was shown, and the message has waited long enough.
            self._pacer.release(turn)
        elif entry.ref is None:
            # Looking up names delays a post, so its gap runs from when it landed.
            self._pacer.take(turn, self._clock.now())
        self._sending -= 1
        self._landed.append((entry, receipts))
        if not (lone_edit and outcome == "sent") or self._must_file_now():
            self.nudge()

    def _log(self, attempt: Attempt, failure: Exception) -> None:
        about = {"server": str(self._server), "key": attempt.entry.key, "why": repr(failure)}
        if attempt.picture_failed:
            log.info("a message goes without its picture", extra=about)
        elif attempt.entry.key.startswith(outbox.FILE):
            log.warning("a picture's file was not deleted, and will be tried again", extra=about)
        else:
            unsure = attempt.charged and _may_have_worked(failure)
            log.warning(
                "a message may not have been sent" if unsure else "a message was not sent",
                extra=about,
                exc_info=not isinstance(failure, (SendFailure, StorageTrouble)),
            )

    def _must_file_now(self) -> bool:
        return self._alarm.at > self._clock.now() + self._pace.edit

    def _recover(self, attempt: Attempt, failure: Exception) -> list[Receipt]:
        entry, now = attempt.entry, self._clock.now()
        file = attempt.carried.ref if attempt.carried else ""
        receipts: list[Receipt] = []
        if attempt.charged:
            receipts.append(partial(self._settle_charge, entry, file, failure))
        if attempt.carried and self._pictures.takes_the_blame(entry, attempt.carried, failure):
            attempt.picture_failed = True
            return receipts
        if isinstance(failure, Unauthorised):
            if isinstance(failure, Held):
                self.held.add(entry.id)
            self._shut_out = True
            self._pacer.hold(None, now, failure.seconds)
            return receipts
        if isinstance(failure, HoldOn):
            self._pacer.hold(entry, now, failure.seconds)
            return receipts
        if entry.key.startswith(outbox.FILE) and isinstance(failure, Undeliverable):
            # It may show someone who has been erased, so no refusal is taken as final.
            self._pacer.failed(entry, now, _FILE_RETRY)
            return receipts
        last_try = self._pacer.failed(entry, now) >= _MOST_TRIES
        if attempt.charged and _in_doubt(failure):
            return receipts
        if isinstance(failure, (CannotEdit, ThreadGone, Undeliverable)):
            if entry.ref or not isinstance(failure, ThreadGone):
                self._pacer.done(entry)
            receipts.append(partial(self._refused, entry, failure, last_try))
        elif last_try and not isinstance(failure, (SendFailure, StorageTrouble)):
            self._pacer.done(entry)
            receipts.append(partial(self._refused, entry, Undeliverable(_OUR_FAULT), True))
        return receipts

    def _settle_charge(
        self, sent: OutboxEntry, file: str, failure: Exception, ctx: Context
    ) -> None:
        if not _may_have_worked(failure):
            uploads.mark(ctx.db, file, sent=False)
        if entry := outbox.still_unposted(ctx.db, sent):
            if _may_have_worked(failure):
                entry.posts = budget.in_doubt(entry.posts, ctx.now, self._pace)
            else:
                entry.posts = budget.refund(entry.posts, sent.posts)
            outbox.save(ctx.db, entry)

    def _refused(self, entry: OutboxEntry, why: SendFailure, last_try: bool, ctx: Context) -> None:
        with contained(ctx, "a refused message was not cleared up", self._server, entry.key):
            refusals.after_refusal(ctx, self._server, entry, why, last_try=last_try)
            return
        refusals.give_up(ctx, self._server, entry, str(why))


def _may_have_worked(failure: Exception) -> bool:
    """Says whether a call may have worked. A bug of ours may have struck after it."""
    return not isinstance(failure, SendFailure) or failure.may_have_worked


def _in_doubt(failure: Exception) -> bool:
    return _may_have_worked(failure) and not isinstance(failure, ThreadGone)
