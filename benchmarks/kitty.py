"""The kitty's panel on a ledger of 100,000 entries, beside a new one."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from benchmarks.figure import Deed, Figure, in_turns, time_ratio
from benchmarks.size import sized
from benchmarks.taps import Guest, lone_bot
from bot.core.clock import ManualClock, SystemClock
from storage import ledger
from storage.folder import Server

MEMBERS, ENTRIES = 14, sized(100_000, 100)
_MONTH = 30 * 86400


async def a_month(folder: Path, id: str, start: float) -> None:
    """Makes 20 entries, which leave all 14 members with a balance."""
    async with lone_bot(folder, clock := ManualClock(start)) as bot:
        guest = Guest(bot, id)
        for user in range(MEMBERS):
            await guest.say(f"M{user}", "draw")
        await clock.run_to(clock.now() + 600, bot.tasks.finish)
        await guest.say("M0", "fund pay 20")
        for n in range(19):
            await guest.say(f"M{n % 6}", f"fund spend {101 + 37 * n}p milk")
            await clock.run_to(clock.now() + 86400, bot.tasks.finish)


def repeat_the_month(path: Path) -> None:
    """Copies its entries, an hour apart, until there are enough."""
    with closing(sqlite3.connect(path)) as db, db:
        month = [(each, ledger.postings(db, each.id)) for each in ledger.ENTRIES.all(db)]
        for n in range(len(month), ENTRIES):
            entry, postings = month[n % len(month)]
            ledger.append(db, replace(entry, made_at=month[-1][0].made_at + n * 3600), postings)


async def figures(folder: Path) -> AsyncIterator[Figure]:
    lately = SystemClock().now() - _MONTH
    await a_month(folder, "TOLD", lately - ENTRIES * 3600)
    repeat_the_month(Server("slack", "TOLD").path(folder))
    await a_month(folder, "TNEW", lately)

    async with lone_bot(folder) as bot:
        old, new = Guest(bot, "TOLD"), Guest(bot, "TNEW")
        assert f"Entry {ENTRIES}," in str(await old.say("M0", "fund"))
        ours, theirs = await in_turns(2000, *(opening(each) for each in (old, new)))
        yield time_ratio("the kitty's panel, for someone who owes, median", ours, theirs, 1.5)


def opening(guest: Guest) -> Deed:
    async def open(turn: int) -> None:
        assert "You owe £" in str(reply := await guest.say(f"M{7 + turn % 7}", "fund")), reply

    return open
