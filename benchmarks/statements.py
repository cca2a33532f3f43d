"""Counts the SQL statements in a join and in its edit, with BEGIN, COMMIT and pragmas.

`python -m benchmarks.statements` prints the statements themselves.
"""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.figure import Figure
from benchmarks.taps import Guest, Nowhere, lone_bot
from bot.core.clock import ManualClock

TUESDAY_MORNING = 1_803_981_600
# Long enough for an edit to go and be filed, and too short for a quiet server's tidying.
SETTLE = 10


class Traced(NamedTuple):
    what: str
    statements: list[str]
    most: int


class Counting(Nowhere):
    edits = 0

    async def edit(self, *_: object) -> None:
        self.edits += 1


async def trace(folder: Path) -> list[Traced]:
    clock, platform, seen = ManualClock(TUESDAY_MORNING), Counting(), []

    def so_far() -> list[str]:
        taken, seen[:] = seen[:], []
        return taken

    async def settle() -> list[str]:
        await clock.run_to(clock.now() + SETTLE, bot.tasks.finish)
        return so_far()

    async with lone_bot(folder, clock, platform) as bot:
        guest = Guest(bot, "T")
        await guest.say("UANN", "draw 15m")
        await bot.pool.run(guest.server, lambda db: db.set_trace_callback(seen.append))
        await settle()
        # The sender starts only once the reply has been returned, so none of its work is in a join.
        assert "You're in" in str(await guest.press("UBO", "join:1"))
        pressed, edit = so_far(), await settle()
        assert platform.edits == 1
        assert "You're in" in str(await guest.say("UCY", "draw"))
        typed = so_far()
    return [
        Traced("a join by button", pressed, 10),
        Traced("a typed join", typed, 10),
        Traced("drawing and sending a join's edit", edit, 20),
    ]


async def figures(folder: Path) -> AsyncIterator[Figure]:
    for what, statements, most in await trace(folder):
        yield Figure(what, str(len(statements)), f"at most {most}", len(statements) <= most)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for what, statements, _ in asyncio.run(trace(Path(folder))):
            print(f"{what}: {len(statements)}", *statements, sep="\n  ")
