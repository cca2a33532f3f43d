"""Drawing a reveal, and what drawing without pause does to a tap."""

import asyncio
from collections.abc import AsyncIterator
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.figure import Figure, in_turns, p99, time_ratio
from benchmarks.size import sized
from benchmarks.taps import Guest, lone_bot
from bot.chat.message import Group, Item, Picture
from bot.pictures.drawing import draw

HANDS = {
    "Ann": ("KC", ()),
    "Bo": ("3H", (("loser", "makes the tea"),)),
    "Zoë": ("QH", (("biscuits", "biscuits"),)),
    "Ed": ("JOKER", (("safe", "safe today"),)),
    "Di": ("back", (("safe", "deals: safe"),)),
}
SERIAL = count()


def reveal() -> Picture:
    """Each is new, so that none is remembered."""
    items = (Item(name, "", (card,), tags) for name, (card, tags) in HANDS.items())
    return Picture("reveal", (str(next(SERIAL)),), (Group("", tuple(items)),))


async def figures(folder: Path) -> AsyncIterator[Figure]:
    (times,) = await in_turns(100, lambda turn: draw(reveal()), warm_up=3)
    took, size = median(times) * 1000, len(await draw(reveal())) / 1000
    yield Figure("a five-player reveal, median", f"{took:.0f} ms", "at most 100 ms", took <= 100)
    yield Figure("its size", f"{size:.0f} KB", "at most 60 KB", size <= 60)

    async def draw_for_ever() -> None:
        while True:
            await draw(reveal())

    quiet: list[float] = []
    busy: list[float] = []
    async with lone_bot(folder) as bot:
        await (guest := Guest(bot, "T")).say("UANN", "draw 15m")
        for _ in range(sized(10, 1)):
            quiet += (await in_turns(280, guest.tap, warm_up=20, gap=0.003))[0]
            drawing = asyncio.create_task(draw_for_ever())
            busy += (await in_turns(280, guest.tap, warm_up=20, gap=0.003))[0]
            drawing.cancel()
    yield time_ratio("a tap while pictures are drawn, p99", busy, quiet, 2, p99)
