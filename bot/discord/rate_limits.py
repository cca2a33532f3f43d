"""Discord's rate limits, kept where requests meet the network.

Left alone, discord.py sleeps inside a call: after a 429 or a 5xx, and whenever the call empties its
bucket. Here a call returns as soon as Discord has answered, and the outbox does the waiting.
"""

import asyncio
import heapq
import json
import time
from collections.abc import Coroutine
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count
from typing import Any

import aiohttp
import discord
from cachetools import TTLCache

from bot.chat.platform import HoldOn, OutcomeUnknown

# Of Discord's 50. Requests that leave evenly can still arrive in bunches.
A_SECOND = 46
POSTS, EDITS, EXTRAS = range(3)
# No total, which would count the wait for a turn.
TIMEOUT = aiohttp.ClientTimeout(sock_connect=10, sock_read=30)

_NOT_COUNTED = ("/interactions/", "/webhooks/")


@dataclass
class _Call:
    route: tuple[str, str]
    priority: int
    answer: asyncio.Future[Any]


_CALL: ContextVar[_Call | None] = ContextVar("call", default=None)


class RateGate:
    """Lets requests out one by one at a steady rate, the most urgent first."""

    def __init__(self, a_second: float) -> None:
        self._gap, self._next_at = 1 / a_second, 0.0
        self._queue: list[tuple[int, int, asyncio.Future[None]]] = []
        self._order = count()
        self._timer: asyncio.TimerHandle | None = None

    async def wait(self, priority: int) -> None:
        turn: asyncio.Future[None] = asyncio.Future()
        heapq.heappush(self._queue, (priority, next(self._order), turn))
        if self._timer is None:
            self._turn()
        await turn

    def shut_for(self, seconds: float) -> None:
        self._next_at = max(self._next_at, time.monotonic() + seconds)

    def _turn(self) -> None:
        now, self._timer = time.monotonic(), None
        if now >= self._next_at:
            if not (turn := heapq.heappop(self._queue)[2]).done():
                turn.set_result(None)
            # A timer that is a little late does not slow the rate.
            self._next_at = max(self._next_at, now - self._gap) + self._gap
        if self._queue:
            self._timer = asyncio.get_running_loop().call_later(self._next_at - now, self._turn)


class RateLimiter:
    def __init__(self, share: float = 1.0) -> None:
        """`share` is this process's part of what Discord allows the whole app."""
        self._gate = RateGate(A_SECOND * share)
        self._empty_until: TTLCache[tuple[str, str], float] = TTLCache(100_000, 600)
        self._running: set[asyncio.Task[Any]] = set()
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._leaving)
        self.trace.on_request_end.append(self._answered)

    def empty_for(self, route: tuple[str, str]) -> float:
        return self._empty_until.get(route, 0) - time.monotonic()

    async def call(
        self, route: tuple[str, str], priority: int, request: Coroutine[Any, Any, Any]
    ) -> Any:
        """Discord's JSON, or what discord.py returns. `route` is a kind of call and a channel."""
        call = _Call(route, priority, asyncio.Future())

        async def run() -> Any:
            _CALL.set(call)
            return await request

        self._running.add(task := asyncio.create_task(run()))
        task.add_done_callback(self._ended)
        # Never cancelled: that can leave discord.py's locks shut.
        await asyncio.wait([task, call.answer], return_when=asyncio.FIRST_COMPLETED)
        if not call.answer.done() and task.cancelled():
            raise OutcomeUnknown("the connection to Discord was closed")
        return call.answer.result() if call.answer.done() else task.result()

    def close(self) -> None:
        """For when the client is closed, and its locks no longer matter."""
        for task in self._running:
            task.cancel()

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()

    async def _leaving(self, _: Any, __: Any, sent: aiohttp.TraceRequestStartParams) -> None:
        if not any(part in sent.url.path for part in _NOT_COUNTED):
            call = _CALL.get()
            await self._gate.wait(call.priority if call else POSTS)

    async def _answered(self, _: Any, __: Any, got: aiohttp.TraceRequestEndParams) -> None:
        if (call := _CALL.get()) is None or call.answer.done():
            return
        response = got.response
        try:
            body = json.loads(await response.read())
        except ValueError:
            body = {}
        if response.headers.get("X-RateLimit-Remaining") == "0":
            wait = float(response.headers.get("X-RateLimit-Reset-After", 0))
            self._empty_until[call.route] = time.monotonic() + wait
        if response.status < 300:
            call.answer.set_result(body)
        elif response.status >= 400:
            call.answer.set_exception(failure := self._failure(response, body))
            # Or discord.py would sleep, and send it again.
            raise failure

    def _failure(self, response: aiohttp.ClientResponse, body: Any) -> Exception:
        if response.status != 429 or body.get("code") == 30046:
            return discord.HTTPException(response, body)
        wait = float(body.get("retry_after") or response.headers.get("Retry-After") or 5)
        if body.get("global") or not body:
            self._gate.shut_for(wait)
        return HoldOn("rate limited", wait)
