"""The long runs of the two fault harnesses. Either raises an AssertionError if a promise breaks."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.size import sized
from tests.support.command_lines import Barrage
from tests.support.console_office import ConsoleOffice
from tests.support.discord_office import DiscordOffice
from tests.support.kills import Ordeal
from tests.support.slack_office import SlackOffice

KILLS, LINES_AN_OFFICE = sized(200, 1), sized(500, 10)
# 50,000 lines in all. The parser and the commands are shared, and the console is the quickest.
OFFICES = {ConsoleOffice: 80, SlackOffice: 16, DiscordOffice: 4}


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number:,} {what}" for what, number in counts.items())


async def figures(folder: Path) -> AsyncIterator[Figure]:
    for platform in ("slack", "discord"):
        (folder / platform).mkdir()
        tally = await Ordeal(folder / platform, 1, platform).run(KILLS)
        yield Figure(f"nothing lost or doubled on {platform}", listed(tally))
    for kind, offices in OFFICES.items():
        tally: Counter[str] = Counter()
        for seed in range(sized(offices, 1)):
            async with kind(folder / f"{kind.platform}-{seed}", seed) as office:
                tally += await Barrage(office, f"{kind.platform} {seed}").run(LINES_AN_OFFICE)
        yield Figure(f"no failure on {kind.platform}", listed(tally))
