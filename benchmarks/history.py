"""Everyday commands in a club with 100,000 rounds behind it, beside a club on its first day.

The long history is 500 played rounds, copied 200 times.
"""

import asyncio
import sqlite3
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.figure import Deed, Figure, in_turns, p99, time_ratio, timed
from benchmarks.size import sized
from benchmarks.taps import Guest, Nowhere, lone_bot
from bot.chat.platform import Pace
from bot.core.clock import ManualClock, SystemClock
from storage import rounds
from storage.folder import Server

PLAYED, COPIES, FIRST_DAY = sized((500, 200, 20), (3, 2, 2))
_APART = 600
# How each table's rows move along when they are copied for the nth time.
_SHIFTS = {
    "rounds": {
        "id": f"id + :n * {PLAYED}",
        "number": f"number + :n * {PLAYED}",
        **{at: f"{at} + :n * {PLAYED * _APART}" for at in ("raised_at", "closes_at", "turned_at")},
    },
    "entrants": {"round": f"round + :n * {PLAYED}"},
    "cards": {"round": f"round + :n * {PLAYED}"},
    "duties": {"id": "NULL", "round": f"round + :n * {PLAYED}"},
    "jokers": {"day": "date(day, (:n * 5) || ' days')"},
    "voids": {"day": "date(day, (:n * 5) || ' days')"},
}


class Unpaced(Nowhere):
    # At Slack's pace, a thousand rounds in a few seconds would be refused as a flood.
    pace = Pace()


async def play(folder: Path, id: str, times: int, start: float) -> None:
    async with lone_bot(folder, clock := ManualClock(start)) as bot:
        guest = Guest(bot, id)
        for _ in range(times):
            for user in range(5):
                await guest.say(f"M{user}", "draw")
            await clock.run_to(clock.now() + _APART, bot.tasks.finish)
            for user in range(5):
                await guest.say(f"M{user}", "biscuits bought")


def copy_history(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        for table, shifts in _SHIFTS.items():
            db.execute(f"CREATE TEMP TABLE played_{table} AS SELECT * FROM {table}")
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            shifted = ", ".join(shifts.get(each, f'"{each}"') for each in columns)
            for n in range(1, COPIES):
                db.execute(f"INSERT INTO {table} SELECT {shifted} FROM played_{table}", {"n": n})
        db.execute("UPDATE clubs SET last_number = (SELECT count(*) FROM rounds)")


def saying(guest: Guest, text: str, answer: str) -> Deed:
    async def say(turn: int) -> None:
        # A new person each time, as one who abandons five rounds has to wait.
        assert answer in str(reply := await guest.say(f"P{turn}", text)), reply

    return say


async def everyday_commands(old: Guest, new: Guest) -> list[Figure]:
    # Leaving abandons the round, so that each draw raises a new one.
    both = (("draw", "You're in"), ("leave", "You've left"))
    deeds = [saying(guest, *each) for guest in (old, new) for each in both]
    ours, _, theirs, _ = await in_turns(1000, *deeds, gap=0.01)
    found = [time_ratio("/tea draw, median", ours, theirs, 1.2)]
    for text, answer in (("exemptions", "safe"), ("records", "drawn by")):
        ours, theirs = await in_turns(3000, *(saying(each, text, answer) for each in (old, new)))
        found.append(time_ratio(f"/tea {text}, median", ours, theirs, 1.2))
    await old.say("UANN", "")
    home, today = await in_turns(3000, saying(old, "", "safe"), saying(old, "exemptions", "safe"))
    return [*found, time_ratio("the home beside /tea exemptions, median", home, today, 2)]


async def taps_during_stats(guest: Guest) -> list[Figure]:
    await guest.say("UANN", "draw 15m")
    round = await guest.bot.pool.run(guest.server, lambda db: rounds.open_in(db, 1))
    counts: list[float] = []

    async def count_for_ever() -> None:
        while True:
            counts.append(await timed(guest.say("UANN", "stats")))

    (quiet,) = await in_turns(1900, lambda turn: guest.tap(turn, round.id), gap=0.005)
    counting = asyncio.create_task(count_for_ever())
    (busy,) = await in_turns(1900, lambda turn: guest.tap(turn, round.id), gap=0.005)
    counting.cancel()
    return [
        time_ratio("a tap while stats and charts run, median", busy, quiet),
        time_ratio("the same, p99", busy, quiet, summary=p99),
        Figure("/tea stats itself, median", f"{median(counts):.2f} s"),
    ]


async def export_memory(folder: Path) -> Figure:
    # A child's own high-water mark would start at this process's size.
    script = (
        "import atexit, os, sys; from benchmarks.figure import megabytes; from bot.cli import main;"
        "atexit.register(lambda: print(megabytes(os.getpid(), 'VmHWM'), file=sys.stderr)); main()"
    )
    with (folder / "export.json").open("w") as out:
        done = subprocess.run(
            [sys.executable, "-c", script, "export", "TOLD", "--data", folder],
            stdout=out,
            stderr=subprocess.PIPE,
            check=True,
        )
    assert (folder / "export.json").read_bytes().count(b'"decided_by"') >= PLAYED * COPIES
    peak = float(done.stderr.split()[-1])
    return Figure("peak memory of its export", f"{peak:.0f} MB", "under 150 MB", peak < 150)


async def figures(folder: Path) -> AsyncIterator[Figure]:
    lately = SystemClock().now() - 7 * 86400
    await play(folder, "TOLD", PLAYED, lately - 1000 * 86400)
    copy_history(Server("slack", "TOLD").path(folder))
    for id in ("TOLD", "TNEW"):
        await play(folder, id, FIRST_DAY, lately)

    async with lone_bot(folder, platform=Unpaced()) as bot:
        old, new = Guest(bot, "TOLD"), Guest(bot, "TNEW")
        assert f"Round {PLAYED * COPIES + FIRST_DAY}," in str(await old.say("U0", "history"))
        for figure in [*await everyday_commands(old, new), *await taps_during_stats(old)]:
            yield figure
    yield await export_memory(folder)
