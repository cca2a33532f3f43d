"""Servers whose timers are due, a few at a time.

When a thousand wake together, each then gets to send while its file is still open, and the first
messages leave at once.
"""

import asyncio
from collections.abc import Callable
from typing import Any

Wake = Callable[[], asyncio.Task[Any] | None]
_AT_ONCE = 8


class WakeQueue:
    def __init__(self) -> None:
        self._waiting: dict[Wake, None] = {}
        self._running = 0

    def add(self, wake: Wake) -> None:
        self._waiting[wake] = None
        self._start()

    def remove(self, wake: Wake) -> bool:
        return self._waiting.pop(wake, False) is None

    def _start(self) -> None:
        while self._waiting and self._running < _AT_ONCE:
            self.remove(wake := next(iter(self._waiting)))
            if task := wake():
                self._running += 1
                task.add_done_callback(self._finished)

    def _finished(self, _: asyncio.Task[Any]) -> None:
        self._running -= 1
        self._start()
