"""Socket Mode's WebSocket. The SDK's own client retries a spent address for ever."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import aiohttp

from bot.chat.platform import SendFailure
from bot.core.tasks import cancel_and_wait

Envelope = dict[str, Any]

_HANDSHAKE_TIME = 10
# Half as long again without a pong, and the socket counts as closed.
_PING_EVERY = 10


class Socket:
    """One connection. `ending` is set when it has closed, or Slack says that it soon will."""

    def __init__(self, on_envelope: Callable[["Socket", Envelope], Awaitable[None]]) -> None:
        self.greeted, self.ending = asyncio.Event(), asyncio.Event()
        # How many sockets the app had once this one opened, and why Slack is ending it.
        self.connections, self.reason = 1, ""
        self._on_envelope = on_envelope
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._tasks: set[asyncio.Future[None]] = set()

    @property
    def is_open(self) -> bool:
        return self._socket is not None and not self._socket.closed

    async def open(self, session: aiohttp.ClientSession, address: str, proxy: str | None) -> None:
        try:
            async with asyncio.timeout(_HANDSHAKE_TIME):
                self._socket = await session.ws_connect(address, heartbeat=_PING_EVERY, proxy=proxy)
        except (aiohttp.ClientError, OSError) as error:
            raise SendFailure(f"Slack's socket did not open ({type(error).__name__})") from None
        self._run(self._read(self._socket))

    async def acknowledge(self, envelope: Envelope, body: str) -> None:
        """Slack repeats an event, or shows that a command failed, if this does not arrive."""
        payload = f', "payload": {body}' if body.startswith("{") else ""
        if self._socket:
            with suppress(aiohttp.ClientError, OSError):
                id = json.dumps(envelope["envelope_id"])
                await self._socket.send_str(f'{{"envelope_id": {id}{payload}}}')

    async def close(self) -> None:
        await cancel_and_wait(*self._tasks)
        if self._socket:
            await self._socket.close()

    def _run(self, work: Awaitable[None]) -> None:
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        try:
            async for frame in socket:
                said = frame.json() if frame.type is aiohttp.WSMsgType.TEXT else {}
                if "envelope_id" in said:
                    self._run(self._on_envelope(self, said))
                elif said.get("type") == "hello":
                    self.connections = said.get("num_connections", 1)
                    self.greeted.set()
                elif said.get("type") == "disconnect":
                    self.reason = said.get("reason", "")
                    self.greeted.set()
                    self.ending.set()
        finally:
            self.greeted.set()
            self.ending.set()
