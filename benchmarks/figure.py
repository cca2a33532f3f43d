"""Timing things side by side, and reporting them against their goals."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple

from benchmarks.size import TINY

Deed = Callable[[int], Awaitable[object]]


class Figure(NamedTuple):
    what: str
    value: str
    goal: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = f"  [{'met' if self.met else 'MISSED'}: {self.goal}]" if self.goal else ""
        return f"{self.what}: {self.value}{verdict}"


def p99(times: Sequence[float]) -> float:
    return quantiles(times, n=100)[-1]


def time_ratio(
    what: str,
    ours: Sequence[float],
    theirs: Sequence[float],
    most: float | None = None,
    summary: Callable[[Sequence[float]], float] = median,
) -> Figure:
    a, b = summary(ours), summary(theirs)
    value = f"{a / b:.2f}× ({a * 1000:.2f} ms beside {b * 1000:.2f} ms)"
    return Figure(what, value, f"at most {most}×", a / b <= most) if most else Figure(what, value)


async def timed(deed: Awaitable[object]) -> float:
    started = perf_counter()
    await deed
    return perf_counter() - started


async def in_turns(
    times: int, *deeds: Deed, warm_up: int = 100, gap: float = 0.0
) -> list[list[float]]:
    """Returns the seconds that each took each time. Taking turns spreads the noise evenly."""
    if TINY:
        # Twenty turns in all, in which a crowd of ten joins and then leaves.
        times, warm_up = min(times, 18), min(warm_up, 2)
    taken: list[list[float]] = [[] for _ in deeds]
    for turn in range(warm_up + times):
        for deed, seconds in zip(deeds, taken, strict=True):
            await asyncio.sleep(gap)
            seconds.append(await timed(deed(turn)))
    return [seconds[warm_up:] for seconds in taken]


def megabytes(pid: int, field: str = "VmRSS") -> float:
    """Returns a process's memory, on Linux only. VmHWM is the peak."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 10**6


def children_of(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]
