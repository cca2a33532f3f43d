"""One workspace, over Socket Mode."""

import asyncio
import logging
from typing import Any

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler

from bot.config import Config
from bot.core.bot import Bot
from bot.slack import tokens
from bot.slack.api import new_client, new_session
from bot.slack.listeners import Listeners
from bot.slack.platform import SlackPlatform

log = logging.getLogger("teabot")


class SocketMode:
    def __init__(self, bot: Bot, config: Config) -> None:
        self._bot = bot
        self._bot_token = tokens.token(config, "SLACK_BOT_TOKEN")
        self._app_token = tokens.token(config, "SLACK_APP_TOKEN")
        api_url = tokens.api_url(config)
        self._session = new_session()
        self._platform = SlackPlatform(new_client(api_url, self._session), bot.clock)
        self._handler: AsyncSocketModeHandler | None = None
        self._listening = True

    @property
    def connected(self) -> bool:
        socket = self._handler.client.current_session if self._handler else None
        return bool(socket is not None and not socket.closed and not self._platform.rejected)

    async def start(self) -> None:
        platform = self._platform
        workspace, missing = await tokens.identify(platform.client, self._bot_token)
        address = await tokens.socket_address(platform.client, self._app_token)
        if missing:
            log.warning(tokens.lacking(missing))
        platform.workspaces[workspace.team] = workspace
        self._bot.attach("slack", platform, lambda server: server.id == workspace.team)
        self.listeners = Listeners(self._bot, platform, only_team=workspace.team)
        handler = self._handler = AsyncSocketModeHandler(self.listeners.app(), self._app_token)

        async def listen(client: Any, envelope: Any) -> None:
            # What is not acknowledged is either retried by Slack or shown to have failed.
            if self._listening:
                self._bot.chores.include_this_task()
                await handler.handle(client, envelope)

        handler.client.socket_mode_request_listeners[:] = [listen]
        handler.client.wss_uri = address
        await handler.connect_async()  # type: ignore[no-untyped-call]

    async def lost(self) -> None:
        # The SDK reconnects for ever, and `connected` tells the health check how it is going.
        await asyncio.Event().wait()

    async def stop_listening(self) -> None:
        self._listening = False

    async def close(self) -> None:
        if self._handler:
            await self._handler.close_async()  # type: ignore[no-untyped-call]
        await self._session.close()
