"""Keeping each shard connected, by itself and within the day's identifies.

discord.py's own loop closes the client over one odd event, and identifies as often as Discord
refuses it. Past 1,000 identifies in a day, Discord resets the token.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from yarl import URL

from bot.core.clock import Clock
from bot.core.tasks import cancel_and_wait

log = logging.getLogger("teabot")

FOR_GOOD = (4004, 4010, 4011, 4012, 4013, 4014)
_DROPPED = (ReconnectWebSocket, discord.DiscordException, aiohttp.ClientError, OSError)
_HANDSHAKE_TIME = 30
# Discord takes one identify in five seconds. A shard that keeps needing one waits ever longer.
_BETWEEN_IDENTIFIES, _LONGEST_GAP = 5, 600
# Under this share of the day's identifies, the rest are spread over what is left of the day.
_RUNNING_LOW, _KEPT_BACK = 0.2, 5
# A connection that lasts this long has ended the trouble before it.
_SETTLED_AFTER, _SESSION_SETTLED_AFTER = 60, 3600
_RESUMES_TRIED, _PROMPT_TRIES, _PROMPT_WAIT, _SLOW_WAIT = 5, 40, 16, 120
_MOST_UNREAD_IN_A_ROW = 1000


class Identifies:
    """When a shard may start a new session. It outlives a client."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.one_at_a_time = asyncio.Lock()
        self._last: dict[int, float] = {}
        self._in_a_row: Counter[int] = Counter()

    async def rested(self, shard: int) -> None:
        gap = min(_BETWEEN_IDENTIFIES * 2 ** min(self._in_a_row[shard], 10), _LONGEST_GAP)
        await self._until(self._last.get(shard, -inf) + gap)

    async def allowed(self, limit: dict[str, Any]) -> None:
        """`limit` counts every process with this token, so a crash loop slows down too."""
        wait = 0.0
        if limit["remaining"] < limit["total"] * _RUNNING_LOW:
            wait = limit["reset_after"] / 1000 / max(limit["remaining"] - _KEPT_BACK, 1)
            log.warning(
                f"Discord allows {limit['remaining']} more logins today, and then resets the "
                f"token, so the next waits {wait:.0f} s. Is teabot being restarted in a loop?"
            )
        last = max(self._last.values(), default=-inf)
        await self._until(max(self._clock.now() + wait, last + _BETWEEN_IDENTIFIES))

    def note(self, shard: int) -> None:
        now = self._clock.now()
        settled = now - self._last.get(shard, -inf) >= _SESSION_SETTLED_AFTER
        self._in_a_row[shard] = 0 if settled else self._in_a_row[shard] + 1
        self._last[shard] = now

    async def _until(self, instant: float) -> None:
        if (wait := instant - self._clock.now()) > 0:
            await self._clock.after(wait)


class Shards:
    def __init__(
        self, client: discord.AutoShardedClient, clock: Clock, identifies: Identifies
    ) -> None:
        self._client, self._clock, self._identifies = client, clock, identifies
        self._sockets: dict[int, DiscordWebSocket | None] = {}

    @property
    def connected(self) -> bool:
        sockets = self._sockets.values()
        return bool(sockets) and all(each and each.open and each.session_id for each in sockets)

    async def run(self, count: int | None, ids: Sequence[int] | None) -> None:
        """Until Discord refuses the token or the shards for good."""
        client = self._client
        count = count or (await client.http.get_bot_gateway())[0]
        state: Any = client._connection
        client.shard_count = state.shard_count = count
        state.shard_ids = list(ids or range(count))
        self._sockets = dict.fromkeys(state.shard_ids)
        tasks = [asyncio.create_task(self._keep(each)) for each in self._sockets]
        try:
            await asyncio.gather(*tasks)
        finally:
            await cancel_and_wait(*tasks)
            for socket in filter(None, self._sockets.values()):
                await socket.close(code=1000)

    async def _keep(self, shard: int) -> None:
        failures = 0
        while True:
            opened_at, last = inf, self._sockets[shard]
            # Where a session resumes may itself be what is down.
            worth_resuming = last and last.session_id and failures < _RESUMES_TRIED
            try:
                socket = await self._open(shard, last if worth_resuming else None)
                opened_at, self._sockets[shard] = self._clock.now(), socket
                await self._read(socket)
            except _DROPPED as why:
                if _is_for_good(why):
                    raise
                settled = self._clock.now() - opened_at >= _SETTLED_AFTER
                failures = 0 if settled else failures + 1
                if failures:
                    log.warning(
                        f"shard {shard} is not connected, and will try again",
                        extra={"platform": "discord", "why": type(why).__name__},
                    )
            if dropped := self._sockets[shard]:
                with suppress(*_DROPPED):
                    await dropped.close()
            if failures > 1:
                prompt = min(2 ** min(failures - 2, 10), _PROMPT_WAIT)
                await self._clock.after(prompt if failures < _PROMPT_TRIES else _SLOW_WAIT)

    async def _open(self, shard: int, last: DiscordWebSocket | None) -> DiscordWebSocket:
        if last:
            session = {"session": last.session_id, "sequence": last.sequence}
            return await self._connect(shard, last.gateway, resume=True, **session)
        await self._identifies.rested(shard)
        async with self._identifies.one_at_a_time:
            _, address, limit = await self._client.http.get_bot_gateway()
            await self._identifies.allowed(dict(limit))
            socket = await self._connect(shard, URL(address), initial=True)
            self._identifies.note(shard)
            return socket

    async def _connect(self, shard: int, address: URL, **how: Any) -> DiscordWebSocket:
        async with asyncio.timeout(_HANDSHAKE_TIME):
            return await DiscordWebSocket.from_client(
                self._client, gateway=address, shard_id=shard, **how
            )

    async def _read(self, socket: DiscordWebSocket) -> None:
        unread = 0
        while unread < _MOST_UNREAD_IN_A_ROW:
            try:
                await socket.poll_event()
                unread = 0
            except (ReconnectWebSocket, discord.ConnectionClosed, aiohttp.ClientError, OSError):
                raise
            except Exception:
                unread += 1
                log.exception("an event could not be read", extra={"platform": "discord"})
        raise ReconnectWebSocket(socket.shard_id)


def _is_for_good(why: Exception) -> bool:
    if isinstance(why, discord.ConnectionClosed):
        return why.code in FOR_GOOD
    return isinstance(why, discord.HTTPException) and why.status == 401
