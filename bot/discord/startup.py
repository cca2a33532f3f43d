"""Connects Discord, checks its token, and walks a host through making its bot."""

from bot.config import Config
from bot.core.bot import Bot
from bot.core.connection import Connection
from bot.discord import gateway
from bot.platform_entry import Ask, Check

_STEPS = """
1. Open https://discord.com/developers/applications and choose New Application.
2. On its Bot page choose Reset Token, and copy the token. Leave the privileged intents off."""


def connect(bot: Bot, config: Config) -> Connection:
    return gateway.Gateway(bot, config)


def checks(config: Config) -> dict[str, Check]:
    return {"DISCORD_TOKEN": gateway.check}


def walk_through(ask: Ask) -> None:
    print(_STEPS)
    link = gateway.invite_link(ask("DISCORD_TOKEN", gateway.check))
    print(f"\n3. Open this link, and add the bot to your server:\n   {link}")
