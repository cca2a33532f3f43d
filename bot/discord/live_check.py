"""Opens a Discord channel for `teabot doctor --live`."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord

from bot.chat.platform import OutcomeUnknown, PictureRefused, SendFailure
from bot.config import Config, ConfigError
from bot.core.clock import SystemClock
from bot.core.connection import TestButton, TestChannel
from bot.core.tasks import cancel_and_wait
from bot.discord.entry import sharding
from bot.discord.failures import Forbidden
from bot.discord.gateway import explained, logged_in, token
from bot.discord.platform import DiscordPlatform
from bot.discord.rate_limits import RateLimiter
from bot.discord.shards import Identifies, Shards
from storage.folder import Server

_NEEDS = {
    "post": "Send Messages",
    "picture": "Attach Files",
    "text": "Send Messages",
    "thread": "Create Public Threads or Send Messages in Threads",
    "react": "Add Reactions or Read Message History",
}


@asynccontextmanager
async def open_channel(config: Config, channel: str) -> AsyncIterator[TestChannel]:
    limiter = RateLimiter()
    async with logged_in(config, limiter) as client:
        try:
            found = await client.fetch_channel(int(channel))
        except discord.Forbidden:
            raise ConfigError(
                "the bot lacks View Channel there, or is not in that server."
            ) from None
        except discord.NotFound:
            raise ConfigError(f"Discord has no channel {channel}.") from None
        if not isinstance(found, discord.abc.GuildChannel):
            raise ConfigError("name one of a server's channels, and not a thread.")

        async def archive(thread: str) -> None:
            """Archives a thread, because deleting it would take Manage Threads."""
            with suppress(discord.HTTPException):
                await client.http.edit_channel(thread, archived=True)

        try:
            yield TestChannel(
                DiscordPlatform(client, limiter, time.time),
                Server("discord", str(found.guild.id)),
                channel,
                f"Discord, discord.py {discord.__version__}",
                _advice,
                partial(_listening, config, found.guild.id),
                archive,
            )
        finally:
            limiter.close()


@asynccontextmanager
async def _listening(config: Config, guild: int, test: TestButton) -> AsyncIterator[bool]:
    """Listens for the press. Discord tells every session, so a running teabot loses nothing."""
    client, clock = discord.AutoShardedClient(intents=discord.Intents(guilds=True)), SystemClock()
    ready: asyncio.Future[None] = asyncio.Future()

    @client.event
    async def on_shard_connect(shard: int) -> None:
        if not ready.done():
            ready.set_result(None)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        if (message := interaction.message) and str(message.id) == test.ref:
            # A running teabot may have answered first.
            with suppress(discord.HTTPException):
                await interaction.response.defer()
            test.pressed_by(str(interaction.user.id))

    with explained():
        async with client:
            await client.login(token(config))
            count = sharding(config)[0] or (await client.http.get_bot_gateway())[0]
            shards = Shards(client, clock, Identifies(clock))
            running = asyncio.create_task(shards.run(count, [(guild >> 22) % count]))
            try:
                await asyncio.wait([ready, running], timeout=30, return_when="FIRST_COMPLETED")
                if running.done():
                    running.result()
                if not ready.done():
                    raise SendFailure("Discord's gateway did not answer in 30 s")
                yield True
            finally:
                await cancel_and_wait(running)


def _advice(step: str, failure: SendFailure) -> str:
    if isinstance(failure, (Forbidden, PictureRefused)):
        return f"the bot lacks {_NEEDS.get(step, 'View Channel')} there. An admin can grant it."
    if step == "press" and isinstance(failure, OutcomeUnknown):
        return f"{failure}. Check that the application has no Interactions Endpoint URL."
    return str(failure)
