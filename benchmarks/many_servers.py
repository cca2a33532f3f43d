"""A tap with 10,000 servers on disk and many of them active, beside a tap with one server.

The servers are tapped in rotation and 224 files stay open, so every tap opens a file. Keeping 512
open would meet the goal for 500 active servers, but not the memory goal. A busy file weighs about
0.5 MB: half is prepared statements, and a quarter is glibc's cache for its thread.
"""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.figure import Figure, children_of, in_turns, megabytes, time_ratio
from benchmarks.size import sized
from benchmarks.workspaces import install, serving

ON_DISK, TAPS = sized((10_000, 10_000), (5, 8))
# How many are active, and the goal.
CROWDS = sized({500: 1.5, 2000: 2}, {2: 2})
_REBUILD_TIME = sized(20, 0)


def _start(what: str, seconds: float) -> Figure:
    return Figure(what, f"{seconds:.2f} s", "at most 3 s", seconds <= 3)


async def figures(folder: Path) -> AsyncIterator[Figure]:
    for active, most in CROWDS.items():
        await install(many_in := folder / f"many-{active}", ON_DISK)
        await install(one_in := folder / f"one-{active}", 1)
        async with serving(many_in) as many:
            yield _start("start to first answer, with no wake index", many.first_answer)
            await asyncio.sleep(_REBUILD_TIME)
        async with serving(many_in) as many, serving(one_in) as one:
            yield _start("start to first answer", many.first_answer)
            await many.open_rounds(active)
            await one.open_rounds(1)
            # Each crowd joins once and leaves once, so that both see rounds of the same sizes.
            taps = TAPS // (2 * active) * 2 * active
            crowd = taps // (2 * active)
            ours, theirs = await in_turns(
                taps - active,
                lambda turn, many=many, crowd=crowd: many.tap(turn, crowd),
                lambda turn, one=one, crowd=crowd: one.tap(turn, crowd, turn // (2 * crowd) % 10),
                warm_up=active,
                gap=0.006,
            )
            many.check_taps(taps), one.check_taps(taps)
            yield time_ratio(f"a tap with {active} active, median", ours, theirs, most)
            await many.draw_a_picture()
            (worker,) = children_of(many.pid)
            peak = megabytes(many.pid, "VmHWM") + megabytes(worker, "VmHWM")
            yield Figure(
                "peak memory, with the worker", f"{peak:.0f} MB", "under 300 MB", peak < 300
            )
