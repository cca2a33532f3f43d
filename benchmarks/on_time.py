"""From a round's deadline to its result, on a server in trouble and on an idle one.

Every call takes 200 ms. The troubled server has one channel that answers 429, one that hangs, and
20 parties. The ratios are taken with pictures off, and then the troubled server plays with them on.

Each server plays 120 rounds in 30 channels, so a p99 is nearly the slowest, and is noisy. With
pictures on, Slack takes 1 to 2 s to scan each file.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.figure import Figure, p99, time_ratio
from benchmarks.size import TINY, sized
from bot.features.tables.games import PRESENTERS
from storage import clubs, rounds, tables
from storage.connection import reading
from tests.support.processes import running
from tests.support.remote import REMOTES, Remote

CLUBS, ROUNDS_EACH, TABLES = range(1, sized(31, 3)), sized(4, 1), sized(20, 1)
LEAST_MOVES = sized(500, 0)
LIMITED, HANGING, FIRST_TABLE_CHANNEL = 90, 91, 92


class Server:
    def __init__(self, remote: Remote, folder: Path) -> None:
        self.remote, self.path = remote, remote.server.path(folder / "data")
        self.moves, self._opening = 0, asyncio.Lock()

    def read(self, work):
        with reading(self.path) as db:
            return work(db)

    async def delays(self, club: int) -> list[float]:
        remote, found = self.remote, []
        await asyncio.sleep(club * sized(1.1, 0))
        await remote.tap(0, club, "split")
        its_own = "channel = ?", remote.channel(club)
        await remote.api.until(lambda: self.read(lambda db: clubs.CLUBS.one(db, *its_own)), 60)
        await asyncio.sleep(sized(2, 0))
        for turn in range(ROUNDS_EACH):
            for user in (club, club + 100):
                await remote.say(user, club, "draw 30s")
            where = "status = 'open' AND channel = ?", remote.channel(club)
            round = self.read(lambda db, where=where: rounds.ROUNDS.one(db, *where))
            if TINY:
                # No round is shorter than 30 s, unless its players agree to reveal.
                for user in (club, club + 100):
                    await remote.say(user, club, "reveal")
            await asyncio.sleep(sized(round.closes_at + 4 - time.time(), 0))
            async with asyncio.timeout(60):
                while len(results := remote.saying("makes the tea", club)) <= turn:
                    await asyncio.sleep(1)
            assert len(results) == turn + 1
            found.append(results[turn].posted_at - round.closes_at)
        return found

    async def keep_posting(self, channel: int) -> None:
        for user in range(1000, 2000):
            await self.remote.say(user, channel, "fund pay 1")
            await asyncio.sleep(5)

    async def keep_playing(self, lane: int) -> None:
        remote, rng, presenter = self.remote, Random(lane), PRESENTERS["party"]
        players, channel = (200 + lane, 300 + lane), FIRST_TABLE_CHANNEL + lane % 4
        while True:
            async with self._opening:
                await remote.say(players[0], channel, "party 12s")
                id = self.read(lambda db: tables.TABLES.one(db, "1 ORDER BY id DESC")).id
            await remote.tap(players[1], channel, f"sit:{id}")
            await remote.tap(players[0], channel, f"start:{id}")
            while self.read(lambda db, id=id: tables.get(db, id)).ended_at is None:
                game = presenter.load(self.read(lambda db, id=id: tables.snapshot(db, id)).state)
                seat = game.wait().seats[0]
                if move := presenter.house_move(game.view(seat), rng):
                    await remote.tap(players[seat], channel, f"move:{id}:{move}")
                    self.moves += 1
                await asyncio.sleep(rng.uniform(1, 4))


async def measure(
    platform: str, folder: Path, *, troubled: bool, pictures: bool = False
) -> list[float]:
    async with REMOTES[platform]() as remote:
        program = ("-m", "tests.support.aimed", remote.api.url)
        settings = remote.settings | {"TEABOT_PICTURES": "on" if pictures else "off"}
        remote.api.scan_time, remote.api.scan_varies_by = 1, 1
        async with running(folder, settings, program):
            server, trouble = Server(remote, folder), []
            await remote.say(0, 0, "fund pay 1")
            remote.api.latency = 0.2
            if troubled:
                remote.api.limited[remote.channel(LIMITED)] = 30
                remote.api.hang(remote.channel(HANGING))
                lanes = [*map(server.keep_posting, (LIMITED, HANGING))]
                lanes += map(server.keep_playing, range(TABLES))
                trouble = list(map(asyncio.create_task, lanes))
            delays = await asyncio.gather(*map(server.delays, CLUBS))
            assert not any(each.done() for each in trouble)
            assert server.moves >= LEAST_MOVES * troubled
            for each in trouble:
                each.cancel()
            for each in remote.api.hanging.values():
                each.set()
        # A result that missed its picture would be quick, and prove nothing.
        pictured = [
            remote.was_posted_with_a_picture(each) for each in remote.saying("makes the tea")
        ]
        assert len(pictured) == len(CLUBS) * ROUNDS_EACH
        # Whether a picture is in time is a matter of speed, which a tiny run does not judge.
        assert TINY or set(pictured) == {pictures}, sum(pictured)
    return [delay for club in delays for delay in club]


async def figures(folder: Path) -> AsyncIterator[Figure]:
    for platform in REMOTES:
        ours, theirs = await asyncio.gather(
            measure(platform, folder / f"{platform}-troubled", troubled=True),
            measure(platform, folder / f"{platform}-idle", troubled=False),
        )
        yield time_ratio(f"{platform}, median", ours, theirs)
        yield time_ratio(f"{platform}, p99", ours, theirs, 1.5, p99)
        delays = await measure(
            platform, folder / f"{platform}-pictured", troubled=True, pictures=True
        )
        value = f"median {median(delays):.2f} s, slowest {max(delays):.2f} s"
        yield Figure(f"{platform}, with its picture", value, "at most 3.5 s", max(delays) <= 3.5)
