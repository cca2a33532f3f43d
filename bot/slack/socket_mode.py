"""Serves one workspace over Socket Mode."""

import asyncio
import logging
from math import inf

from slack_bolt.async_app import AsyncBoltRequest

from bot.chat.platform import SendFailure
from bot.config import Config, ConfigError
from bot.core.bot import Bot
from bot.core.tasks import cancel_and_wait
from bot.slack import tokens
from bot.slack.api import new_client, new_session
from bot.slack.listeners import Listeners
from bot.slack.platform import SlackPlatform
from bot.slack.sockets import Envelope, Socket
from storage import uninstalls
from storage.folder import Server

log = logging.getLogger("teabot")

# Sockets that end faster than this are a fault, and not Slack's routine refresh.
_SHORTEST_LIFE = 5
SWITCHED_OFF = "Socket Mode is switched off. Switch it on under Socket Mode in the app's settings"
ANOTHER_LISTENER = (
    "another process is listening with this SLACK_APP_TOKEN, and will take some of the commands "
    "and presses. Stop it, or give it an app of its own"
)


class SocketMode:
    def __init__(self, bot: Bot, config: Config) -> None:
        self._bot, self._config = bot, config
        self._bot_token = tokens.token(config, "SLACK_BOT_TOKEN")
        self._app_token = tokens.token(config, "SLACK_APP_TOKEN")
        api_url = tokens.api_url(config)
        self._session = new_session()
        self._platform = SlackPlatform(new_client(api_url, self._session), bot.clock)
        self._platform.forget_token = lambda workspace: self._token_rejected()
        # The newest is last. One that is ending can still bring a request.
        self._sockets: list[Socket] = []
        self._refreshing: asyncio.Task[None] | None = None
        self._listening = True

    @property
    def connected(self) -> bool:
        return any(each.is_open for each in self._sockets) and not self._platform.rejected

    async def start(self) -> None:
        platform = self._platform
        if not platform.workspaces:
            try:
                workspace, missing = await tokens.identify(platform.client, self._bot_token)
            except ConfigError:
                await self._token_rejected()
                raise
            uninstalls.unmark(self._config.data, Server("slack", workspace.team))
            if needed := tokens.needed(self._config, missing):
                log.warning(tokens.lacking(needed))
            platform.workspaces[workspace.team] = workspace
            self._bot.attach("slack", platform, lambda server: server.id == workspace.team)
            self.listeners = Listeners(self._bot, platform, only_team=workspace.team)
            self._app = self.listeners.app()
        await self._open()
        self._refreshing = asyncio.create_task(self._refresh())

    async def lost(self) -> None:
        if self._refreshing:
            await asyncio.shield(self._refreshing)

    async def stop_listening(self) -> None:
        self._listening = False

    async def close(self) -> None:
        if self._refreshing:
            await cancel_and_wait(self._refreshing)
        for socket in self._sockets:
            await socket.close()
        await self._session.close()

    async def _token_rejected(self) -> None:
        await asyncio.to_thread(uninstalls.mark, self._config.data, "slack")

    async def _open(self) -> None:
        """Opens a socket at a new address, because an address works once."""
        client, socket = self._platform.client, Socket(self._answer)
        address = await tokens.socket_address(client, self._app_token)
        await socket.open(self._session, address, client.proxy)
        self._sockets.append(socket)
        while len(self._sockets) > 2:
            await self._sockets.pop(0).close()

    async def _refresh(self) -> None:
        refreshed_at = -inf
        while True:
            await (newest := self._sockets[-1]).greeted.wait()
            # On a refresh, Slack may still count the socket that has just ended.
            if newest.connections > len(self._sockets):
                log.warning(ANOTHER_LISTENER, extra={"platform": "slack"})
            await newest.ending.wait()
            if newest.reason == "link_disabled":
                raise SendFailure(SWITCHED_OFF)
            if self._bot.clock.now() - refreshed_at < _SHORTEST_LIFE:
                raise SendFailure("Slack keeps closing the socket")
            refreshed_at = self._bot.clock.now()
            await self._open()

    async def _answer(self, socket: Socket, envelope: Envelope) -> None:
        if self._listening:
            self._bot.tasks.include_this_task()
            request = AsyncBoltRequest(mode="socket_mode", body=envelope.get("payload", {}))
            response = await self._app.async_dispatch(request)
            if response.status == 200:
                await socket.acknowledge(envelope, response.body)
