"""Any run of dealings with the kitty, through the whole bot and a real file."""

import asyncio
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path
from unittest.mock import ANY

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.chat.message import Form
from storage import clubs, ledger, members
from tests.support.console_office import ConsoleOffice
from tests.support.exported import export
from tests.support.kitty import COMMON, check_the_books

OPEN = "SELECT id, subject FROM votes WHERE status = 'open'"
# Ann is the admin, and never leaves.
NAMES = ("ann", "bo", "cy", "di", "ed")
DEEDS = (
    *["buy"] * 4, "pay_in", "pay_in", "pay_a_colleague", "take_back", "refund", "refund", "correct",
    "count", "carry_over", "whip", "undo", "undo", "opt", "appoint", "leave", "split_or_merge",
    "split_or_merge",
)  # fmt: skip


class Run:
    """Each deed returns whose balances it may change, with the exact change where it knows it."""

    def __init__(self, office, decimals, rng):
        self.office, self.decimals, self.rng = office, decimals, rng
        self.here, self.changes = list(NAMES), {}

    def now(self, read):
        return self.office.read(lambda db: read(db, clubs.of_channel(db, "tea").id))

    def totals(self):
        """Everyone's balance, over all clubs."""
        totals = Counter()
        for book in self.office.read(
            lambda db: [ledger.book(db, e.id) for e in clubs.CLUBS.all(db)]
        ):
            totals.update(book.balances)
        del totals[COMMON]
        return totals

    def newest(self):
        return self.office.read(lambda db: db.execute("SELECT count(*) FROM ledger").fetchone()[0])

    def an_entry(self, *kinds):
        recent = self.now(lambda db, club: ledger.recent(db, club, 5))
        return self.rng.choice([e.id for e in recent if e.kind in kinds or not kinds] or [0])

    async def form(self, user, action, amount=None, **entered):
        self.office.form = None
        await self.office.room.press(user, self.office.shared()[0].raw, Form("", action))
        if amount is not None:
            entered["amount"] = str(Decimal(amount).scaleb(-self.decimals))
        if self.office.form:
            await self.office.send(self.office.form, **entered)

    async def confirm(self):
        for vote in self.office.read(lambda db: db.execute(OPEN).fetchall()):
            await self.office.force(vote[1], f"vote:{vote[0]}:yes")

    async def buy(self, user, amount):
        payer, named = self.rng.choice(self.here), self.rng.sample(self.here, self.rng.randrange(3))
        before, everyone = self.now(ledger.book), self.now(members.of)
        await self.form(user, "spend", amount, payer=payer, sharers=named)
        sharers = named or self.now(members.of) or [payer]
        is_everyones = {*sharers} >= {*everyone}
        each = (amount - min(amount, max(before.of(COMMON), 0)) * is_everyones) / len(sharers)
        expected = Counter({payer: amount - min(amount, before.tin)})
        expected.subtract(dict.fromkeys(sharers, each))
        return {who: pytest.approx(change, abs=0.99) for who, change in expected.items()}

    async def pay_in(self, user, amount):
        await self.form(user, "pay-in", amount)
        return {user: amount}

    async def pay_a_colleague(self, user, amount):
        to = self.rng.choice([each for each in self.here if each != user])
        await self.form(user, "paid-them", amount, to=to)
        to_the_tin = self.now(lambda db, club: members.get(db, club, to)).is_treasurer
        return {user: amount, to: 0 if to_the_tin else -amount}

    async def take_back(self, user, amount):
        await self.office.force(user, "settle-up")
        if "Take it back" not in self.office.reply.controls:
            return {}
        await self.office.press(user, "Take it back", on=self.office.reply)
        return {user: ANY}

    def in_entry(self, entry):
        return {e.player: ANY for e in self.office.read(lambda db: ledger.postings(db, entry))}

    async def refund(self, user, amount):
        entry = self.an_entry("spent")
        await self.form("ann", f"refund-of:{entry}", amount // 4 + 1)
        return self.in_entry(entry)

    async def correct(self, user, amount):
        entry = self.an_entry("spent")
        await self.form("ann", f"correct:{entry}", amount)
        return self.in_entry(entry)

    async def count(self, user, amount):
        await self.form("ann", "count", amount - 1)
        assert self.now(ledger.book).tin == amount - 1
        return {}

    async def carry_over(self, user, amount):
        before = self.newest()
        await self.form("ann", "carry-over", amount, player=user, side="They owe it")
        return {user: -amount} if self.newest() > before else {}

    async def whip(self, user, amount):
        await self.form("ann", "whip", amount)
        return dict.fromkeys(self.now(members.of), -amount)

    async def undo(self, user, amount):
        entry = self.an_entry()
        before = self.newest()
        await self.office.force("ann", f"undo-entry:{entry}")
        if self.newest() == before:
            return {}
        return (
            {who: -each for who, each in self.changes[entry].items()}
            if entry in self.changes
            else self.in_entry(entry)
        )

    async def opt(self, user, amount):
        await self.office.force(user, f"member:{amount % 2}")
        return {}

    async def appoint(self, user, amount):
        await self.form("ann", "treasurer", player=user if amount % 2 else "")
        return {}

    async def leave(self, user, amount):
        if user == "ann" or len(self.here) == 2:
            return {}
        self.here.remove(user)
        if amount % 2:
            await self.office.say("ann", f"players bar @{user}")
            return {}
        await self.office.force(user, f"erase:{user}")
        self.changes.clear()
        formers = {who for who in self.totals() if who.startswith("former:")}
        return {user: ANY} | dict.fromkeys(formers, ANY)

    async def split_or_merge(self, user, amount):
        await self.office.force("ann", "split")
        if "already" in self.office.reply.text:
            await self.office.force("ann", "merge")
        return {}

    async def do(self, deed, amount):
        before, last = self.totals(), self.newest()
        expected = await getattr(self, deed)(self.rng.choice(self.here), amount)
        await self.confirm()
        (change := self.totals()).subtract(before)
        for who in {*change, *expected} - {"", COMMON}:
            assert change[who] == expected.get(who, 0), (deed, who)
        if self.newest() == last + 1 and deed != "leave":
            self.changes[last + 1] = change

    async def settle_up(self):
        await self.office.force("ann", "merge")
        while "owing" in await self.office.force("ann", "leftovers"):
            await self.office.press("ann", "It's been paid", on=self.office.reply)
        for user in self.here:
            await self.office.force(user, "settle-up")
            if "I've paid" in self.office.reply.controls:
                await self.office.press(user, "I've paid", on=self.office.reply)
                await self.confirm()


@pytest.mark.parametrize(("currency", "decimals"), [("JPY", 0), ("GBP", 2), ("KWD", 3)])
# Shrinking a run takes minutes.
@settings(max_examples=7, phases=[Phase.generate])
@given(
    deeds=st.lists(
        st.tuples(st.sampled_from(DEEDS), st.integers(1, 5000)), min_size=25, max_size=40
    ),
    rng=st.randoms(use_true_random=True),
)
def test_balances_add_up_change_only_for_their_owners_and_can_be_settled(
    currency, decimals, deeds, rng
):
    async def play(folder):
        async with ConsoleOffice(Path(folder)) as office:
            await office.say("ann", f"settings currency {currency}")
            await office.say("ann", "settings limit 1000000")
            run = Run(office, decimals, rng)
            for deed, amount in deeds:
                await run.do(deed, amount)
                for club in office.read(export)["clubs"]:
                    check_the_books(club)
            await run.settle_up()
            assert min(run.totals().values(), default=0) >= 0

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play(folder))
