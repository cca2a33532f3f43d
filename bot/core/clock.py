"""The one clock that runs every timer: the system's, or one that moves when told to."""

import asyncio
import heapq
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from itertools import count
from math import inf

from storage.timers import CLOCK_SLACK

# The system clock can jump, so no sleep is trusted for longer than this.
_LONGEST_SLEEP = 30.0
# A machine that has slept over a weekend is believed at once.
_LONGEST_UNDOUBTED, _DOUBTED_FOR = 7 * 86400, 300


class Clock(ABC):
    def __init__(self) -> None:
        self._alarms: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        # Every instant in memory is then wrong, so whoever runs the bot must start it afresh.
        self.ran_ahead = asyncio.Event()

    @abstractmethod
    def now(self) -> float: ...

    def start_afresh(self) -> None:
        self._alarms.clear()
        self.ran_ahead.clear()

    def call_at(self, instant: float, callback: Callable[[], None]) -> None:
        heapq.heappush(self._alarms, (instant, next(self._order), callback))

    def after(self, seconds: float) -> asyncio.Future[None]:
        over: asyncio.Future[None] = asyncio.Future()
        self.call_at(self.now() + seconds, lambda: None if over.done() else over.set_result(None))
        return over

    @property
    def next_alarm(self) -> float:
        return self._alarms[0][0] if self._alarms else inf

    def ring(self) -> None:
        now = self.now()
        while self.next_alarm <= now:
            heapq.heappop(self._alarms)[2]()


class SystemClock(Clock):
    """Follows the system's time, and never runs backwards.

    If that time is set back a little, this clock halves its speed until the two agree. It doubts a
    leap, and keeps its own time until the leap has lasted. Then it follows a leap ahead, and after
    a leap back it sets `ran_ahead`.
    """

    def __init__(
        self, wall: Callable[[], float] = time.time, ticks: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__()
        self._wall, self._ticks = wall, ticks
        self._sleep: asyncio.TimerHandle | None = None
        self.start_afresh()

    def start_afresh(self) -> None:
        super().start_afresh()
        self._last, self._last_tick, self._doubted_since = self._wall(), self._ticks(), inf

    def now(self) -> float:
        wall, tick = self._wall(), self._ticks()
        passed, self._last_tick = tick - self._last_tick, tick
        if -CLOCK_SLACK <= (leap := wall - self._last - passed) <= _LONGEST_UNDOUBTED:
            self._last, self._doubted_since = max(wall, self._last + passed / 2), inf
            return self._last
        self._last, self._doubted_since = self._last + passed, min(self._doubted_since, tick)
        if tick - self._doubted_since >= _DOUBTED_FOR:
            if leap > 0:
                self._last = wall
            else:
                self.ran_ahead.set()
        return self._last

    def call_at(self, instant: float, callback: Callable[[], None]) -> None:
        sooner = instant < self.next_alarm
        super().call_at(instant, callback)
        if sooner:
            self._set_sleep()

    def ring(self) -> None:
        try:
            super().ring()
        finally:
            self._set_sleep()

    def _set_sleep(self) -> None:
        if self._sleep:
            self._sleep.cancel()
        if self._alarms:
            delay = min(max(self.next_alarm - self.now(), 0), _LONGEST_SLEEP)
            self._sleep = asyncio.get_running_loop().call_later(delay, self.ring)


class ManualClock(Clock):
    def __init__(self, start: float) -> None:
        super().__init__()
        self.instant = start

    def now(self) -> float:
        return self.instant

    async def run_to(self, instant: float, settle: Callable[[], Awaitable[None]]) -> None:
        """Ring each alarm at its own time, those that it sets included."""
        await settle()
        while self.next_alarm <= instant:
            self.instant = max(self.instant, self.next_alarm)
            self.ring()
            await settle()
        self.instant = instant


class Alarm:
    """One callback that can be asked for again and again, and rings at the earliest of them."""

    __slots__ = ("_callback", "_clock", "at")

    def __init__(self, clock: Clock, callback: Callable[[], None]) -> None:
        self._clock, self._callback = clock, callback
        self.at = inf

    def no_later_than(self, instant: float) -> None:
        if instant < self.at:
            self.at = instant
            self._clock.call_at(instant, lambda: self._ring(instant))

    def cancel(self) -> None:
        self.at = inf

    def _ring(self, instant: float) -> None:
        if instant == self.at:
            self.at = inf
            self._callback()
