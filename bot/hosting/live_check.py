"""`teabot doctor --live`: the calls that the bot relies on, tried in a real channel."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from secrets import token_hex
from typing import TypeVar

from msgspec.structs import replace

from bot.chat.message import Bold, Button, plain, say
from bot.chat.platform import HoldOn, NoThreads, SendFailure
from bot.chat.request import Place
from bot.config import Config, ConfigError
from bot.core.connection import TestChannel
from bot.features.help.pictures import how_to_play
from bot.pictures.drawing import DrawingFailed, draw

T = TypeVar("T")

_SLACK = re.compile(r"(?:\b(T[A-Z0-9]{2,})/|\b)([CG][A-Z0-9]{2,})\b")
_DISCORD = re.compile(r"(?:channels/\d+/|^<?#?)(\d{15,20})\b")
_LONGEST_HOLD = 10
_TEST = say(
    (Bold("A test from teabot's host."), " It will be gone in a moment."),
    rows=[[Button("The rules", "rules")]],
    title="teabot test",
)


def try_out(config: Config, channel: str) -> bool:
    """Returns whether every step worked."""
    try:
        return asyncio.run(_try_out(_channel_named(config, channel.strip())))
    except (ConfigError, SendFailure, DrawingFailed) as error:
        print(f"MEND  live: {error}")
        return False


def _channel_named(config: Config, channel: str) -> AbstractAsyncContextManager[TestChannel]:
    if found := _DISCORD.search(channel):
        from bot.discord.live_check import open_channel

        return open_channel(config, found[1])
    if found := _SLACK.search(channel):
        from bot.slack import live_check as slack

        return slack.open_channel(config, found[2], found[1])
    raise ConfigError(
        f"“{channel}” is not a channel's id or link. Right-click the channel, and copy its link."
    )


async def _try_out(opening: AbstractAsyncContextManager[TestChannel]) -> bool:
    async with opening as target:
        steps = _Steps(target)
        await steps.run()
        return steps.well


class _Steps:
    def __init__(self, target: TestChannel) -> None:
        self._target, self.well = target, True

    async def run(self) -> None:
        target = self._target
        platform, server, place = target.platform, target.server, Place(target.channel)
        sent = await self._step("post", lambda: platform.post(server, place, _TEST, token_hex(12)))
        if sent is None:
            return
        ref = sent.ref
        posted = [(place, ref)]
        try:
            edited = replace(_TEST, lines=(*_TEST.lines, ("Edited.",)))
            await self._step("edit", lambda: platform.edit(server, place, ref, edited))
            await self._step("thread", lambda: self._reply_under(ref, posted))
            reacted = replace(_TEST, reactions={"🍵": ("rules", None)})
            await self._step("react", lambda: platform.garnish(server, place, ref, reacted))
            await self._step("picture", lambda: self._add_picture(ref))
        finally:
            await self._step("delete", lambda: self._clean_up(posted))

    async def _reply_under(self, ref: str, posted: list[tuple[Place, str]]) -> None:
        platform, server, channel = self._target.platform, self._target.server, self._target.channel
        place = Place(channel, await platform.open_thread(server, channel, ref, _TEST.title))
        posted.append((place, (await platform.post(server, place, _TEST, token_hex(12))).ref))

    async def _add_picture(self, ref: str) -> None:
        platform, server, place = (
            self._target.platform,
            self._target.server,
            Place(self._target.channel),
        )
        png = await draw(picture := how_to_play())
        name = "tea.png"
        if files := platform.files:
            name = await files.stage(server, png)
            await files.complete(server, name, Place(place.channel, ref), plain(picture.alt))
            await files.delete(server, name)
        else:
            message = replace(_TEST, picture=replace(picture, ref=name, png=png))
            await platform.edit(server, place, ref, message)

    async def _clean_up(self, posted: list[tuple[Place, str]]) -> None:
        target = self._target
        while posted:
            place, ref = posted[-1]
            await target.platform.delete(target.server, place, ref)
            posted.pop()
            if place.thread and target.close_thread:
                await target.close_thread(place.thread)

    async def _step(self, name: str, call: Callable[[], Awaitable[T]]) -> T | None:
        try:
            try:
                result = await call()
            except HoldOn as hold:
                if hold.seconds > _LONGEST_HOLD:
                    raise
                await asyncio.sleep(hold.seconds)
                result = await call()
        except NoThreads:
            print(f"ok    {name}: this channel has none, so games are played in the channel itself")
        except SendFailure as failure:
            print(f"MEND  {name}: {self._target.advice(name, failure)}")
            self.well = False
        else:
            print(f"ok    {name}: it worked")
            return result
        return None
