"""The work that most benchmarks do: people joining and leaving an open round.

Each tap is checked to have been accepted, since a refusal would be quick and prove nothing. A
benchmark that starts no process calls the core, with real files and a platform that sends nowhere.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from secrets import token_hex

from bot import features  # noqa: F401
from bot.chat.controls import seal
from bot.chat.message import Message
from bot.chat.platform import Posted
from bot.chat.request import Place, Pressed, Profile, Request, Typed
from bot.core.bot import Bot
from bot.core.clock import Clock, SystemClock
from bot.slack.platform import SlackPlatform
from storage.folder import Server

CROWD = 10


def in_or_out(turn: int, crowd: int = CROWD) -> tuple[str, bool]:
    """A person, and whether they join. The crowd joins one by one, and then leaves one by one."""
    return f"U{turn % crowd}", turn // crowd % 2 == 0


class Nowhere:
    """A platform with Slack's pacing and no network, for measuring the bot alone."""

    pace, knows_zones, limits_floods, files = SlackPlatform.pace, False, False, None
    whispers_arrive = True

    def __init__(self) -> None:
        self._posted = 0

    async def post(self, *_: object) -> Posted:
        self._posted += 1
        return Posted(str(self._posted))

    async def open_thread(self, server: str, channel: str, ref: str, title: str) -> str:
        return ref

    async def edit(self, *_: object) -> Profile | None:
        return None

    def edits_freely(self, *_: object) -> bool:
        return False

    delete = garnish = whisper = profile = edit


@asynccontextmanager
async def lone_bot(
    folder: Path, clock: Clock | None = None, platform: Nowhere | None = None
) -> AsyncIterator[Bot]:
    bot = Bot(folder, clock or SystemClock(), rng=Random(1) if clock else None, pictures=not clock)
    bot.attach("slack", platform or Nowhere())
    try:
        yield bot
        # Closing starts no send, and a file that is copied must have nothing unsent.
        await bot.tasks.finish()
    finally:
        await bot.close()


class Guest:
    """Asks a bot directly, as an adapter would."""

    def __init__(self, bot: Bot, id: str) -> None:
        self.bot, self.server, self._asked = bot, Server("slack", id), 0
        # Not id(self), which a later guest can get: its requests would be ignored as repeats.
        self._name = token_hex(6)

    async def say(self, user: str, text: str) -> Message:
        return await self._ask(user, Typed(text))

    async def press(self, user: str, action: str) -> Message:
        return await self._ask(user, Pressed(seal(self.server, action)))

    async def tap(self, turn: int, round: int = 1) -> None:
        user, joins = in_or_out(turn)
        reply = await self.press(user, f"{'join' if joins else 'leave'}:{round}")
        # A refusal would be quick, and prove nothing.
        assert reply.panel and "already" not in str(reply), reply

    async def _ask(self, user: str, act: Typed | Pressed) -> Message:
        self._asked += 1
        delivery = f"{self._name}-{self._asked}"
        return await self.bot.handle(
            Request(self.server, Place("CTEA"), user, act, delivery, admin=True, name=user)
        )
