"""Runs the benchmarks and prints their figures. Exits with 1 if a goal is missed.

With --tiny, each runs at a size whose figures mean nothing, and only an exception fails it.
"""

import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.size import TINY

NAMES = (
    "on_time", "lobby", "same_minute", "statements", "slack_ack", "discord_response",
    "throughput", "many_servers", "memory", "pictures", "language", "history", "kitty", "party",
    "daily", "race", "faults", "any_answer", "fuzzing",
)  # fmt: skip
_TINY_AT_ONCE = 4


async def figures_of(name: str) -> AsyncIterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="teabot-bench-") as folder:
        async for figure in import_module(f"benchmarks.{name}").figures(Path(folder)):
            yield figure


async def measure(name: str) -> bool:
    print(f"\n{name}", flush=True)
    met = True
    async for figure in figures_of(name):
        print(f"  {figure}", flush=True)
        met &= figure.met is not False
    return met


def rehearse(name: str) -> str:
    async def count() -> int:
        return len([str(figure) async for figure in figures_of(name)])

    return f"{name} ran; figures: {asyncio.run(count())}"


if __name__ == "__main__":
    names = [each for each in sys.argv[1:] if each != "--tiny"] or NAMES
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
    if TINY:
        # Side by side, as several spend their time waiting for a platform's pace.
        with ProcessPoolExecutor(_TINY_AT_ONCE, get_context("fork")) as pool:
            for ran in pool.map(rehearse, names):
                print(ran, flush=True)
        sys.exit()
    print(
        f"{os.cpu_count()} cores, {platform.system()} {platform.machine()},",
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}",
    )
    sys.exit(0 if min([asyncio.run(measure(name)) for name in names]) else 1)
