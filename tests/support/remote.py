"""Either stand-in behind one face, for driving a bot on its own connection or in its own process.

People and channels are numbers, and person 0 is an admin.
"""

import time

import bot.features  # noqa: F401
from bot.chat.controls import seal
from bot.framework.parsing import parse
from bot.framework.registry import COMMANDS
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

    def saying(self, words, channel=None):
        return [
            each
            for each in self.shared()
            if words in each.text and (channel is None or each.channel == self.channel(channel))
        ]


class RemoteSlack(Remote):
    server = Server("slack", TEAM)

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

    def shared(self):
        return [each for each in self.api.messages.values() if not (each.to or each.deleted)]


class RemoteDiscord(Remote):
    server = Server("discord", GUILD)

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

    def shared(self):
        return [each for each in self.api.messages.values() if not each.deleted]


REMOTES = {"slack": RemoteSlack, "discord": RemoteDiscord}
