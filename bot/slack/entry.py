"""Declares Slack to the host, without importing its libraries."""

import re

from bot.config import Config
from bot.platform_entry import OpenChannel, PlatformEntry, Startup

_CHANNEL = re.compile(r"(?:\b(T[A-Z0-9]{2,})/|\b)([CG][A-Z0-9]{2,})\b")
HTTP_SECRETS = ("SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET", "SLACK_SIGNING_SECRET")


def _startup() -> Startup:
    from bot.slack import startup

    return startup


def _test_channel(config: Config, link: str) -> OpenChannel | None:
    if not (found := _CHANNEL.search(link)):
        return None
    from bot.slack.live_check import open_channel

    return open_channel(config, found[2], found[1])


SLACK = PlatformEntry(
    name="slack",
    title="Slack",
    tokens=("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"),
    other_secrets=HTTP_SECRETS,
    settings=("SLACK_API_URL", "SLACK_HTTP_HOST", "SLACK_HTTP_PORT"),
    startup=_startup,
    test_channel=_test_channel,
)
