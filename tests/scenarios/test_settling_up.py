"""Settling up, and the tap that confirms a payment."""

import pytest

from tests.scenarios.dialogue import talk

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
        {DAY} -> all: Not answered in 14 days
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
