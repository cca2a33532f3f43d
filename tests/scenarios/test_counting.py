"""Counting the tin, and moving in from a spreadsheet."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.kitty import COMMON, balances

CREDIT, OWES = "They are in credit", "They owe it"


async def count(office, amount):
    await office.say("ann", "fund")
    return await office.press("ann", "Count the tin", {"amount": amount})


async def carry_over(office, player, amount, side):
    await talk(office, "ann: fund\nann: [Members]")
    entered = {"player": player, "amount": amount, "side": side}
    return await office.press("ann", "Carry a balance over", entered)


async def test_an_office_moves_in_from_its_spreadsheet_and_later_finds_the_tin_short(office):
    assert "£20.00 more than the book had" in await count(office, "20")
    await carry_over(office, "bo", "6.10", CREDIT)
    assert "cy carried over a balance of -£2.40" in await carry_over(office, "cy", "2.40", OWES)
    assert balances(office) == {"bo": 610, "cy": -240, COMMON: 1630}
    assert "Undo entry 3" in await carry_over(office, "cy", "2.40", OWES)
    assert office.club["members"] == ["bo", "cy"]

    assert "just what the book had" in await count(office, "£20.00")
    assert "£20.00 less than the book had" in await count(office, "0")
    assert "The kitty is £3.70 short" in await office.say("bo", "fund")
    assert balances(office) == {"bo": 610, "cy": -240, COMMON: -370}
    await office.say("ann", "fund undo")
    assert office.club["fund"] == 2000


@pytest.mark.parametrize("typed", ["-2.40", "-£2.40", "£-2.40", "(2.40)", "−2,40"])
async def test_a_spreadsheets_debt_is_read_and_never_taken_for_credit(console, typed):
    assert "reads as a debt" in await carry_over(console, "cy", typed, CREDIT)
    await carry_over(console, "cy", typed, OWES)
    assert balances(console)["cy"] == -240


async def test_no_payment_is_counted_twice_or_lost_to_a_count(office):
    await office.say("ann", "fund")
    form = await office.open_form("ann", "Count the tin")
    await office.say("bo", "fund pay 5")
    assert "changed while the form was open" in await office.send(form, amount="0")
    await talk(office, "cy: fund pay 60\nann: fund\nann: [Count the tin] -> counted twice")
    await talk(office, "cy: [Withdraw]\ncy: fund spend £60 urn\nann: {count} -> counted twice")
    assert office.club["fund"] == 500
