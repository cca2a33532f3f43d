"""Memory after 100,000 taps, beside memory after the first 10,000."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.figure import Figure, megabytes
from benchmarks.size import sized
from benchmarks.taps import CROWD
from benchmarks.workspaces import install, serving

SERVERS, FIRST, ALL = sized((50, 10_000, 100_000), (2, 10, 20))


async def figures(folder: Path) -> AsyncIterator[Figure]:
    await install(folder, SERVERS)
    async with serving(folder) as host:
        await host.open_rounds(SERVERS)
        resident = {}
        for start in range(0, ALL, SERVERS):
            await asyncio.gather(*(host.tap(turn, CROWD) for turn in range(start, start + SERVERS)))
            resident[start + SERVERS] = megabytes(host.pid)
        host.check_taps(ALL)
    first, last = resident[FIRST], resident[ALL]
    value = f"{last / first:.2f}× ({last:.0f} MB beside {first:.0f} MB)"
    yield Figure("resident memory", value, "at most 1.1×", last <= 1.1 * first)
