"""Taps a second over 200 servers, beside single-hop durable transactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.bare import bare_file, bare_transaction
from benchmarks.figure import Figure, timed
from benchmarks.size import sized
from benchmarks.taps import Guest, Nowhere, lone_bot
from storage.connection import OpenFile
from storage.pool import MOST_AT_WORK

SERVERS, BOUTS, EACH_BOUT = sized((200, 5, 20), (2, 1, 2))


async def figures(folder: Path) -> AsyncIterator[Figure]:
    async with lone_bot(folder / "data") as bot, AsyncExitStack() as stack:
        files = [await bare_file(folder / f"{n}.db") for n in range(SERVERS)]
        for db in files:
            stack.push_async_callback(db.close)
        yield await compare([Guest(bot, f"T{n}") for n in range(SERVERS)], files)


async def compare(guests: list[Guest], files: list[OpenFile]) -> Figure:
    for guest in guests:
        await guest.say("UANN", "draw 15m")

    at_work = asyncio.Semaphore(MOST_AT_WORK)

    async def taps(guest: Guest, turns: range) -> None:
        for turn in turns:
            await guest.tap(turn)

    async def transactions(db: OpenFile, turns: range) -> None:
        for turn in turns:
            async with at_work:
                await bare_transaction(db, turn)

    ours = theirs = 0.0
    for bout in range(BOUTS):
        turns = range(bout * EACH_BOUT, (bout + 1) * EACH_BOUT)
        ours += await timed(asyncio.gather(*(taps(each, turns) for each in guests)))
        # The last edits must not be left to slow the yardstick down.
        await asyncio.sleep(Nowhere.pace.edit + 1)
        theirs += await timed(asyncio.gather(*(transactions(each, turns) for each in files)))
    total = SERVERS * BOUTS * EACH_BOUT
    rates = f"{theirs / ours:.2f}× ({total / ours:.0f} a second beside {total / theirs:.0f})"
    return Figure("taps a second", rates, "at least 0.5×", ours <= 2 * theirs)
