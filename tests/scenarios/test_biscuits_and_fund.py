"""Biscuit duties and the fund."""

import pytest

from tests.support.kitty import balances
from tests.support.office import instant


async def test_a_holder_is_reminded_twice_in_working_hours_and_then_is_overdue(office):
    await office.wait_until("2027-03-04T10:00:00Z")
    await office.play(ann="2C", bo="QH", cy="9C")
    for when, reminders in [
        ("03-05T10:00", 0),
        ("03-05T10:05", 1),
        ("03-05T16:31", 2),
        ("03-09T12:00", 2),
    ]:
        await office.wait(instant(f"2027-{when}:00Z") - office.clock.now())
        assert [each.pings for each in office.all_saying("biscuits are due")] == [
            {"bo"}
        ] * reminders
    assert office.club["duties"][0]["due_at"].startswith("2027-03-06T10:02")

    assert "Biscuits: bo, overdue since" in await office.say("ann", "exemptions")
    await office.press("ann", "Propose a forfeit")
    await office.press("cy", "Yes")
    assert office.club["forfeits"][0]["reason"] == "overdue biscuits"


async def test_the_tin_repays_what_it_can_and_the_rounds_players_share_the_biscuits(office):
    await office.play(ann="2C", bo="QH", cy="9C")
    await office.say("di", "fund pay 1,20")
    await office.say("bo", "biscuits bought £3.20")
    assert "bo takes £1.20 back from the tin" in office.saying("Entry 2").text
    assert balances(office) == {"ann": -107, "bo": 93, "cy": -106, "di": 120}
    assert "Bought them" not in office.result_of(1).controls and office.club["fund"] == 0


async def test_collecting_leaves_the_fund_alone_and_the_cost_can_come_later(office):
    await office.play(ann="2C", bo="QH")
    await office.say("ann", "fund pay 5")
    await office.press("bo", "Bought them")
    await office.say("bo", "biscuits bought 50p by collecting")
    assert balances(office) == {"ann": 475, "bo": 25} and office.club["fund"] == 500
    assert "no biscuit duty" in await office.say("bo", "biscuits bought 1")


async def test_a_large_amount_waits_for_a_second_players_nod(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "fund pay 500")
    assert office.club["fund"] == 0
    assert "no vote" in await office.press("ann", "Yes")
    assert "can't change" in await office.say("ann", "settings currency EUR")
    await office.react("bo", "👍", office.showing("Yes"))
    assert office.club["fund"] == 50000


async def test_a_mistake_is_reversed_once_by_its_author_or_an_admin(office):
    await office.play(ann="2C", bo="QH", cy="9C")
    await office.say("cy", "fund pay 3")
    await office.say("bo", "biscuits bought 32")
    assert "author, a server admin or" in await office.say("cy", "fund undo 2")
    assert "has been spent" in await office.say("cy", "fund undo")
    await office.say("ann", "fund undo 2")
    assert "undone already" in await office.say("bo", "fund undo 2")
    club = office.club
    assert (club["fund"], club["debts"], club["duties"][0]["bought_at"]) == (300, [], None)
    assert [each["kind"] for each in club["ledger"]] == ["paid in", "bought", "reversed"]


async def test_a_duty_is_handed_only_to_someone_willing(office):
    await office.play(ann="2C", bo="QH", cy="9C")
    due = office.club["duties"][0]["due_at"]
    for answer, holder in (("No", "bo"), ("Yes", "cy")):
        await office.say("bo", "biscuits hand @cy")
        assert "Only cy can answer" in await office.press("ann", "Yes")
        await office.press("cy", answer)
        assert [(each["holder"], each["due_at"]) for each in office.club["duties"]] == [
            (holder, due)
        ]


@pytest.mark.parametrize(
    ("currency", "typed", "minor"),
    [("JPY", "¥300", 300), ("JPY", "1,000", 1000), ("KWD", "1.250", 1250)],
)
async def test_a_currency_has_its_own_decimals_and_stays_while_money_is_held(
    office, currency, typed, minor
):
    await office.say("ann", f"settings currency {currency.lower()}")
    await office.say("ann", f"fund pay {typed}")
    assert office.club["fund"] == minor
    assert "another currency" in await office.say("ann", "fund pay £3")
    assert "can't change" in await office.say("ann", "settings currency GBP")


async def test_an_ambiguous_amount_is_asked_about_until_the_club_has_a_locale(office):
    await office.say("ann", "settings limit 5000")
    assert "1234 or 1.234" in await office.say("ann", "fund pay 1,234")
    await office.say("ann", "settings locale en-gb")
    await office.say("ann", "fund pay 1,234")
    assert office.club["fund"] == 123400


async def test_undo_finds_my_latest_entry_however_many_have_come_since(console):
    await console.say("bo", "fund pay 7")
    for _ in range(51):
        await console.say("cy", "fund pay 1")
    await console.say("bo", "fund undo")
    assert console.club["fund"] == 5100
