"""A Slack channel for `teabot doctor --live`."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.chat.platform import SendFailure
from bot.config import Config, ConfigError
from bot.core.clock import SystemClock
from bot.core.connection import TestChannel
from bot.slack import http_mode, tokens
from bot.slack.api import INVITE_ME, new_client, new_session
from bot.slack.installations import Installations
from bot.slack.platform import SlackPlatform


@asynccontextmanager
async def open_channel(
    config: Config, channel: str, team: str | None
) -> AsyncIterator[TestChannel]:
    async with new_session() as session:
        platform = SlackPlatform(new_client(tokens.api_url(config), session), SystemClock())
        known = platform.workspaces
        if http_mode.is_wanted(config):
            await Installations(config.data, known).load()
        else:
            token = tokens.token(config, "SLACK_BOT_TOKEN")
            workspace, _ = await tokens.identify(platform.client, token)
            known[workspace.team] = workspace
        if team is None and len(known) == 1:
            (team,) = known
        if team is None or team not in known:
            installed = ", ".join(list(known)[:20]) or "none yet"
            raise ConfigError(f"name the workspace, as TEAM/{channel}. Installed: {installed}.")
        yield TestChannel(platform, team, channel, _advice)


def _advice(step: str, failure: SendFailure) -> str:
    if scope := re.search(r"the (\S+) scope", str(failure)):
        return tokens.lacking([scope[1]])
    if str(failure) == INVITE_ME:
        return "the bot is not in that channel. Check the id, and type /invite @teabot there."
    return str(failure)
