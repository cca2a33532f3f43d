"""A Discord channel for `teabot doctor --live`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.chat.platform import PictureRefused, SendFailure
from bot.config import Config, ConfigError
from bot.core.connection import TestChannel
from bot.discord.gateway import logged_in
from bot.discord.platform import DiscordPlatform, Forbidden
from bot.discord.rate_limits import RateLimiter

_NEEDS = {
    "post": "Send Messages",
    "picture": "Attach Files",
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
            """Deleting it would take Manage Threads."""
            with suppress(discord.HTTPException):
                await client.http.edit_channel(thread, archived=True)

        try:
            yield TestChannel(
                DiscordPlatform(client, limiter), str(found.guild.id), channel, _advice, archive
            )
        finally:
            limiter.close()


def _advice(step: str, failure: SendFailure) -> str:
    if isinstance(failure, (Forbidden, PictureRefused)):
        return f"the bot lacks {_NEEDS.get(step, 'View Channel')} there. An admin can grant it."
    return str(failure)
