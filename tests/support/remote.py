"""Either stand-in behind one face, for driving a bot on its own connection or in its own process.

People and channels are numbers, and person 0 is an admin.
"""

import time
from contextlib import asynccontextmanager

import pytest
from prometheus_client import REGISTRY

from bot import features  # noqa: F401
from bot.chat.controls import seal
from bot.config import Config
from bot.core.bot import Bot
from bot.core.clock import ManualClock
from bot.discord.gateway import Gateway
from bot.framework.parsing import parse
from bot.framework.registry import COMMANDS
from bot.slack.socket_mode import SocketMode
from storage.folder import Server
from tests.support import discord_stand_in
from tests.support.discord_stand_in import GUILD, TOKEN, DiscordStandIn
from tests.support.slack_payloads import TEAM
from tests.support.slack_stand_in import Posted, SlackStandIn


class Remote:
    async def __aenter__(self):
        await self.api.__aenter__()
        return self

    async def __aexit__(self, *_):
        await self.api.__aexit__()

    async def say(self, user, channel, text):
        return await self.api.deliver(self.command(user, channel, text))

    async def tap(self, user, channel, action):
        return await self.api.deliver(self.press(user, channel, action))

    async def open_form(self, user, channel, action):
        opened = len(self.api.modals)
        await self.tap(user, channel, action)
        await self.api.until(lambda: self.api.modals[opened:])
        return self.api.modals[-1]

    def ever_posted(self, words):
        """Those that have since been changed or deleted too."""
        return [
            each
            for each in self.api.messages.values()
            if words in each.first_text and not getattr(each, "to", None)
        ]

    def saying(self, words, channel=None):
        return [
            each
            for each in self.shared()
            if words in each.text and (channel is None or each.channel == self.channel(channel))
        ]


class RemoteSlack(Remote):
    server = Server("slack", TEAM)
    POST, EDIT = "chat.postMessage", "chat.update"

    def __init__(self, now=time.time, hurry=1):
        self.api = SlackStandIn(now, check_blocks=False)
        self.api.users[self.person(0)] = {"is_admin": True}

    @property
    def settings(self):
        return self.api.settings

    def person(self, number):
        return f"U{number}"

    def channel(self, number):
        return f"C{number}"

    def command(self, user, channel, text):
        return self.api.command(self.person(user), self.channel(channel), text)

    def press(self, user, channel, action):
        panel = Posted("1.1", self.channel(channel), None, self.person(user), [], 0)
        return self.api.press(self.person(user), panel, seal(self.server, action))

    def submission(self, user, channel, modal, texts):
        return self.api.submit(self.person(user), texts, modal)

    def was_posted_with_a_picture(self, message):
        return bool(message.posted_with)

    async def press_first(self, user, message):
        await self.api.deliver(
            self.api.press(self.person(user), message, message.elements[0]["action_id"])
        )

    def shared(self):
        return [each for each in self.api.messages.values() if not (each.to or each.deleted)]


class RemoteDiscord(Remote):
    server = Server("discord", GUILD)
    POST, EDIT = "post", "edit"

    def __init__(self, now=time.time, hurry=1):
        self.api = DiscordStandIn(hurry)

    @property
    def settings(self):
        return {"DISCORD_TOKEN": TOKEN}

    def person(self, number):
        return str(int(discord_stand_in.ADMIN) + number)

    def channel(self, number):
        return str(int(discord_stand_in.CHANNEL) + number)

    def command(self, user, channel, text):
        name, typed = parse(text)
        options = {
            each.name: each.read(typed[each.name])
            if each.choices or each.shape in ("flag", "number")
            else typed[each.name]
            for each in COMMANDS[name].options
            if each.name in typed
        }
        return self.api.invocation(self.person(user), name, options, self.channel(channel))

    def press(self, user, channel, action):
        return self.api.press(self.person(user), seal(self.server, action), self.channel(channel))

    def submission(self, user, channel, modal, texts):
        return self.api.submission(self.person(user), modal, texts, self.channel(channel))

    def was_posted_with_a_picture(self, message):
        return message.posted_with_a_file

    async def press_first(self, user, message):
        parts = discord_stand_in.components_of(message.body["components"])
        control = next(each["custom_id"] for each in parts if "custom_id" in each)
        await self.api.deliver(self.api.press_on(self.person(user), message, control))

    def shared(self):
        return [each for each in self.api.messages.values() if not each.deleted]


REMOTES = {"slack": RemoteSlack, "discord": RemoteDiscord}
on_both = pytest.mark.parametrize("platform", REMOTES)


@asynccontextmanager
async def connected(remote, folder, at=0, **more):
    """Over real HTTP, where simcord would hide discord.py's own waiting."""
    bot = Bot(folder, ManualClock(at), **{"pictures": False} | more)
    remote.api.now = bot.clock.now
    remote.api.connected.clear()
    kind = SocketMode if remote.server.platform == "slack" else Gateway
    connection = kind(bot, Config(folder, remote.settings))
    await connection.start()
    try:
        await remote.api.connected.wait()
        yield bot
    finally:
        for each in remote.api.hanging.values():
            each.set()
        await bot.close()
        await connection.close()


async def run_for(bot, seconds):
    await bot.clock.run_to(bot.clock.now() + seconds, bot.tasks.finish)


async def open_a_round_of_two(remote, bot):
    for user in (1, 2):
        await remote.say(user, 1, "draw")
    await run_for(bot, 5)


def given_up(platform, what="message"):
    labels = {"platform": platform, "what": what}
    return REGISTRY.get_sample_value("teabot_given_up_total", labels) or 0
