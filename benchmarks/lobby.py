"""From joining a lobby to showing in it, on Slack, beside eight races and a busy round.

Every call takes 200 ms. Racers and the round's crowd press private panels, so that each of their
edits comes from the workspace's allowance.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from itertools import count, pairwise
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.figure import Figure
from benchmarks.on_time import Server
from benchmarks.size import sized
from benchmarks.taps import in_or_out
from bot.features.tables.games import PRESENTERS
from storage import tables
from tests.support.processes import running
from tests.support.remote import RemoteSlack
from tests.support.slack_stand_in import Posted

RACES, JOINERS, LEAST_MOVES = range(sized(8, 1)), sized(12, 1), sized(500, 0)
ROUND_CHANNEL, FIRST_LOBBY_CHANNEL = 50, 60


class Workspace(Server):
    async def open_table(self, user: int, channel: int, words: str) -> int:
        async with self._opening:
            await self.remote.say(user, channel, words)
            return self.read(lambda db: tables.TABLES.one(db, "1 ORDER BY id DESC")).id

    def boards(self) -> list[Posted]:
        return [each for each in self.remote.api.messages.values() if each.thread and not each.to]

    async def keep_racing(self, lane: int) -> None:
        remote, rng, presenter = self.remote, Random(lane), PRESENTERS["race"]
        players = 200 + lane, 300 + lane
        while True:
            id = await self.open_table(players[0], lane, "race")
            await remote.tap(players[1], lane, f"sit:{id}")
            await remote.tap(players[0], lane, f"start:{id}")
            while self.read(lambda db, id=id: tables.get(db, id)).ended_at is None:
                game = presenter.load(self.read(lambda db, id=id: tables.snapshot(db, id)).state)
                if move := presenter.house_move(game.view(seat := rng.randrange(2)), rng):
                    await remote.tap(players[seat], lane, f"move:{id}:{move}")
                    self.moves += 1
                await asyncio.sleep(rng.uniform(0.5, 1.5))

    async def keep_the_round_busy(self) -> None:
        await self.remote.say(99, ROUND_CHANNEL, "draw 15m")
        for turn in count():
            user, joins = in_or_out(turn)
            await self.remote.tap(int(user[1:]), ROUND_CHANNEL, "join:1" if joins else "leave:1")
            await asyncio.sleep(1)

    async def join(self, number: int, *, on_the_lobby: bool) -> float:
        remote, channel, joiner = self.remote, FIRST_LOBBY_CHANNEL + number, 500 + number
        id = await self.open_table(400 + number, channel, "party")
        await remote.api.until(lambda: remote.saying("The lobby closes", channel))
        (lobby,) = remote.saying("The lobby closes", channel)
        await asyncio.sleep(sized(2, 0))
        asked_at = time.time()
        if on_the_lobby:
            await remote.press_first(joiner, lobby)
        else:
            await remote.tap(joiner, channel, f"sit:{id}")
        await remote.api.until(lambda: str(joiner) in lobby.text, timeout=300)
        return time.time() - asked_at


async def figures(folder: Path) -> AsyncIterator[Figure]:
    async with RemoteSlack() as remote, running(folder, remote.settings):
        workspace, remote.api.latency = Workspace(remote, folder), 0.2
        lanes = [workspace.keep_the_round_busy(), *map(workspace.keep_racing, RACES)]
        load = list(map(asyncio.create_task, lanes))
        await asyncio.sleep(sized(40, 0))
        await remote.api.until(lambda: any(each.edited_at for each in workspace.boards()), 60)
        for start, how in enumerate(("by the lobby's own button", "with no URL to use")):
            numbers = range(start * JOINERS, (start + 1) * JOINERS)
            waits = [await workspace.join(each, on_the_lobby=not start) for each in numbers]
            value = f"median {median(waits):.1f} s, slowest {max(waits):.1f} s"
            yield Figure(f"a joiner, {how}", value, "at most 10 s", max(waits) <= 10)
        assert not any(each.done() for each in load) and workspace.moves >= LEAST_MOVES
        for each in load:
            each.cancel()
    assert remote.api.faults == []
    boards = workspace.boards()
    gaps = [b - a for each in boards for a, b in pairwise([each.posted_at, *each.edited_at])]
    yield Figure(
        "between a board's edits", f"median {median(gaps):.0f} s, longest {max(gaps):.0f} s"
    )
