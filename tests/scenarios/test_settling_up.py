"""Settling up, and the tap that confirms a payment."""

from collections import Counter
from random import Random

import pytest

from tests.scenarios.dialogue import talk
from tests.support.kitty import COMMON, balances

DAY = 86400


@pytest.fixture
async def club(office):
    """Ann and Cy each owe £2, and Bo is £4 out of pocket."""
    await office.play(ann="2C", bo="8C", cy="9C")
    await office.say("bo", "fund spend £6 coffee")
    return office


async def test_a_payment_waits_a_fortnight_for_its_tap(club):
    await talk(
        club,
        f"""
        cy: {{repaid:{club.id("bo")}}} -> all: Is that so? -> not all: Votes:
        ann: {{repaid:{club.id("bo")}}}
        {13 * DAY}
        bo: [Yes] -> all: Confirmed
        {DAY} -> all: Not answered in time
        """,
    )
    assert [each["debtor"] for each in club.club["debts"]] == ["cy"]


async def test_payments_to_confirm_take_no_place_from_each_other_or_from_the_clubs_votes(console):
    payers = [f"p{n}" for n in range(21)]
    await console.play(**dict.fromkeys(["bo", *payers]))
    await console.say("bo", "fund spend £22 coffee")
    for payer in payers:
        assert "to confirm" in await console.force(payer, "repaid:bo")
    assert "Put to the vote" in await console.say("bo", "propose rule Mugs are washed")


async def test_one_press_and_one_confirming_tap_clear_a_balance(club):
    await talk(
        club,
        """
        cy: {home} -> You owe the kitty £2.00
        cy: [Settle up] -> Pay £2.00 to bo
        cy: [I've paid] -> waiting to be confirmed -> all: cy says that they have paid bo £2.00
        cy: {home} -> not You owe
        ann: [Yes] -> Only bo can answer
        bo: [No] -> all: Not confirmed
        cy: fund
        cy: [I've paid]
        bo: fund -> cy says that they have paid bo £2.00
        bo: [Yes] -> You are £2.00 in credit -> all: bo was paid £2.00 by cy
        """,
    )
    told = [each.to for each in club.messages() if each.to and "Not confirmed" in each.text]
    assert told == ["cy"]
    assert balances(club) == {"ann": -200, "bo": 200}


async def test_part_can_go_to_a_colleague_and_the_rest_to_the_tin_which_repays_them(club):
    await talk(club, "cy: fund\ncy: [Settle up]")
    form = await club.open_form("cy", "I paid part of it")
    await club.send(form, amount="0.50")
    assert "That's you" in await club.press("cy", "I paid a colleague", {"amount": "1", "to": "cy"})
    await talk(club, "cy: fund\ncy: [Settle up] -> £0.50 is waiting -> Pay £1.50 to bo\nbo: [Yes]")
    await club.send(await club.open_form("cy", "Pay into the tin"), amount="1.50")
    await talk(
        club,
        """
        bo: fund
        bo: [Settle up] -> Still to pay you: ann £2.00 -> £1.50 back from the tin
        bo: [Take it back] -> all: bo had £1.50 back
        bo: {take-back:150} -> book has changed
        bo: [They've all paid me] -> You owe nothing
        """,
    )
    assert (balances(club), club.club["fund"]) == ({}, 0)


async def test_ive_paid_enters_what_it_said_though_a_purchase_has_come_since(club):
    await talk(
        club, "cy: fund\ncy: [Settle up]\nbo: fund spend £3 milk\ncy: [I've paid]\nbo: [Yes]"
    )
    assert balances(club)["cy"] == -100


async def test_ive_paid_says_so_when_less_is_owed_now_and_keeps_the_amount(club):
    await talk(club, "cy: fund\nbo: fund undo\ncy: [I've paid] -> no longer have £2.00 to pay")
    await club.send(await club.open_form("cy", "I paid a colleague"))
    await club.press("bo", "Yes")
    assert balances(club) == {"bo": -200, "cy": 200}


async def test_a_whip_rounds_button_enters_what_it_asked_once_and_credit_spares_a_ping(club):
    await talk(club, "ann: fund whip 1")
    whip = club.showing("I've paid")
    assert whip.pings == {"ann", "cy"}
    await talk(club, "ann: fund whip 10\nann: fund undo")
    for name, said in [
        ("cy", "cy paid in £1.00"),
        ("cy", "haven't entered"),
        ("di", "haven't entered"),
    ]:
        assert said in await club.press(name, "I've paid", on=whip)
    assert club.club["fund"] == 100


@pytest.mark.parametrize("office", ["console"], indirect=True)
async def test_a_payment_that_waits_is_entered_by_nobody_else(club):
    await talk(
        club,
        """
        cy: {repaid:bo:200}
        bo: fund spend £3 milk
        cy: fund undo -> waiting to be confirmed
        cy: {repaid:bo:200} -> no longer have
        ann: fund pay 2 @cy -> could count twice
        bo: fund settle -> Say who
        bo: {settle-up} -> Still to pay you: ann £3.00.
        bo: [They've all paid me]
        """,
    )
    assert "count twice" in await club.press(
        "bo", "Someone paid me", {"player": "cy", "amount": "3"}
    )
    await talk(club, "bo: fund settle -> all: bo was paid £2.00 by cy\nbo: {settle-up}")
    assert "The most is £50.00" in await club.press(
        "bo", "Someone paid me", {"player": "cy", "amount": "51"}
    )
    assert balances(club) == {"bo": 100, "cy": -100}


@pytest.mark.parametrize(
    ("leaving", "left"),
    [("ann: players bar @bo", {"bo": 200}), ("bo: me erase\nbo: [Erase my data]", {COMMON: 200})],
)
async def test_a_payment_to_someone_who_then_leaves_is_not_lost(club, leaving, left):
    await talk(club, f"cy: fund\ncy: [I've paid]\n{leaving} -> all: taken on trust")
    assert balances(club) == {"ann": -200} | left


async def test_an_office_of_fourteen_settles_its_month_by_presses_in_at_most_14_payments(office):
    names, rng = ["ann", *(f"p{n}" for n in range(13))], Random(24)
    await office.play(**dict.fromkeys(names))
    await office.say("p0", "fund pay 20")
    for _ in range(20):
        await office.say(rng.choice(names[:6]), f"fund spend {rng.randrange(95, 900)}p supplies")
        await office.wait(1.5 * DAY)
    assert len(balances(office)) == 14

    for name in names:
        await office.say(name, "fund")
        if "I've paid" in office.reply.controls:
            await office.press(name, "I've paid", on=office.reply)
            if "confirm" in office.reply.text:
                (creditor,) = (asked := office.showing("Yes")).pings
                await office.press(creditor, "Yes", on=asked)
    assert min(balances(office).values()) > 0
    for name in balances(office):
        await talk(office, f"{name}: fund\n{name}: [Settle up]\n{name}: [Take it back]")
    kinds = Counter(each["kind"] for each in office.club["ledger"][21:])
    assert (balances(office), office.club["fund"]) == ({}, 0)
    assert kinds.total() <= 14 and kinds["settled"]


@pytest.mark.parametrize("leaving", ["ann: players bar @cy", "cy: {erase:cy}"])
async def test_a_payment_by_someone_who_then_leaves_can_still_be_confirmed(club, leaving):
    await talk(
        club, f"cy: fund\ncy: [I've paid]\n{leaving.replace('erase:cy', 'erase:' + club.id('cy'))}"
    )
    await talk(club, "ann: {leftovers}\nann: [It's been paid] -> count twice\nbo: [Yes]")
    assert balances(club) == {"ann": -200, "bo": 200}


@pytest.mark.parametrize("office", ["console"], indirect=True)
async def test_a_part_payment_from_a_button_that_names_its_presser_is_refused(club):
    await talk(club, "cy: fund\ncy: [Settle up]")
    form = await club.open_form("bo", "I paid part of it", club.reply)
    assert "That's you" in await club.send(form, amount="1")
    assert club.club["votes"] == []
