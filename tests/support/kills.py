"""kill -9 at random moments, while an office plays rounds, pays in and plays both table games.

Each of the four goes on in a lane of its own, and makes only moves that must be accepted. A
delivery is repeated until it is acknowledged, and some again long after. So at the end the file
must hold exactly what the lanes did, and the platform must have been told of every result.
"""

import asyncio
import logging
import multiprocessing
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count, takewhile
from math import inf
from random import Random

from bot.config import Config
from bot.core.clock import Clock
from bot.features.tables.games import PRESENTERS
from bot.hosting import logs
from bot.hosting.service import Service
from storage import backup, outbox, rounds, tables
from storage.connection import reading
from tests.support.discord_stand_in import aim_at
from tests.support.exported import export
from tests.support.remote import REMOTES

PEOPLE = range(1, 13)
FUND_CHANNELS, TEA_CHANNELS, TABLE_CHANNELS = range(20), range(20, 40), {"party": 40, "race": 41}
# So that the limits, which stay on, let a useful number of messages through in a short life.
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


def live(data, settings, epoch, url):
    """One life of the bot."""
    aim_at(url)
    config = Config(data, settings | {"TEABOT_LOG_LEVEL": "error"})
    with (data.parent / "log").open("a") as log:
        logs.set_up(config)
        logging.getLogger().handlers[0].setStream(log)
        asyncio.run(Service(config, HurriedClock(epoch)).run())


class Ordeal:
    def __init__(self, folder, seed, platform="slack"):
        self.data, self.rng, self.epoch = folder / "data", Random(seed), time.time()
        self.remote = REMOTES[platform](lambda: hurried(self.epoch), HURRY)
        self.api, self.path = self.remote.api, self.remote.server.path(self.data)
        self.paid, self.joined, self.moved = [], [], defaultdict(list)
        self.acknowledged, self.trips, self.repeats, self.ending = [], [], 0, False
        self.forms = 0
        self._death = asyncio.get_running_loop().create_future()
        self._opening = asyncio.Lock()

    async def run(self, kills):
        """Returns the figures, if all was well."""
        # Forked from a process that has the imports in hand, a life starts in milliseconds.
        processes = multiprocessing.get_context("forkserver")
        processes.set_forkserver_preload([__name__, "bot.slack.startup", "bot.discord.startup"])
        async with self.api:
            lanes = asyncio.gather(self._rounds(), self._payments(), *map(self._table, PRESENTERS))
            for life in range(kills + 1):
                bot = processes.Process(
                    target=live, args=(self.data, self.remote.settings, self.epoch, self.api.url)
                )
                await asyncio.to_thread(bot.start)
                try:
                    await (self._a_while(lanes) if life < kills else self._wind_down(lanes))
                finally:
                    bot.kill()
                    await asyncio.to_thread(bot.join)
                self.api.connected.clear()
                self._death.set_result(None)
                self._death = asyncio.get_running_loop().create_future()
        return self._audit(kills)

    async def _a_while(self, lanes):
        enough = len(self.acknowledged) + self.rng.randrange(60)
        await self.api.until(lambda: len(self.acknowledged) >= enough or lanes.done())
        await asyncio.wait([lanes], timeout=self.rng.uniform(0, 0.02))
        assert not lanes.done(), lanes.result()

    async def _wind_down(self, lanes):
        self.ending = True
        await asyncio.wait_for(lanes, 60)
        await self.api.until(lambda: not self._untold(self._read(export))[0], timeout=600)

    def _read(self, work):
        with reading(self.path) as db:
            return work(db)

    async def _do(self, envelope):
        again = self.acknowledged[-200:] if self.rng.random() < 0.1 else []
        for each in [envelope, *self.rng.sample(again, len(again[:1]))]:
            while not await self._gets_through(each):
                self.repeats += 1
        self.repeats += bool(again)
        self.acknowledged.append(envelope)
        self.api.changed.set()

    async def _gets_through(self, envelope):
        await self.api.connected.wait()
        death = self._death
        with suppress(ConnectionError):
            ack = await self.api.send(envelope)
            await asyncio.wait([ack, death], return_when=asyncio.FIRST_COMPLETED)
            if ack.done():
                return True
        await asyncio.wait([death])
        return False

    async def _say(self, user, channel, text):
        await self._wait_for_room(user)
        await self._do(self.remote.command(user, channel, text))

    async def _wait_for_room(self, user):
        # Or the bot would take them for a flood, and refuse.
        if self.acknowledged:
            id = self.remote.person(user)
            await self.api.until(lambda: self._read(lambda db: outbox.unposted_for(db, id)) < 5)

    async def _press(self, user, channel, action):
        await self._do(self.remote.press(user, channel, action))

    async def _payments(self):
        for turn in count():
            if self.ending:
                return
            user, pence = self.rng.choice(PEOPLE), turn % 5000 + 1
            self.paid.append((self.remote.person(user), pence))
            if turn % 3 == 1:
                await self._send_form(user, FUND_CHANNELS[turn % 20], "pay-in", amount=f"{pence}p")
            else:
                await self._say(user, FUND_CHANNELS[turn % 20], f"fund pay {pence}p")

    async def _send_form(self, user, channel, action, **texts):
        """A kill can keep a form from opening, and then the person presses again."""
        opened = len(self.api.modals)
        while not self.api.modals[opened:]:
            await self._wait_for_room(user)
            death = self._death
            await self._press(user, channel, action)
            shown = asyncio.ensure_future(self.api.until(lambda: self.api.modals[opened:]))
            await asyncio.wait([shown, death], timeout=1, return_when=asyncio.FIRST_COMPLETED)
            shown.cancel()
        self.forms += 1
        await self._do(self.remote.submission(user, channel, self.api.modals[-1], texts))

    async def _rounds(self):
        for turn in count():
            if self.ending:
                return
            players, channel = self.rng.sample(PEOPLE, 3), TEA_CHANNELS[turn % 20]
            self.joined.append(list(map(self.remote.person, players)))
            for user in players:
                await self._say(user, channel, "draw 15m")
            for user in players:
                if self._read(lambda db: rounds.open_in(db, 1)):
                    await self._say(user, channel, "reveal")
            await self._to_the_desk(players, channel)

    async def _to_the_desk(self, players, channel):
        round = self._read(lambda db: rounds.latest_played(db, 1, inf))
        if round.loser is None:
            return
        loser = next(each for each in players if self.remote.person(each) == round.loser)
        maker, late = next(each for each in players if each != loser), 100 + len(self.trips)
        self.trips.append([round.id, *map(self.remote.person, (maker, late, loser))])
        for user, action in [
            (late, f"late-cup:{round.id}"),
            (maker, f"offer:{round.id}"),
            (loser, f"offered:{round.id}:{self.remote.person(maker)}:yes"),
            (maker, f"ready:{round.id}"),
            (loser, f"thank:{round.id}"),
        ]:
            await self._press(user, channel, action)

    async def _table(self, name):
        presenter = PRESENTERS[name]
        while not self.ending:
            async with self._opening:
                players, channel = self.rng.sample(PEOPLE, 2), TABLE_CHANNELS[name]
                await self._say(
                    players[0], channel, {"party": "party 1d", "race": "race quick"}[name]
                )
                id = self._read(lambda db: tables.TABLES.one(db, "1 ORDER BY id DESC")).id
            await self._press(players[1], channel, f"sit:{id}")
            await self._press(players[0], channel, f"start:{id}")
            while not self.ending:
                game = presenter.load(self._read(lambda db, id=id: tables.snapshot(db, id)).state)
                if game.outcome():
                    break
                seat = self.rng.randrange(2)
                if move := presenter.house_move(game.view(seat), self.rng):
                    self.moved[id].append((seat, str(move)))
                    game.push(seat, move, self.rng)
                    if formality := presenter.formality(game.view(seat)):
                        self.moved[id].append((seat, str(formality)))
                    await self._press(players[seat], channel, f"move:{id}:{move}")

    def _untold(self, stored):
        """What the platform has not been told of, and how many times it was told of each."""
        told, pinged = Counter(), Counter()
        for each in self.remote.shared():
            found = re.findall(r"()(Entry \d+):", each.first_text)
            if "makes the tea" in each.first_text:
                found = [(re.search(r"more:(\d+)", repr(each))[1], "")]
            told.update(found)
            pinged.update(found if each.pinged else ())
            if "🏁" in each.text:
                told.update(("", f"game {id}") for id in re.findall(r"again:(\d+)", repr(each)))
        (club,) = stored["clubs"]
        due = [(str(each["id"]), "") for each in club["rounds"]]
        due += [("", f"Entry {each['id']}") for each in club["ledger"]]
        due += [("", f"game {each['id']}") for each in stored["games"] if each["scores"]]
        assert set(pinged.values()) <= {1}, "someone was pinged twice for one result"
        return [each for each in due if not told[each]], [told[each] for each in due]

    def _audit(self, kills):
        backup.check(self.path)
        assert not (logged := (self.data.parent / "log").read_text()), logged
        stored = self._read(export)
        (club,) = stored["clubs"]
        assert [(each["author"], each["amount"]) for each in club["ledger"]] == self.paid
        assert club["fund"] == sum(pence for _, pence in self.paid)
        assert [each["players"] for each in club["rounds"]] == self.joined
        assert club["other_rounds"] == []
        assert self.trips == [
            [each["id"], each["made_by"], *each["late_cups"], *thanks]
            for each in club["rounds"]
            if each["ready_at"]
            and (thanks := [g["player"] for g in each["gestures"] if g["kind"] == "thanks"])
        ]
        for game in stored["games"]:
            # A game that the lanes left unfinished may have timed out since.
            made = [(each["seat"], each["move"]) for each in game["moves"]]
            assert list(takewhile(lambda move: move[0] is not None, made)) == self.moved[game["id"]]
        untold, times = self._untold(stored)
        twice = sum(times) - len(times)
        # A kill can find one post on its way in each channel. Discord spots a repeat by its nonce.
        channels = len(FUND_CHANNELS) + len(TEA_CHANNELS) + len(TABLE_CHANNELS)
        assert untold == []
        assert twice <= (kills * channels if self.remote.server.platform == "slack" else 0), twice
        return {
            "kills": kills,
            "acknowledged": len(self.acknowledged),
            "repeated deliveries": self.repeats,
            "rounds": len(self.joined),
            "payments": len(self.paid),
            "payments by form": self.forms,
            "table moves": sum(map(len, self.moved.values())),
            "finished games": sum(bool(each["scores"]) for each in stored["games"]),
            "results": len(times),
            "shown twice": times.count(2),
            "shown more often": sum(each > 2 for each in times),
        }
