"""Connects Slack, checks its settings, and walks a host through making its app."""

import os
from functools import partial

from bot.config import Config
from bot.core.bot import Bot
from bot.core.connection import Connection
from bot.platform_entry import Ask, Check
from bot.slack import http_mode, tokens
from bot.slack.entry import SLACK
from bot.slack.manifest import creation_link
from bot.slack.socket_mode import SocketMode

_STEPS = """
1. Open this link, which fills in a new app for you:

{link}

2. Pick your workspace, and choose Next and then Create.
3. Under Install App, install it to the workspace. That page then shows the Bot User OAuth Token."""
_APP_TOKEN_STEP = """
4. Under Basic Information, App-Level Tokens, generate a token with the connections:write scope."""
_TOKEN_CHECKS: dict[str, Check] = {name: partial(tokens.check, name=name) for name in SLACK.tokens}


def connect(bot: Bot, config: Config) -> Connection:
    # Bolt reads these for itself, and would take an empty one as a wish for OAuth.
    for name in ("SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET", "SLACK_BOT_TOKEN"):
        os.environ.pop(name, None)
    return (http_mode.HttpMode if http_mode.is_wanted(config) else SocketMode)(bot, config)


def checks(config: Config) -> dict[str, Check]:
    return {"Slack over HTTP": _check_http} if http_mode.is_wanted(config) else _TOKEN_CHECKS


def walk_through(ask: Ask) -> None:
    print(_STEPS.format(link=creation_link()))
    ask("SLACK_BOT_TOKEN", _TOKEN_CHECKS["SLACK_BOT_TOKEN"])
    print(_APP_TOKEN_STEP)
    ask("SLACK_APP_TOKEN", _TOKEN_CHECKS["SLACK_APP_TOKEN"])


async def _check_http(config: Config) -> str:
    http_mode.credentials(config)
    http_mode.address(config)
    return "its three settings are there. Slack checks them only when a workspace installs the app"
