"""kill -9 at random moments, while an office plays rounds, pays in and plays both table games.

Each of the four goes on in a lane of its own, and makes only moves that must be accepted. A
delivery is repeated until it is acknowledged, and some again long after. So at the end the file
must hold exactly what the lanes did, and Slack must have been told of every result.
"""

import asyncio
import logging
import multiprocessing
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count, takewhile
from random import Random

from bot.chat.controls import seal
from bot.config import Config
from bot.core.clock import Clock
from bot.hosting import logs
from bot.hosting.service import Service
from bot.tables.kits import KITS
from storage import backup, outbox, rounds, tables
from storage.connection import reading
from storage.export import export
from storage.folder import Server
from tests.support.slack_payloads import TEAM
from tests.support.slack_stand_in import Posted, SlackStandIn

SERVER = Server("slack", TEAM)
PEOPLE = [f"U{n}" for n in range(12)]
# So that Slack's limits, which stay on, let a useful number of messages through in a short life.
HURRY = 10


def hurried(epoch):
    return epoch + (time.time() - epoch) * HURRY


class HurriedClock(Clock):
    def __init__(self, epoch):
        super().__init__()
        self._epoch = epoch

    def now(self):
        return hurried(self._epoch)

    def call_at(self, instant, callback):
        asyncio.get_running_loop().call_later(max(0, instant - self.now()) / HURRY, callback)


def live(data, settings, epoch):
    """One life of the bot."""
    config = Config(data, settings | {"TEABOT_LOG_LEVEL": "error"})
    with (data.parent / "log").open("a") as log:
        logs.set_up(config)
        logging.getLogger().handlers[0].setStream(log)
        asyncio.run(Service(config, HurriedClock(epoch)).run())


class Ordeal:
    def __init__(self, folder, seed):
        self.data, self.rng, self.epoch = folder / "data", Random(seed), time.time()
        self.slack = SlackStandIn(lambda: hurried(self.epoch), check_blocks=False)
        self.paid, self.joined, self.moved = [], [], defaultdict(list)
        self.acknowledged, self.repeats, self.ending = [], 0, False
        self._death = asyncio.get_running_loop().create_future()
        self._opening = asyncio.Lock()

    async def run(self, kills):
        """Returns the figures, if all was well."""
        # Forked from a process that has the imports in hand, a life starts in milliseconds.
        processes = multiprocessing.get_context("forkserver")
        processes.set_forkserver_preload([__name__, "bot.slack.socket_mode", "bot.slack.http_mode"])
        async with self.slack:
            lanes = asyncio.gather(self._rounds(), self._payments(), *map(self._table, KITS))
            for life in range(kills + 1):
                bot = processes.Process(
                    target=live, args=(self.data, self.slack.settings, self.epoch)
                )
                await asyncio.to_thread(bot.start)
                try:
                    await (self._a_while(lanes) if life < kills else self._wind_down(lanes))
                finally:
                    bot.kill()
                    await asyncio.to_thread(bot.join)
                self.slack.connected.clear()
                self._death.set_result(None)
                self._death = asyncio.get_running_loop().create_future()
        return self._audit(kills)

    async def _a_while(self, lanes):
        enough = len(self.acknowledged) + self.rng.randrange(60)
        await self.slack.until(lambda: len(self.acknowledged) >= enough or lanes.done())
        await asyncio.wait([lanes], timeout=self.rng.uniform(0, 0.02))
        assert not lanes.done(), lanes.result()

    async def _wind_down(self, lanes):
        self.ending = True
        await asyncio.wait_for(lanes, 60)
        await self.slack.until(lambda: not self._untold(self._read(export))[0], timeout=600)

    def _read(self, work):
        with reading(SERVER.path(self.data)) as db:
            return work(db)

    async def _do(self, envelope):
        again = self.acknowledged[-200:] if self.rng.random() < 0.1 else []
        for each in [envelope, *self.rng.sample(again, len(again[:1]))]:
            while not await self._gets_through(each):
                self.repeats += 1
        self.repeats += bool(again)
        self.acknowledged.append(envelope)
        self.slack.changed.set()

    async def _gets_through(self, envelope):
        await self.slack.connected.wait()
        death = self._death
        with suppress(ConnectionError):
            ack = await self.slack.send(envelope)
            await asyncio.wait([ack, death], return_when=asyncio.FIRST_COMPLETED)
            if ack.done():
                return True
        await asyncio.wait([death])
        return False

    async def _say(self, user, channel, text):
        # Or the bot would take them for a flood, and refuse.
        if self.acknowledged:
            await self.slack.until(lambda: self._read(lambda db: outbox.unposted_for(db, user)) < 5)
        await self._do(self.slack.command(user, channel, text))

    async def _press(self, user, channel, action):
        panel = Posted("1.1", channel, None, user, [], 0)
        await self._do(self.slack.press(user, panel, seal(SERVER, action)))

    async def _payments(self):
        for turn in count():
            if self.ending:
                return
            self.paid.append((user := self.rng.choice(PEOPLE), pence := turn % 5000 + 1))
            await self._say(user, f"CFUND{turn % 20}", f"fund pay {pence}p")

    async def _rounds(self):
        for turn in count():
            if self.ending:
                return
            self.joined.append(players := self.rng.sample(PEOPLE, 3))
            for user in players:
                await self._say(user, f"CTEA{turn % 20}", "draw 15m")
            for user in players:
                if self._read(lambda db: rounds.open_in(db, 1)):
                    await self._say(user, f"CTEA{turn % 20}", "reveal")

    async def _table(self, name):
        kit = KITS[name]
        while not self.ending:
            async with self._opening:
                players, channel = self.rng.sample(PEOPLE, 2), f"C{name.upper()}"
                await self._say(
                    players[0], channel, {"party": "party 1d", "race": "race quick"}[name]
                )
                id = self._read(lambda db: tables.TABLES.one(db, "1 ORDER BY id DESC")).id
            await self._press(players[1], channel, f"sit:{id}")
            await self._press(players[0], channel, f"start:{id}")
            while not self.ending:
                game = kit.load(self._read(lambda db, id=id: tables.snapshot(db, id)).state)
                if game.outcome():
                    break
                seat = self.rng.randrange(2)
                if move := kit.house_move(game.view(seat), self.rng):
                    self.moved[id].append((seat, str(move)))
                    await self._press(players[seat], channel, f"move:{id}:{move}")

    def _untold(self, stored):
        """What Slack has not been told of, and how many times it was told something again."""
        told = Counter()
        for each in self.slack.messages.values():
            if each.to is None and not each.deleted:
                told.update(re.findall(r"secret `(\S+)`|(Entry \d+):", each.first_text))
                told.update(
                    ("", f"game {id}")
                    for id in re.findall(r"again:(\d+)", str(each.blocks))
                    if "🏁" in each.text
                )
        (club,) = stored["clubs"]
        due = [(each["secret"], "") for each in club["rounds"]]
        due += [("", f"Entry {each['id']}") for each in club["ledger"]]
        due += [("", f"game {each['id']}") for each in stored["games"] if each["scores"]]
        return [each for each in due if not told[each]], sum(told[each] - 1 for each in due)

    def _audit(self, kills):
        backup.check(SERVER.path(self.data))
        assert (self.data.parent / "log").read_text() == ""
        stored = self._read(export)
        (club,) = stored["clubs"]
        assert [(each["author"], each["amount"]) for each in club["ledger"]] == self.paid
        assert club["fund"] == sum(pence for _, pence in self.paid)
        assert [each["players"] for each in club["rounds"]] == self.joined
        assert club["other_rounds"] == []
        for game in stored["games"]:
            # A game that the lanes left unfinished may have timed out since.
            made = [(each["seat"], each["move"]) for each in game["moves"]]
            assert list(takewhile(lambda move: move[0] is not None, made)) == self.moved[game["id"]]
        untold, twice = self._untold(stored)
        assert untold == [] and twice <= kills
        return {
            "kills": kills,
            "acknowledged": len(self.acknowledged),
            "repeated deliveries": self.repeats,
            "rounds": len(self.joined),
            "payments": len(self.paid),
            "table moves": sum(map(len, self.moved.values())),
            "finished games": sum(bool(each["scores"]) for each in stored["games"]),
            "results posted twice": twice,
        }
