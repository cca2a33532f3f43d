"""One server while it is awake: its transactions, its timers and its tidying."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import inf
from typing import Any, TypeVar

from bot.chat.message import Message
from bot.chat.platform import Platform, SendFailure
from bot.chat.request import Profile, Request
from bot.core import name_lookup, naming
from bot.core.clock import Alarm, Clock
from bot.core.lifecycle import UNINSTALLED
from bot.core.metrics import TIMERS as TIMERS_FIRED
from bot.core.pacing import Allowance
from bot.core.send_context import SendContext
from bot.core.sender import STORAGE_RETRY, Sender
from bot.core.tasks import BackgroundTasks
from bot.core.wake_queue import WakeQueue
from bot.core.whispers import Whispers
from bot.framework import roll_call
from bot.framework.asking import Answers, MustAsk
from bot.framework.context import Context, ProcessSettings, contained
from bot.framework.events import CLUB_FOUNDED, WOKEN
from bot.framework.registry import TIMERS
from storage import deliveries, erasure, irreversible, outbox, tables, timers
from storage.connection import Db, in_transaction
from storage.errors import StorageTrouble, Unusable
from storage.folder import Server
from storage.pool import Pool
from storage.timers import Timer
from storage.wake_index import AT_ONCE, WakeIndex

T = TypeVar("T")
log = logging.getLogger("teabot")

QUIET_AFTER = 60.0
_PRUNE_EVERY = 3600.0
_TIMER_RETRY = 60.0
_NOT_SCRUBBED = "a file is not yet rewritten after an erasure: it is being read, or lacks room"
_NEED_NO_TRANSACTION = (UNINSTALLED, erasure.SCRUB)


@dataclass
class SharedServices:
    """What every server has in common."""

    host: ProcessSettings
    clock: Clock
    pool: Pool
    index: WakeIndex
    tasks: BackgroundTasks
    wakes: WakeQueue = field(default_factory=WakeQueue)
    draws: bool = True


class ServerRuntime:
    def __init__(self, server: Server, platform: Platform, shared: SharedServices) -> None:
        self.server, self.platform, self._shared = server, platform, shared
        self.alarm = Alarm(shared.clock, lambda: shared.wakes.add(self._wake))
        self._tidy_alarm = Alarm(
            shared.clock, lambda: shared.tasks.start_unless_stopping(self._tidy())
        )
        self._sender: Sender | None = None
        self._firing: asyncio.Task[Any] | None = None
        self._written_at = self._pruned_at = -inf
        self._woken = False

    # A start makes a runtime for every server that has a timer, and most send nothing for hours.
    @cached_property
    def _out(self) -> SendContext:
        shared = self._shared
        return SendContext(
            self.server,
            self.platform,
            self.transact,
            partial(shared.pool.run, self.server),
            shared.clock,
            shared.tasks,
            shared.draws,
            Allowance(self.platform.pace.lookups or 1),
        )

    @cached_property
    def _whispers(self) -> Whispers:
        return Whispers(self._out)

    async def transact(
        self,
        work: Callable[[Context], T],
        request: Request | None = None,
        *,
        durable: bool = True,
        answers: Answers | None = None,
    ) -> T:
        """Commits `work`, and only then sends what it has to say."""
        pace = self.platform.pace
        answers = answers or Answers(None if pace.lookups is None else pace.trusted_for)
        while True:
            try:
                return await self._commit(work, request, answers, durable=durable)
            except MustAsk as question:
                await name_lookup.answer(question, answers, self._out, hurried=bool(request))
                found = (answers.profiles[each] for each in question.people)
                if question.marks and any(each and (each.gone or each.bot) for each in found):
                    mark = partial(roll_call.check_on, ids=question.people)
                    await self.transact(mark, answers=answers)

    async def _commit(
        self,
        work: Callable[[Context], T],
        request: Request | None,
        answers: Answers,
        *,
        durable: bool,
    ) -> T:
        shared = self._shared
        now = shared.clock.now()

        def on_thread(db: Db) -> tuple[Context, T, bool]:
            ctx, before = Context(db, now, shared.host, request, answers), db.total_changes

            def commit_after(db: Db) -> T:
                result = work(ctx)
                shared.index.no_later_than(
                    self.server, AT_ONCE if ctx.posted or ctx.edited else ctx.wake_at
                )
                if ctx.irreversible:
                    path = irreversible.path_of(shared.pool.data, self.server)
                    until_committed.enter_context(irreversible.noted(path, ctx.irreversible))
                return result

            with ExitStack() as until_committed:
                result = in_transaction(db, commit_after, durable=durable)
            ctx.whispers = [
                each._replace(message=self.named(ctx, each.message)) for each in ctx.whispers
            ]
            return ctx, result, db.total_changes > before

        ctx, result, written = await shared.pool.run(self.server, on_thread)
        if written:
            self._written_at = now
            shared.pool.troubles.pop(self.server, None)
            self._tidy_alarm.no_later_than(now + QUIET_AFTER)
        self._follow_up(ctx)
        return result

    @property
    def waiting_since(self) -> float:
        return self._sender.waiting_since if self._sender else inf

    @property
    def held(self) -> bool:
        return bool(self._sender and self._sender.held)

    def reconnect(self, platform: Platform) -> None:
        self.platform = self._out.platform = platform
        if self._sender:
            self._sender.reconnect()

    def named(self, ctx: Context, message: Message) -> Message:
        if self.platform.pace.lookups is None or not naming.unpinged(message):
            return message
        message = naming.from_storage(ctx.db, message, ctx.now)[0]
        return naming.with_names(message, ctx.asked.names if ctx.asked else {})

    async def catch_up(self) -> None:
        """Fires what is overdue, so that a request never slips in ahead of a deadline."""
        if self._shared.wakes.remove(self._wake) or self.alarm.at <= self._shared.clock.now():
            self.alarm.cancel()
            self._wake()
        if self._firing:
            await asyncio.wait([self._firing])

    def file_receipts(self) -> None:
        if self._sender:
            self._sender.nudge()

    def stop(self) -> None:
        if self._sender:
            self._sender.stop()
        self._sender = None
        self._tidy_alarm.cancel()

    def _follow_up(self, ctx: Context) -> None:
        self.alarm.no_later_than(ctx.wake_at)
        if ctx.founded and (self.platform.knows_zones or ctx.request.locale):
            self._shared.tasks.start(self._settle_in(ctx.founded, ctx.request))
        elif ctx.posted or ctx.edited:
            self._sending().nudge(only_edits=not ctx.posted)
        for whisper in ctx.whispers:
            self._whispers.start(whisper)
        for entry in ctx.pictures_owed:
            self._sending().follow_with_picture(entry)

    def _sending(self) -> Sender:
        """Returns the sender, which it starts if need be."""
        if self._sender is None:
            self._sender = Sender(self._out)
            # Whatever it is wanted for, the last run may have left something unsent.
            self._sender.nudge()
        return self._sender

    async def _settle_in(self, club: int, founding: Request) -> None:
        """Asks about a new club's founder, and tells the features before anything is posted."""
        try:
            asked = self.platform.knows_zones and await self.platform.profile(
                self.server.id, founding.user
            )
            profile = asked or Profile("", locale=founding.locale)
            await self.transact(lambda ctx: CLUB_FOUNDED.send(ctx, club, founding, profile))
        finally:
            self._sending().nudge()

    def _wake(self) -> asyncio.Task[Any] | None:
        if self._firing:
            # The run in hand may have looked already.
            self._firing.add_done_callback(lambda _: self._wake())
        elif not self._shared.tasks.stopping and self._shared.pool.holds(self.server):
            self._firing = self._shared.tasks.start(self._fire_timers())
        return self._firing

    async def _fire_timers(self) -> None:
        clock = self._shared.clock
        try:
            if not self._woken:
                await self.transact(self._first_wake)
                self._woken = True
            while (
                upcoming := await self.transact(self._fire_first)
            ) and upcoming.due <= clock.now():
                if upcoming.kind == erasure.SCRUB:
                    await self._scrub()
                if upcoming.kind == UNINSTALLED and await self._delete_if_uninstalled(upcoming):
                    return
            if upcoming:
                self.alarm.no_later_than(upcoming.due)
            self._tidy_alarm.no_later_than(clock.now() + QUIET_AFTER)
            self._sending()
        except Unusable:
            pass
        except StorageTrouble:
            self.alarm.no_later_than(clock.now() + STORAGE_RETRY)
        finally:
            self._firing = None

    def _first_wake(self, ctx: Context) -> None:
        with contained(ctx, "a server was not woken", self.server, ""):
            WOKEN.send(ctx)

    def _fire_first(self, ctx: Context) -> Timer | None:
        """Returns the timer that is first afterwards."""
        timer = timers.first(ctx.db)
        if timer is None or timer.due > ctx.now or timer.kind in _NEED_NO_TRANSACTION:
            return timer
        fired = False
        with contained(ctx, "a timer failed", self.server, timer.kind):
            ctx.cancel_timer(timer.kind, timer.subject)
            TIMERS[timer.kind](ctx, timer)
            fired = True
        if not fired:
            ctx.set_timer(timer.kind, timer.subject, ctx.now + _TIMER_RETRY)
        TIMERS_FIRED.labels(timer.kind).inc()
        return timers.first(ctx.db)

    async def _scrub(self) -> None:
        now, path = self._shared.clock.now(), self.server.path(self._shared.pool.data)

        def note(db: Db, done: bool) -> None:
            erasure.note_scrub(db, now)
            timers.cancel(db, erasure.SCRUB, 0)
            if not done:
                log.warning(_NOT_SCRUBBED, extra={"server": str(self.server)})
                timers.put(db, Timer(erasure.SCRUB, 0, now + erasure.SCRUB_EVERY))

        # In one turn, so that no erasure comes between the two.
        await self._shared.pool.run(
            self.server, lambda db: in_transaction(db, partial(note, done=erasure.scrub(db, path)))
        )

    async def _delete_if_uninstalled(self, timer: Timer) -> bool:
        try:
            installed = await self.platform.is_installed(self.server.id)
        except SendFailure:
            await self.transact(
                lambda ctx: ctx.set_timer(timer.kind, timer.subject, ctx.now + 3600)
            )
            return False
        if installed:
            await self.transact(lambda ctx: ctx.cancel_timer(timer.kind, timer.subject))
            return False
        self.stop()
        await self._shared.pool.delete(self.server)
        await asyncio.to_thread(self._shared.index.forget, self.server)
        return True

    async def _tidy(self) -> None:
        now = self._shared.clock.now()
        quiet = now - self._written_at >= QUIET_AFTER and not (self._sender and self._sender.busy)
        prune = abs(now - self._pruned_at) >= _PRUNE_EVERY
        if quiet:
            # A late picture could still nudge its sender, beside the next one.
            self.stop()
        else:
            self._tidy_alarm.no_later_than(now + QUIET_AFTER)

        def prune_rows(db: Db) -> None:
            deliveries.prune(db, now)
            outbox.prune(db, now)
            tables.pack_ended(db)

        def tidy(db: Db) -> None:
            if prune:
                in_transaction(db, prune_rows, durable=False)
            if quiet:
                self._shared.index.settle(self.server, db, now)

        if quiet or prune:
            self._pruned_at = now if prune else self._pruned_at
            await self._shared.pool.run(self.server, tidy)
