"""Starts the console."""

import io
import sys
import time
from collections.abc import Iterator
from random import Random
from typing import cast

from bot import features  # noqa: F401
from bot.config import Config, as_unicode
from bot.console.piped import Pipe, last_instant
from bot.core.bot import Bot
from bot.core.clock import ManualClock, SystemClock
from bot.hosting import upkeep
from storage.ownership import Ownership, Share


async def run(config: Config, seed: int | None, *, as_json: bool) -> int:
    deck, rng = config.deck, None if seed is None else Random(seed)
    with Ownership(config.data, [Share("console")]):
        upkeep.back_up_daily(config, time.time())
        at_a_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not as_json
        clock = SystemClock() if at_a_terminal else ManualClock(last_instant(config.data))
        bot = Bot(
            config.data,
            clock,
            deck=deck,
            rng=rng,
            privacy_url=config.privacy_url,
            pictures=config.pictures,
        )
        try:
            if isinstance(clock, ManualClock):
                return await Pipe(bot, clock, sys.stdout, as_json=as_json).run(_piped_lines())
            from bot.console.sitting import at_the_keyboard

            await at_the_keyboard(bot, pictures=config.pictures)
            return 0
        finally:
            await bot.close()


def _piped_lines() -> Iterator[str]:
    """Waits for input only once the room is open. The pipe refuses a line that did not decode."""
    yield from as_unicode(cast(io.BufferedReader, sys.stdin.buffer), "replace")
