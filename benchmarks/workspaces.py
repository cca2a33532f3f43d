"""The real `teabot run`, serving many Slack workspaces over HTTP, each with a round open.

So discord.py's cache is in none of its figures. The daily backup is off, and bytecode is compiled
beforehand, as `scripts/run` and pip leave it.
"""

import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from time import perf_counter

import aiohttp

from benchmarks.taps import Guest, in_or_out, lone_bot
from bot.chat.controls import seal
from bot.core.clock import ManualClock
from bot.slack.installations import Installations
from storage import ledger, outbox, rounds
from storage.connection import reading
from storage.folder import INSTALLATIONS, Server
from tests.support import slack_over_http
from tests.support.processes import free_port, running
from tests.support.slack_payloads import BOT_USER
from tests.support.slack_stand_in import Posted, SlackStandIn

# A start with the day's backup already taken.
NO_BACKUP = {"TEABOT_BACKUPS": "off"}


def token(team: str) -> str:
    return f"xoxb-{team}-not-a-real-token"


async def install(folder: Path, servers: int) -> None:
    """Each gets a copy of a small club's file, with nothing pending. There is no wake index."""
    async with lone_bot(folder / "template", ManualClock(0)) as bot:
        await (guest := Guest(bot, "T")).say("UANN", "fund pay 5")
        await bot.clock.run_to(10, bot.tasks.finish)
    with reading(template := guest.server.path(bot.pool.data)) as db:
        assert ledger.book(db, 1).tin == 500 and not outbox.pending(db)
    teams, data = [f"T{n}" for n in range(servers)], folder / "data"
    (data / "slack").mkdir(parents=True)
    for team in teams:
        shutil.copyfile(template, Server("slack", team).path(data))
    await Installations(data, {}).load()
    with closing(sqlite3.connect(data / INSTALLATIONS)) as db, db:
        rows = [(team, token(team), BOT_USER) for team in teams]
        db.executemany("INSERT INTO installations VALUES (?, ?, ?)", rows)


class Workspaces:
    def __init__(self, data: Path, slack: SlackStandIn, session: aiohttp.ClientSession) -> None:
        self._data, self._slack, self._session = data, slack, session
        self.port, self.pid, self.first_answer = free_port(), 0, 0.0

    async def say(self, team: str, text: str) -> str:
        self._slack.teams[token(team)] = team
        return await self._deliver(self._slack.command("UANN", f"C{team}", text, team))

    async def open_rounds(self, active: int) -> None:
        self._teams = [f"T{n}" for n in range(active)]
        for team in self._teams:
            assert "You're in" in await self.say(team, "draw 15m")

    async def tap(self, turn: int, crowd: int, shift: int = 0) -> None:
        """Each workspace in turn. Another `shift` is other people, so that nobody floods it."""
        their_turn, place = divmod(turn, len(self._teams))
        team, (user, joins) = self._teams[place], in_or_out(their_turn, crowd)
        action = seal(Server("slack", team), "join:1" if joins else "leave:1")
        live = Posted("1.1", f"C{team}", None, None, [], 0, team=team)
        await self._deliver(self._slack.press(f"{user}S{shift}", live, action))

    async def draw_a_picture(self) -> None:
        live = Posted("1.1", "CT0", None, None, [], 0, team="T0")
        action = seal(Server("slack", "T0"), "picture:tea")
        await self._deliver(self._slack.press("UANN", live, action))
        await self._slack.until(lambda: self._slack.files, timeout=120)

    def check_taps(self, made: int) -> None:
        """Counts deliveries, as only a tap that changed something leaves one behind."""
        noted = 0
        for team in self._teams:
            with reading(Server("slack", team).path(self._data)) as db:
                assert rounds.open_in(db, 1)
                # Less the round's raising, and the template's own, which is pruned only later.
                noted += db.execute("SELECT count(*) - 1 FROM deliveries WHERE at").fetchone()[0]
        assert noted == made, (noted, made)

    async def _deliver(self, envelope: dict[str, object]) -> str:
        status, body = await slack_over_http.deliver(self._session, self.port, envelope)
        assert status == 200, body
        return body


@asynccontextmanager
async def serving(folder: Path) -> AsyncIterator[Workspaces]:
    async with SlackStandIn(check_blocks=False) as slack, aiohttp.ClientSession() as session:
        host, started = Workspaces(folder / "data", slack, session), perf_counter()
        async with running(
            folder, slack_over_http.settings(slack, host.port) | NO_BACKUP
        ) as process:
            assert "Nobody owes" in await host.say("T0", "biscuits")
            host.pid, host.first_answer = process.pid, perf_counter() - started
            yield host
