"""Declares Discord to the host, without importing its library."""

import re

from bot.config import Config, ConfigError
from bot.platform_entry import OpenChannel, PlatformEntry, Sharding, Startup

_CHANNEL = re.compile(r"(?:channels/\d+/|^<?#?)(\d{15,20})\b")


def sharding(config: Config) -> Sharding:
    count, text = config.number("DISCORD_SHARD_COUNT", 1, 10000), config.get("DISCORD_SHARD_IDS")
    if not text:
        return count, None
    if count is None:
        raise ConfigError("DISCORD_SHARD_IDS needs DISCORD_SHARD_COUNT as well.")
    ids: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*[-–]\s*", "-", text.strip("[] ,"))):
        found = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
        if not found or not int(found[1]) <= int(found[2] or found[1]) < count:
            raise ConfigError(
                f"DISCORD_SHARD_IDS takes ids from 0 to {count - 1}, like 0,1 or 0-3."
            )
        ids.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return count, sorted(ids)


def _startup() -> Startup:
    from bot.discord import startup

    return startup


def _test_channel(config: Config, link: str) -> OpenChannel | None:
    if not (found := _CHANNEL.search(link)):
        return None
    from bot.discord.live_check import open_channel

    return open_channel(config, found[1])


DISCORD = PlatformEntry(
    name="discord",
    title="Discord",
    tokens=("DISCORD_TOKEN",),
    settings=("DISCORD_SHARD_COUNT", "DISCORD_SHARD_IDS"),
    startup=_startup,
    sharding=sharding,
    test_channel=_test_channel,
)
