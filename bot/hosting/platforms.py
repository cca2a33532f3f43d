"""Lists the platforms. The rest of the host knows them only through their entries."""

from bot.config import Config
from bot.discord.entry import DISCORD
from bot.platform_entry import PlatformEntry
from bot.slack.entry import SLACK

PLATFORMS = {each.name: each for each in (SLACK, DISCORD)}


def wanted(config: Config) -> list[PlatformEntry]:
    return [each for each in PLATFORMS.values() if each.is_wanted(config)]


def secret_names() -> list[str]:
    return [name for each in PLATFORMS.values() for name in each.secrets]


def setting_names() -> list[str]:
    return [name for each in PLATFORMS.values() for name in (*each.secrets, *each.settings)]


def secret_values(config: Config) -> list[str]:
    """Returns the longest first, so that blanking one leaves no tail of another."""
    return sorted(filter(None, map(config.get, secret_names())), key=len, reverse=True)
