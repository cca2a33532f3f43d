"""Runs the benchmarks and prints their figures. Exits with 1 if a goal is missed."""

import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = (
    "on_time", "lobby", "same_minute", "statements", "slack_ack", "discord_response",
    "throughput", "many_servers", "memory", "pictures", "language", "history", "party", "race",
    "faults", "any_answer", "fuzzing",
)  # fmt: skip


async def measure(name: str) -> bool:
    print(f"\n{name}", flush=True)
    met = True
    with tempfile.TemporaryDirectory(prefix="teabot-bench-") as folder:
        async for figure in import_module(f"benchmarks.{name}").figures(Path(folder)):
            print(f"  {figure}", flush=True)
            met &= figure.met is not False
    return met


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
    print(
        f"{os.cpu_count()} cores, {platform.system()} {platform.machine()},",
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}",
    )
    sys.exit(0 if min([asyncio.run(measure(name)) for name in sys.argv[1:] or NAMES]) else 1)
