"""A whole platform in one file: typed commands come from one queue, and answers go to two."""

import asyncio
import sys
from itertools import count

from bot.chat.message import plain
from bot.chat.platform import Pace, Posted
from bot.chat.request import Place, Profile, Request, Typed
from bot.config import ConfigError
from bot.platform_entry import PlatformEntry
from storage.folder import Server

TOY = PlatformEntry(
    name="toy",
    title="Toy",
    tokens=("TOY_KEY",),
    settings=("TOY_ROOM",),
    startup=lambda: sys.modules[__name__],
)
KEY = "wind-it-up-${HOME}"


class Chat:
    """The service at the far end. A test puts a new one in `chat`."""

    def __init__(self):
        self.typed, self.answers, self.shared = asyncio.Queue(), asyncio.Queue(), asyncio.Queue()

    async def say(self, user, text):
        self.typed.put_nowait((user, text))
        return await self.answers.get()


chat = None


def connect(bot, config):
    return Toy(bot, config)


def checks(config):
    return {"TOY_KEY": _check_key}


def walk_through(ask):
    print("The key is in its back.")
    ask("TOY_KEY", _check_key)


async def _check_key(config):
    if config.token("TOY_KEY") != KEY:
        raise ConfigError("TOY_KEY does not fit.")
    return "it fits"


def _text(message):
    return "\n".join(map(plain, message.all_lines()))


class Toy:
    """It is both the host's Connection and the core's Platform."""

    pace, files, connected = Pace(), None, False
    knows_zones = whispers_arrive = limits_floods = False

    def __init__(self, bot, config):
        self._bot, self._config, self._refs = bot, config, count(1)

    async def start(self):
        await _check_key(self._config)
        self._bot.attach(TOY.name, self)
        self.connected = True

    async def lost(self):
        server = Server(TOY.name, self._config.get("TOY_ROOM", "nursery"))
        while True:
            user, text = await chat.typed.get()
            request = Request(server, Place("floor"), user, Typed(text), admin=True, name=user)
            chat.answers.put_nowait(_text(await self._bot.handle(request)))

    async def stop_listening(self):
        self.connected = False

    async def post(self, server, place, message, nonce):
        chat.shared.put_nowait(_text(message))
        return Posted(str(next(self._refs)))

    async def edit(self, server, place, ref, message):
        chat.shared.put_nowait(_text(message))

    def edits_freely(self, server, channel, ref):
        return True

    async def open_thread(self, server, channel, ref, title):
        return ref

    async def whisper(self, server, place, user, message):
        return False

    write_to = whisper

    async def profile(self, server, user):
        return Profile(user, admin=True)

    async def groups(self, server):
        return []

    async def is_installed(self, server):
        return True

    async def _nothing_to_do(self, *args):
        pass

    close = delete = garnish = must_be_answering = _nothing_to_do
