"""1,000 Discord servers with a round scheduled for one minute, beside Discord's 50 a second."""

import shutil
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.size import sized
from benchmarks.taps import Guest, lone_bot
from benchmarks.workspaces import NO_BACKUP
from bot.core.clock import ManualClock
from storage.folder import Server
from tests.support.discord_stand_in import A_SECOND
from tests.support.processes import running
from tests.support.remote import RemoteDiscord

# The bot skips a round that was due before it started, so the lead must cover a slow start.
SERVERS, LEAD = sized((1000, 45), (3, 20))


async def figures(folder: Path) -> AsyncIterator[Figure]:
    async with lone_bot(folder / "template", ManualClock(time.time())) as bot:
        await (guest := Guest(bot, "T")).say("UANN", "schedule daily 10:30")
        await bot.clock.run_to(bot.clock.now() + 10, bot.tasks.finish)
    (folder / "data/discord").mkdir(parents=True)
    due = time.time() + LEAD
    for id in range(1, SERVERS + 1):
        path = Server("discord", str(id)).path(folder / "data")
        shutil.copyfile(guest.server.path(bot.pool.data), path)
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE clubs SET schedule_channel = ?", (str(id),))
            db.execute("UPDATE timers SET due = ?", (due,))
    async with RemoteDiscord() as remote:
        api, api.latency = remote.api, 0.2
        async with running(
            folder, remote.settings | NO_BACKUP, ("-m", "tests.support.aimed", api.url)
        ):
            await api.until(lambda: len(api.messages) == SERVERS, timeout=LEAD + 120)
    assert len({each.channel for each in remote.saying("time for tea")}) == SERVERS
    took, least = max(each.posted_at for each in remote.shared()) - due, SERVERS / A_SECOND
    value = f"{took / least:.2f}× ({took:.1f} s beside {least:.0f} s)"
    yield Figure("all shown", value, "at most 1.15×", took <= 1.15 * least)
    yield Figure("429s", str(len(api.faults)), "none", not api.faults)
