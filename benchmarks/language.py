"""A tap in German, beside one in English."""

from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.figure import Figure, in_turns, time_ratio
from benchmarks.taps import Guest, lone_bot


async def figures(folder: Path) -> AsyncIterator[Figure]:
    async with lone_bot(folder) as bot:
        german, english = Guest(bot, "TDE"), Guest(bot, "TEN")
        for guest, language in ((german, "de"), (english, "en")):
            await guest.say("UANN", f"settings language {language}")
            await guest.say("UANN", "draw 15m")
        assert "dabei" in str(await german.say("UBO", "draw"))
        await english.say("UBO", "draw")
        ours, theirs = await in_turns(5000, german.tap, english.tap, gap=0.002)
    yield time_ratio("a tap in German, median", ours, theirs, 1.1)
