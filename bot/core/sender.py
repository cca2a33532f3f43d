"""Emptying one server's outbox. It starts on demand and ends when there is nothing it may send."""

import asyncio
import logging
from collections.abc import Callable
from hashlib import blake2b
from math import inf
from typing import Any, Protocol, TypeVar

from bot.chat.message import decode, encode, say
from bot.chat.platform import (
    CannotEdit,
    HoldOn,
    Platform,
    SendFailure,
    ThreadGone,
    Undeliverable,
)
from bot.chat.request import Place
from bot.core.chores import Chores
from bot.core.clock import Alarm, Clock
from bot.core.metrics import SENDS, tally
from bot.core.pacing import Pacer, Turn
from bot.framework.context import Context
from bot.framework.registry import REDRAWS, UNDELIVERABLE
from storage import outbox
from storage.errors import StorageTrouble, Unusable
from storage.folder import Server
from storage.outbox import Letter

T = TypeVar("T")
Receipt = Callable[[Context], None]
log = logging.getLogger("teabot")

STORAGE_RETRY = 5.0
_SEND_TIME = 30.0
_MOST_THREADS_TRIED = 3


class Transact(Protocol):
    async def __call__(self, work: Callable[[Context], T], *, durable: bool = True) -> T: ...


class Sender:
    def __init__(
        self, server: Server, platform: Platform, transact: Transact, clock: Clock, chores: Chores
    ) -> None:
        self._server, self._platform, self._transact = server, platform, transact
        self._clock, self._chores = clock, chores
        self._pacer = Pacer(platform.pace)
        self._alarm = Alarm(clock, self.nudge)
        self._task: asyncio.Task[Any] | None = None
        self._look_again = self._edited = False
        self._stopped = False
        # What the last send came to, until that is on disk. A full disk must not mean a resend.
        self._receipt: Receipt | None = None
        self._receipt_matters = False

    @property
    def busy(self) -> bool:
        return self._task is not None or self._alarm.at < inf

    def nudge(self, *, only_edits: bool = False) -> None:
        self._edited = True
        self._look_again |= not only_edits
        if self._task is None and self._must_look() and not self._stopped:
            self._task = self._chores.start(self._drain())

    def stop(self) -> None:
        self._stopped = True
        self._alarm.cancel()

    def _must_look(self) -> bool:
        """An edit can wait for a look that is due soon anyway."""
        soon = self._alarm.at <= self._clock.now() + self._platform.pace.edit
        return self._look_again or (self._edited and not soon)

    async def _drain(self) -> None:
        try:
            while self._must_look():
                self._look_again = self._edited = False
                self._alarm.cancel()
                letters = await self._transact(self._file_and_look, durable=self._receipt_matters)
                self._receipt, self._receipt_matters = None, False
                if turn := self._pacer.next_turn(letters, self._clock.now()):
                    await self._take(turn, alone=len(letters) == 1)
        except Unusable:
            pass
        except StorageTrouble:
            self._alarm.no_later_than(self._clock.now() + STORAGE_RETRY)
        finally:
            self._task = None

    async def _take(self, turn: Turn, *, alone: bool) -> None:
        if turn.at > (now := self._clock.now()):
            self._alarm.no_later_than(turn.at)
            return
        sent = await self._send(turn.letter)
        # Looking up names delays a post, so its gap runs from when it landed.
        self._pacer.take(turn, self._clock.now() if turn.lane.call == "post" else now)
        if sent and alone and turn.lane.call == "edit" and turn.lane.gap:
            # Nothing can go before then, so one transaction files this edit and finds the next.
            self._alarm.no_later_than(now + turn.lane.gap)
        else:
            self._look_again = True

    def _file_and_look(self, ctx: Context) -> list[Letter]:
        # First, so that the receipt sees whether what was sent is still the newest.
        for key in outbox.pending_live(ctx.db):
            prefix, subject, *_ = key.split(":")
            if draw := REDRAWS.get(prefix):
                outbox.redraw(ctx.db, key, encode(draw(ctx, int(subject))))
        if self._receipt:
            self._receipt(ctx)
        return outbox.pending(ctx.db)

    async def _send(self, letter: Letter) -> bool:
        outcome = "sent"
        # Forgetting an edit only repeats it, but forgetting a post would show it twice.
        self._receipt_matters = letter.ref is None
        try:
            async with asyncio.timeout(_SEND_TIME):
                self._receipt = await self._deliver(letter)
            self._pacer.done(letter)
        except (StorageTrouble, asyncio.CancelledError):
            raise
        except Exception as failure:
            outcome = type(failure).__name__
            log.warning(
                "a message was not sent",
                extra={"server": str(self._server), "key": letter.key, "why": repr(failure)},
                exc_info=not isinstance(failure, (SendFailure, TimeoutError)),
            )
            self._receipt = self._recover(letter, failure)
        tally(SENDS, self._server.platform, outcome).inc()
        return outcome == "sent"

    async def _deliver(self, letter: Letter) -> Receipt:
        server, platform = self._server.id, self._platform
        if letter.body is None:
            await platform.delete(server, Place(letter.channel, letter.thread), letter.ref or "")
            return lambda ctx: outbox.forget(ctx.db, letter)

        message = decode(letter.body)
        if letter.ref:
            await platform.edit(server, Place(letter.channel, letter.thread), letter.ref, message)
            ref = letter.ref
        else:
            if letter.under:
                letter.thread = await self._thread_under(letter.under)
            place = Place(letter.channel, letter.thread)
            name = f"{self._server} {letter.key} {letter.id} {letter.edition} {letter.changed_at}"
            ref = await platform.post(
                server, place, message, blake2b(name.encode()).hexdigest()[:24]
            )
            if message.reactions or message.chart:
                self._chores.start(platform.garnish(server, place, ref, message))
        return lambda ctx: outbox.delivered(ctx.db, letter, ref, ctx.now)

    async def _thread_under(self, key: str) -> str | None:
        parent = await self._transact(lambda ctx: outbox.find(ctx.db, key))
        if parent is None or parent.ref is None or parent.body is None:
            return None
        if parent.thread or parent.own_thread:
            return parent.thread or parent.own_thread
        title = decode(parent.body).title
        thread = await self._platform.open_thread(
            self._server.id, parent.channel, parent.ref, title
        )
        await self._transact(lambda ctx: outbox.thread_opened(ctx.db, key, thread))
        return thread

    def _recover(self, letter: Letter, failure: Exception) -> Receipt | None:
        now = self._clock.now()
        if isinstance(failure, HoldOn):
            self._pacer.hold(letter, now + failure.seconds)
            return None
        if not isinstance(failure, (CannotEdit, ThreadGone, Undeliverable)):
            self._pacer.failed(letter, now)
            return None
        if letter.ref and letter.body and letter.vital:
            still_there = type(failure) is CannotEdit
            return lambda ctx: outbox.renew(ctx.db, letter.key, ctx.now, take_down=still_there)
        if letter.ref:
            return lambda ctx: outbox.forget(ctx.db, letter)
        if (
            isinstance(failure, ThreadGone)
            and self._pacer.failed(letter, now) < _MOST_THREADS_TRIED
        ):
            return lambda ctx: outbox.rehome(ctx.db, letter, ctx.now)
        self._pacer.done(letter)
        return lambda ctx: _give_up(ctx, letter, str(failure))


def _give_up(ctx: Context, letter: Letter, why: str) -> None:
    prefix, subject, *_ = letter.key.split(":")
    if abandon := UNDELIVERABLE.get(prefix):
        abandon(ctx, int(subject))
    outbox.forget(ctx.db, letter)
    if letter.asker:
        outcome = "so I've called it off" if abandon else "though what you did still counts"
        words = say(f"I couldn't post that, {outcome}. {why}")
        ctx.whisper(Place(letter.channel), letter.asker, words)
