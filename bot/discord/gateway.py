"""Connects to Discord, and checks its token."""

import asyncio
import base64
import binascii
import logging
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

import aiohttp
import discord

from bot.chat.platform import SendFailure
from bot.config import Config, ConfigError
from bot.core.bot import Bot
from bot.core.tasks import cancel_and_wait
from bot.discord.client import TeaClient
from bot.discord.entry import sharding
from bot.discord.rate_limits import TIMEOUT, RateLimiter
from bot.discord.shards import FOR_GOOD, Identifies, Shards

log = logging.getLogger("teabot")

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    # For games and the club's notices.
    send_messages_in_threads=True,
    create_public_threads=True,
    # For offering reactions.
    add_reactions=True,
    read_message_history=True,
    # For pictures.
    embed_links=True,
    attach_files=True,
)
_WHERE = "Reset Token, on the application's Bot page, makes one."
_REJECTED = f"Discord rejected DISCORD_TOKEN. {_WHERE}"
_DIVERTED = (
    "the application has an Interactions Endpoint URL, so Discord sends every command and press "
    "there, and none to teabot. Empty that field under General Information."
)


def token(config: Config) -> str:
    value = re.sub(r"(?i)^bot\s+", "", config.get("DISCORD_TOKEN"))
    value = Config(config.data, {"DISCORD_TOKEN": value}).token("DISCORD_TOKEN")
    if value.startswith(("xox", "xapp-")):
        raise ConfigError("DISCORD_TOKEN holds a Slack token. Are they swapped?")
    if value.count(".") != 2:
        raise ConfigError(
            f"DISCORD_TOKEN is not a bot token, which has three parts joined by dots. {_WHERE}"
        )
    return value


def invite_link(config: Config, application_id: str | None = None) -> str:
    if application_id is None:
        # A token's first part is its bot's id.
        with suppress(binascii.Error, ValueError):
            application_id = base64.urlsafe_b64decode(
                token(config).partition(".")[0] + "=="
            ).decode()
    if not (application_id or "").isdecimal():
        raise ConfigError(
            "No application id in DISCORD_TOKEN or --application-id. It is a long number."
        )
    scopes = ("bot", "applications.commands")
    return discord.utils.oauth_url(application_id or "", permissions=PERMISSIONS, scopes=scopes)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise ConfigError(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code not in FOR_GOOD:
            raise SendFailure(f"Discord closed the connection ({closed.code})") from None
        setting = "DISCORD_SHARD_COUNT" if closed.code in (4010, 4011) else "DISCORD_TOKEN"
        raise ConfigError(
            f"Discord closed the connection for good ({closed.code}). Check {setting}."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        if getattr(error, "status", 0) == 401:
            raise ConfigError(_REJECTED) from None
        raise SendFailure(f"Discord cannot be reached ({type(error).__name__})") from None


@asynccontextmanager
async def logged_in(
    config: Config, limiter: RateLimiter | None = None
) -> AsyncIterator[discord.Client]:
    """Yields a client that can call the API, and hears nothing."""
    value, trace = token(config), limiter.trace if limiter else aiohttp.TraceConfig()
    with explained():
        async with discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as client:
            await client.login(value)
            yield client


async def check(config: Config) -> str:
    """Returns what Discord says of the token, for `teabot setup` and `teabot doctor`."""
    async with logged_in(config) as client:
        if _is_diverted(client):
            raise ConfigError(_DIVERTED)
        return f"logs in as {client.user}"


def _is_diverted(client: discord.Client) -> bool:
    return bool(client.application and client.application.interactions_endpoint_url)


class Gateway:
    def __init__(self, bot: Bot, config: Config) -> None:
        self._bot, self._token, self._wanted = bot, token(config), sharding(config)
        self._identifies = Identifies(bot.clock)
        self._shards: Shards | None = None
        self._client: TeaClient | None = None
        self._running: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return bool(self._shards and self._shards.connected)

    async def start(self) -> None:
        await self.close()
        self._client = TeaClient(self._bot, *self._wanted)
        # Its session would otherwise wait five minutes for an answer.
        vars(self._client.http)["request"] = partial(self._client.http.request, timeout=TIMEOUT)
        with explained():
            await self._client.login(self._token)
        if _is_diverted(self._client):
            log.error(_DIVERTED, extra={"platform": "discord"})
        self._shards = Shards(self._client, self._bot.clock, self._identifies)
        self._running = asyncio.create_task(self._shards.run(*self._wanted))

    async def lost(self) -> None:
        if self._running:
            with explained():
                await asyncio.shield(self._running)

    async def stop_listening(self) -> None:
        if self._client:
            self._client.listening = False

    async def close(self) -> None:
        if self._running:
            await cancel_and_wait(self._running)
        if self._client and self._client.user:
            await self._client.close()
        elif self._client:
            # A sharded client that never logged in cannot be closed, but its session must be.
            await self._client.http.close()
