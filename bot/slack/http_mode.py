"""Serves many workspaces over HTTP, with Bolt's OAuth flow and signature checks."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler
from slack_bolt.oauth.async_oauth_settings import AsyncOAuthSettings

from bot.config import Config, cannot_listen, refuse_a_secret
from bot.core.bot import Bot
from bot.slack import manifest, tokens
from bot.slack.api import new_client, new_session
from bot.slack.entry import HTTP_SECRETS
from bot.slack.installations import Installations, States
from bot.slack.listeners import Listeners
from bot.slack.platform import SlackPlatform


def is_wanted(config: Config) -> bool:
    return not config.get("SLACK_APP_TOKEN") and any(config.get(name) for name in HTTP_SECRETS)


def address(config: Config) -> tuple[str, int]:
    host, port = config.address("SLACK_HTTP")
    return host, 3000 if port is None else port


def credentials(config: Config) -> list[str]:
    # The install page shows the client id to anyone.
    refuse_a_secret("SLACK_CLIENT_ID", config.get("SLACK_CLIENT_ID"))
    return [config.token(name) for name in HTTP_SECRETS]


@web.middleware
async def _start_from_install_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Restarts an install from Slack's own button, which sends no `state` for Bolt to check."""
    query = request.query
    if request.path == manifest.REDIRECT_PATH and not query.get("state") and "error" not in query:
        # Relative, in case a proxy serves the bot under a path.
        raise web.HTTPFound(manifest.INSTALL_PATH.rpartition("/")[2])
    return await handler(request)


class HttpMode:
    def __init__(self, bot: Bot, config: Config) -> None:
        self._bot = bot
        client_id, client_secret, signing_secret = credentials(config)
        self._address, api_url = address(config), tokens.api_url(config)
        self._session = new_session()
        self._platform = SlackPlatform(new_client(api_url, self._session), bot.clock)
        self._installations = Installations(config.data, self._platform.workspaces)
        oauth = AsyncOAuthSettings(
            client_id=client_id,
            client_secret=client_secret,
            scopes=[*manifest.SCOPES, *manifest.OPTIONAL_SCOPES],
            user_scopes=[],
            install_path=manifest.INSTALL_PATH,
            redirect_uri_path=manifest.REDIRECT_PATH,
            authorization_url=str(self._platform.client.base_url).removesuffix("api/")
            + "oauth/v2/authorize",
            installation_store=self._installations,
            state_store=States(),
        )
        self._platform.forget_token = self._installations.forget
        listeners = Listeners(bot, self._platform)
        app = listeners.app(signing_secret, oauth).web_app(manifest.EVENTS_PATH)
        app.middlewares.append(_start_from_install_page)
        # The access log would show OAuth codes.
        self.runner = web.AppRunner(app, access_log=None, shutdown_timeout=5)

    @property
    def connected(self) -> bool:
        return bool(self.runner.addresses)

    async def start(self) -> None:
        await self._installations.load()
        self._bot.attach("slack", self._platform)
        await self.runner.setup()
        try:
            await web.TCPSite(self.runner, *self._address).start()
        except OSError as error:
            raise cannot_listen("SLACK_HTTP", error) from None

    async def lost(self) -> None:
        await asyncio.Event().wait()

    async def stop_listening(self) -> None:
        await self.runner.cleanup()

    async def close(self) -> None:
        await self._session.close()
