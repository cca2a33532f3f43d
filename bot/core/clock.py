"""The one clock that runs every timer: the system's, or one that moves when told to."""

import asyncio
import heapq
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from itertools import count
from math import inf

# The system clock can jump, so no sleep is trusted for longer than this.
_LONGEST_SLEEP = 30.0


class Clock(ABC):
    def __init__(self) -> None:
        self._alarms: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

    @abstractmethod
    def now(self) -> float: ...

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
    """Never runs backwards: if the system's time is set back, it halves its speed until level."""

    def __init__(
        self, wall: Callable[[], float] = time.time, ticks: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__()
        self._wall, self._ticks = wall, ticks
        self._last, self._last_tick = wall(), ticks()
        self._sleep: asyncio.TimerHandle | None = None

    def now(self) -> float:
        tick = self._ticks()
        self._last = max(self._wall(), self._last + (tick - self._last_tick) / 2)
        self._last_tick = tick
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
