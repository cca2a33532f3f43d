"""The long run of the property test. It raises an AssertionError if a promise breaks."""

import asyncio
import logging
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, settings

from benchmarks.figure import Figure
from benchmarks.size import sized
from tests.support.any_answer import mornings, survive

MORNINGS = sized(1000, 2)


def run(platform: str, folder: Path) -> Counter[int]:
    """By how many times a message was posted, how many were."""
    posted: Counter[int] = Counter()

    @settings(
        max_examples=MORNINGS,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(mornings(platform))
    def one(morning: tuple) -> None:
        with tempfile.TemporaryDirectory(dir=folder) as data:
            posted.update(asyncio.run(survive(platform, Path(data), *morning)).values())

    one()
    return posted


async def figures(folder: Path) -> AsyncIterator[Figure]:
    logging.getLogger().addHandler(logging.NullHandler())
    for platform in ("slack", "discord"):
        posted = await asyncio.to_thread(run, platform, folder)
        value = f"{posted[1]:,} posted once, {posted[2]:,} twice"
        yield Figure(f"{MORNINGS:,} mornings on {platform}", value)
