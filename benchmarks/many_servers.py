"""A tap with 10,000 servers on disk and 500 of them active, beside a tap with one server."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.figure import Figure, in_turns, megabytes, time_ratio
from benchmarks.taps import CROWD
from benchmarks.workspaces import install, serving

ON_DISK, ACTIVE = 10_000, 500
# Each crowd joins once and leaves once, so that both sides see rounds of the same sizes.
TAPS, WARM_UP = ACTIVE * CROWD * 2, ACTIVE
_REBUILD_TIME = 20


def _start(what: str, seconds: float) -> Figure:
    return Figure(what, f"{seconds:.2f} s", "at most 3 s", seconds <= 3)


async def figures(folder: Path) -> AsyncIterator[Figure]:
    await install(folder / "many", ON_DISK)
    await install(folder / "one", 1)
    async with serving(folder / "many") as many:
        yield _start("start to first answer, with no wake index", many.first_answer)
        await asyncio.sleep(_REBUILD_TIME)
    async with serving(folder / "many") as many, serving(folder / "one") as one:
        yield _start("start to first answer", many.first_answer)
        await many.open_rounds(ACTIVE)
        await one.open_rounds(1)
        ours, theirs = await in_turns(
            TAPS - WARM_UP,
            lambda turn: many.tap(turn, CROWD),
            lambda turn: one.tap(turn, CROWD),
            warm_up=WARM_UP,
            gap=0.006,
        )
        many.check_taps(TAPS), one.check_taps(TAPS)
        yield time_ratio("a tap, median", ours, theirs, 1.5)
        peak = megabytes(many.pid, "VmHWM")
        yield Figure("peak memory", f"{peak:.0f} MB", "under 250 MB", peak < 250)
