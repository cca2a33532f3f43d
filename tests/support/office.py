"""An office that plays on any platform: the real bot, real files, and a clock that we move."""

import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import NamedTuple

from bot import features  # noqa: F401
from bot.chat.controls import seal
from bot.core.bot import Bot
from bot.core.clock import ManualClock
from games.tea_game.shuffle import shuffled
from storage import outbox, rounds, tables
from storage.connection import reading
from storage.pool import Pool
from tests.support.exported import export

TUESDAY = "2027-03-02T10:00:00Z"


def instant(text):
    return datetime.fromisoformat(text).timestamp()


class NoSuchForm(Exception):
    """The platform gives a person no way to send that."""


@dataclass
class Seen:
    """A message as a person sees it. People are their bare names, and markup is gone."""

    id: str
    to: str | None
    thread: str | None
    text: str
    # By label: a control's id, and a menu's values by their labels.
    controls: dict
    pings: set = field(default_factory=set)
    raw: object = None
    # The PNG, and its alt text.
    picture: tuple | None = None


class SeenField(NamedTuple):
    label: str
    # People are their names, and choices their labels. A list where it takes many.
    value: object
    choices: list


@dataclass
class SeenForm:
    """A form that a person has open."""

    user: str
    title: str
    fields: dict
    raw: object

    @property
    def values(self):
        return {name: each.value for name, each in self.fields.items()}


class Office:
    """Ann is the admin. Subclasses supply the platform."""

    platform = server = None

    def __init__(self, data, seed=1, pictures=False):
        """Drawing is slow, so only the tests that look at pictures ask for them."""
        self.pictures = pictures
        self.data, self.rng = data, Random(seed)
        self.clock = ManualClock(instant(TUESDAY))
        # Whether each deed waits for the outbox, which moves the clock by a second or so.
        self.patient = True
        self.bot = self.form = None

    def new_bot(self, **more):
        more["pictures"] = self.pictures
        self.bot = Bot(
            self.data, self.clock, rng=self.rng, pool=Pool(self.data, lock_wait=0), **more
        )
        return self.bot

    async def settle(self):
        await self.bot.tasks.finish()

    async def restart(self, outage=0, **more):
        await self.stop()
        self.clock = ManualClock(self.clock.now() + outage)
        await self.start(**more)
        await self.wait(0)

    async def wait(self, seconds):
        await self.clock.run_to(self.clock.now() + seconds, self.settle)
        await self.flush()

    def ring(self):
        """Start the timers that are due, and do not wait for them."""
        self.clock.ring()

    async def wait_until(self, text):
        await self.wait(instant(text) - self.clock.now())

    async def flush(self):
        await self.settle()
        limit, path = self.clock.now() + 600, self.server.path(self.data)
        if not (self.patient and path.exists()):
            return
        # Opening the file is most of a look's cost, so it is opened once.
        with reading(path) as db:
            db.rollback()
            while outbox.pending(db):
                assert self.clock.next_alarm < limit, "the outbox is stuck"
                await self.clock.run_to(max(self.clock.now(), self.clock.next_alarm), self.settle)

    async def say(self, user, text, channel="tea"):
        """Type `/tea text`. Returns the private reply."""
        return await self._replied(user, self._say(user, text, channel))

    async def press(self, user, label, choice=None, on=None):
        seen = await self.find(user, label, on)
        id, choices = seen.controls[label]
        if choice and not choices:
            form = await self.open_form(user, label, seen)
            lone = isinstance(choice, str)
            return await self.send(form, **dict.fromkeys(form.fields, choice) if lone else choice)
        return await self.press_id(user, seen, id, choices[choice] if choice else None)

    async def find(self, user, label, on=None):
        """Returns the message with that control. As a person would, it looks under More."""
        visible = [on] if on else [e for e in reversed(self.messages()) if e.to in (None, user)]
        for seen in (each for each in visible if label in each.controls):
            return seen
        for seen in [each for each in visible if "More" in each.controls][:3]:
            await self.press(user, "More", on=seen)
            if label in self.reply.controls:
                return self.reply
        raise AssertionError(f"{user} sees no [{label}]")

    async def open_form(self, user, label, on=None):
        said = await self.press(user, label, on=on)
        assert self.form, f"[{label}] opened no form, and said {said!r}"
        return self.form

    async def send(self, form, /, **entered):
        """Returns the reply, or what the form itself says is wrong."""
        self.form, self.faults = None, {}
        said = await self._replied(form.user, self._send(form, entered))
        return said or "\n".join(self.faults.values())

    async def after_a_fault(self, form):
        """Returns the form as the person next sees it: Slack keeps it open."""
        return self.form or await self.open_form(form.user, form.title, self.reply)

    async def force(self, user, action):
        """Presses a control that this person is not offered, as an old or a forged one would."""
        return await self.press_id(user, self.shared()[0], seal(self.server, action))

    async def more(self, user, on):
        return await self.press(user, "More", on=on)

    async def press_id(self, user, seen, id, value=None):
        self.form = None
        return await self._replied(user, self._press([(user, seen, id, value)]))

    async def together(self, presses):
        """Each is a user, a message and a label. Returns the replies, by user."""
        replies = await self._press(
            [(user, seen, seen.controls[label][0], None) for user, seen, label in presses]
        )
        await self.flush()
        return {
            reply.to: reply for reply in replies if any(reply.to == each[0] for each in presses)
        }

    async def react(self, user, emoji, on, added=True):
        await self._react(user, emoji, on, added)
        await self.flush()

    async def _replied(self, user, deed):
        replies = [each for each in await deed if each.to == user]
        self.reply = replies[0] if replies else None
        await self.flush()
        return self.reply.text if self.reply else ""

    def shared(self):
        return [each for each in self.messages() if each.to is None]

    def showing(self, label, user=None):
        for seen in reversed(self.messages()):
            if seen.to in (None, user) and label in seen.controls:
                return seen
        raise AssertionError(f"{user} sees no [{label}]")

    def saying(self, words):
        """The newest shared message with these words in it."""
        found = self.all_saying(words)
        assert found, f"nothing says {words!r} in {[each.text for each in self.shared()[-4:]]}"
        return found[-1]

    def result_of(self, number):
        round = self.read(lambda db: rounds.numbered(db, 1, number))
        ref = self.read(lambda db: outbox.find(db, f"result:{round.id}")).ref
        return next(each for each in self.shared() if each.id == ref)

    def all_saying(self, words):
        return [each for each in self.shared() if words in each.text]

    def read(self, work):
        with reading(self.server.path(self.data)) as db:
            return work(db)

    def dump(self):
        return self.read(lambda db: list(db.iterdump()))

    def export(self):
        """With names in place of ids."""
        text = json.dumps(self.read(export), ensure_ascii=False)
        return json.loads(re.sub(r'"(\w+)"', lambda found: f'"{self.name(found[1])}"', text))

    @property
    def club(self):
        return self.export()["clubs"][0]

    def open_round(self):
        if not self.server.path(self.data).exists():
            return None
        return self.read(lambda db: rounds.ROUNDS.one(db, "status = 'open' ORDER BY id DESC"))

    def game(self, table=1):
        from bot.features.tables.games import PRESENTERS

        return self.read(
            lambda db: PRESENTERS[tables.get(db, table).game].load(tables.snapshot(db, table).state)
        )

    async def deal(self, channel="tea", **cards):
        """Open a round in which each gets the card named, by reading the secret as a host could.

        A dealer's card is None.
        """
        for user in cards:
            if self.open_round() is None or self.open_round().channel != self.channel(channel):
                await self.raise_round(user, channel)
            round = self.open_round()
            fan, pack = self.read(lambda db, r=round: rounds.fan(db, r)), shuffled(round.secret, 0)
            held = fan.find(self.id(user))
            free = [
                at
                for at in [*fan.free(), held and held.position]
                if at and pack[at - 1] == cards[user]
            ]
            await self.say(user, f"draw {free[0]}" if free else "draw", channel)

    async def raise_round(self, user, channel="tea"):
        if "add your cup" in await self.say(user, "draw", channel):
            await self.press(user, "A new round")

    async def play(self, channel="tea", **cards):
        """Returns the result."""
        await self.deal(channel, **cards)
        await self.wait(self.open_round().closes_at - self.clock.now())
        return self.saying("makes the tea")
