"""A treasurer, who holds the tin. Ann and Cy each owe £2, and Bo is £4 out of pocket."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.kitty import balances, entries

HOW = "*Cash* <https://pay.example|here> @everyone"


async def appoint(office, by="ann", **entered):
    await office.say(by, "fund")
    return await office.press(by, "Treasurer", entered)


@pytest.fixture
async def club(office):
    await office.play(ann="2C", bo="8C", cy="9C")
    await office.say("bo", "fund spend £6 coffee")
    await appoint(office, player="di", how=HOW)
    return office


async def test_the_treasurer_confirms_what_goes_in_and_out_of_the_tin(club):
    assert club.saying("treasurer").pings == {"di"}
    await talk(
        club,
        """
        cy: fund -> Pay £2.00 to di, the treasurer -> https://pay.example -> everyone
        cy: [I've paid] -> all: Has cy paid £2.00 into the tin?
        ann: [Yes] -> Only di
        di: [Yes] -> all: cy paid in £2.00. Entered by di.
        cy: fund undo 2 -> author
        ann: fund pay 2 -> asked di
        di: fund settle @ann -> all: ann paid in £2.00
        bo: fund
        bo: [Settle up]
        bo: [Take it back] -> You have asked the treasurer -> all: asks for £4.00 back
        bo: {take-back:100} -> book has changed
        """,
    )
    assert club.club["fund"] == 400
    await club.restart(outage=5)
    await club.press("di", "Yes")
    assert (balances(club), club.club["fund"], club.club["members"]) == ({}, 0, ["ann", "bo", "cy"])


@pytest.mark.parametrize("office", ["console"], indirect=True)
async def test_what_waits_for_the_treasurer_counts_once_and_holds_up_a_handover(club):
    await talk(club, "cy: fund pay 5\nann: fund pay 5 @cy -> could count twice")
    assert "Answer that first" in await appoint(club, player="bo")
    await talk(club, "di: fund\ndi: [Yes]")
    await talk(
        club, "bo: {settle-up}\nbo: [Take it back]\ndi: fund undo 2\ndi: [Yes] -> all: doesn't hold"
    )
    await talk(club, "cy: fund\ncy: [Settle up]")
    assert "asked di" in await club.press("cy", "I paid a colleague", {"amount": "2", "to": "di"})
    await club.press("di", "Yes")
    assert entries(club, "kind")[1:] == [("paid in",), ("reversed",), ("paid in",)]


async def test_a_new_treasurer_does_not_get_the_last_ones_line_and_a_leaver_stands_down(club):
    assert "How to pay" not in await appoint(club, "di", player="cy")
    await appoint(club, "cy", how="Desk 4")
    assert (club.club["treasurer"], club.club["how_to_pay"]) == ("cy", "Desk 4")
    await talk(
        club, "ann: fund pay 1\nann: players bar @cy -> all: taken on trust\nann: players unbar @cy"
    )
    assert (club.club["treasurer"], club.club["fund"]) == (None, 100)
    assert "Desk 4" not in str(club.dump())


async def test_a_split_starts_without_a_treasurer_and_a_merge_keeps_the_main_clubs(chat):
    await appoint(chat, player="di")
    await chat.say("ann", "club split", "upstairs")
    await chat.say("ann", "fund", "upstairs")
    assert "treasurer" not in chat.reply.text
    await chat.press("ann", "Treasurer", {"player": "bo"}, on=chat.reply)
    assert [each["treasurer"] for each in chat.export()["clubs"]] == ["di", "bo"]
    assert "is treasurer no longer" in await chat.say("ann", "club merge", "upstairs")
    await chat.press("ann", "Merge it")
    assert chat.club["treasurer"] == "di"
    assert "or the treasurer" in await chat.say("bo", "fund whip 1")


@pytest.mark.parametrize("office", ["console"], indirect=True)
async def test_what_a_treasurer_confirmed_stays_with_the_job_and_its_note_with_its_payer(club):
    await talk(club, "cy: fund pay £5 coppers\ndi: [Yes]")
    await appoint(club, player="bo")
    await talk(club, "di: fund undo 2 -> or the treasurer\ncy: {erase:cy}")
    assert entries(club, "note")[1] == ("",)


async def test_the_treasurer_is_told_to_repay_a_buyer_and_a_refund_stays_with_the_buyer(club):
    await talk(club, "di: fund pay 20 @ann\ncy: fund spend £6 refund")
    assert club.saying("cy takes £6.00 back").pings == {"di"}
    await club.press("cy", "It was a refund")
    assert (balances(club), club.club["fund"]) == ({"ann": 2000, "bo": 600, "cy": -600}, 2000)


@pytest.mark.parametrize("office", ["console"], indirect=True)
async def test_cash_that_is_asked_for_is_not_promised_to_a_buyer_too(club):
    await talk(
        club, "di: fund pay 5 @ann\nbo: {take-back:400}\ncy: fund spend £3 milk -> takes £1.00 back"
    )
    await talk(club, "di: [Yes] -> all: bo had £4.00 back")
