"""Coverage-guided fuzzing of every reader. It needs atheris: `scripts/venv fuzz`."""

import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from datetime import date
from importlib.util import find_spec
from pathlib import Path
from time import thread_time

from benchmarks.figure import Figure
from benchmarks.size import sized
from bot.language.currencies import usual_currency

RUNS, LINE = sized(60_000, 50), 1000
SEEDS = (
    "weekdays 10:30 and 3 p.m.", "mon-fri 9-5pm", "0 10 * * 1-5", "until Thu 3 Jun 2027", "10-14",
    "from 3 June to 10 June, 24/12/27", "next week", "UTC+5:30", "hobnobs £2.50", "1.234,50 €",
    "2 min 30", "from 7, 2 decks", "GB-ENG", "draw <@U1|bo> in 5 green tea", "forfeit <@U> a for b",
    "1 " * 490 + "cups", "£1 " * 300 + "each",
    *(each * (LINE // len(each)) for each in ("1 ", "1-", "a ", "<@", "1m", "mon,", "1.", "to ")),
)  # fmt: skip


def readers() -> list[Callable[[str], object]]:
    import bot.features  # noqa: F401
    from bot.framework.parsing import parse
    from bot.reading import calendar, dates, durations, holidays, money, packs, zones

    today = date(2027, 3, 2)
    return [
        parse,
        lambda text: parse(f"draw {text}"[:LINE]),
        calendar.read_schedule,
        calendar.read_hours,
        calendar.read_days,
        lambda text: dates.read_absence(text, today),
        lambda text: dates.read_date(text, today),
        lambda text: dates.read_period(text, today),
        lambda text: durations.read_wait(text, "", 30, 900),
        lambda text: money.split_off_amount(text, usual_currency("GBP"), None, "de"),
        money.read_locale,
        money.read_currency,
        packs.read_pack,
        zones.read_zone,
        holidays.read_region,
    ]


def seconds_to_read(every: list[Callable[[str], object]], raw: bytes) -> float:
    """Returns the slowest reader's time. Anything but a refusal is raised."""
    from games.refusal import Refusal

    times = []
    for read in every:
        started = thread_time()
        with suppress(Refusal):
            read(raw.decode(errors="ignore")[:LINE])
        times.append(thread_time() - started)
    return max(times)


async def figures(folder: Path) -> AsyncIterator[Figure]:
    if not find_spec("atheris"):
        yield Figure("not run", "atheris is not installed")
        return
    for number, seed in enumerate(SEEDS):
        (folder / str(number)).write_text(seed, "utf-8")
    flags = [f"-runs={RUNS}", f"-max_len={LINE}", "-seed=1", f"-artifact_prefix={folder}/"]
    done = subprocess.run(
        [sys.executable, "-m", __name__, folder, *flags], capture_output=True, text=True
    )
    assert not done.returncode, done.stdout[-900:] + done.stderr[-600:]
    yield Figure(f"{RUNS:,} inputs, each to every reader", "no exception")

    # Instrumented code is slow, so what the fuzzer kept is timed here, once the tables are loaded.
    every, kept = readers(), [each.read_bytes() for each in folder.iterdir()]
    slowest, raw = max((min(seconds_to_read(every, raw) for _ in range(2)), raw) for raw in kept)
    value = f"{slowest * 1000:.0f} ms, for {raw[:20]!r}"
    yield Figure(f"the slowest of the {len(kept):,} kept", value, "at most 50 ms", slowest <= 0.05)


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["bot.reading", "bot.framework"]):
        EVERY = readers()
    atheris.Setup(sys.argv, lambda raw: seconds_to_read(EVERY, raw))
    atheris.Fuzz()
