"""A purchase's form, and correcting or refunding one."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.kitty import COMMON, balances, entries

only_the_console = pytest.mark.parametrize("office", ["console"], indirect=True)


@pytest.fixture
async def club(office):
    await office.play(ann="2C", bo="QH", cy="9C")
    return office


async def opened(club, user, number):
    await club.say(user, "fund")
    labels = club.reply.controls["Open an entry"][1]
    return await club.press(
        user, "Open an entry", next(e for e in labels if e.startswith(f"{number}:"))
    )


async def test_a_purchase_names_who_paid_and_who_shares_and_its_payer_can_correct_it(club):
    await talk(club, "ann: fund pay 1\nann: players bar @hal\ncy: fund")
    form = await club.open_form("cy", "Note a purchase")
    said = await club.send(form, amount="30", note="cake", payer="bo", sharers=["cy", "hal"])
    assert "hal has left" in said
    said = await club.send(await club.after_a_fault(form), sharers=["cy", "gus"])
    assert "bo spent £30.00. Entered by cy." in said
    assert balances(club) == {"ann": 100, "bo": 2900, "cy": -1500, "gus": -1500}

    assert (
        "£15.00: cy, gus" in await opened(club, "gus", 2)
        and "Correct it" not in club.reply.controls
    )
    assert "author" in await club.force("gus", "correct:2")
    await club.say("ann", "fund pay 9")
    await opened(club, "bo", 2)
    form = await club.open_form("bo", "Correct it")
    assert (form.values["payer"], sorted(form.values["sharers"])) == ("bo", ["cy", "gus"])
    await club.send(form, amount="3")
    # The tin had only £1 to repay at the time, and no more cash has moved.
    assert balances(club) == {"ann": 1000, "bo": 200, "cy": -150, "gus": -150}
    assert entries(club, "kind", "note")[-2:] == [("reversed", ""), ("spent", "cake")]
    assert "undone already" in await club.force("bo", "correct:2")


async def test_a_refund_comes_off_the_shares_and_then_goes_back_where_the_money_came_from(club):
    await talk(club, "ann: fund whip 1\nann: [I've paid]\nbo: fund spend £9 mugs")
    assert balances(club) == {"ann": -200, "bo": 500, "cy": -300}
    await opened(club, "bo", 3)
    assert "Only £9.00" in await club.press("bo", "Note a refund", {"amount": "9.01"})
    await club.send(club.form or await club.open_form("bo", "Note a refund"), amount="3")
    assert balances(club) == {"ann": -100, "bo": 300, "cy": -200}
    assert "Undo entry 4 first" in await club.say("bo", "fund undo 3")
    await opened(club, "bo", 3)
    assert "bo puts £1.00 in the tin" in await club.send(
        await club.open_form("bo", "Note a refund")
    )
    assert balances(club) == {"bo": -100, "cy": -100, COMMON: 300}
    assert "has been refunded" in await club.force("bo", "refund-of:3")


async def test_milk_does_not_settle_a_biscuit_duty(club):
    assert "ordinary purchase" in await club.say("cy", "bought 1.45 milk")
    assert "Was “milk” the biscuits" in await club.say("bo", "bought 1.45 milk")
    assert entries(club) == []
    await club.send(await club.open_form("bo", "It was something else"))
    assert club.club["duties"][0]["bought_at"] is None
    await club.say("bo", "bought 2.10 ginger nuts")
    await club.send(await club.open_form("bo", "It was the biscuits"))
    assert entries(club, "kind", "amount", "note") == [
        ("spent", 145, "milk"),
        ("bought", 210, "ginger nuts"),
    ]
    assert club.club["duties"][0]["amount"] == 210


@only_the_console
async def test_corrected_biscuits_stay_bought_and_only_a_larger_amount_needs_a_new_nod(club):
    await talk(club, "bo: biscuits bought 60\ncy: [Yes]")
    await opened(club, "bo", 1)
    await club.press("bo", "Correct it", {"amount": "57"})
    await club.press("bo", "Correct it", {"amount": "90", "sharers": ["ann", "cy"]})
    assert (club.club["duties"][0]["amount"], balances(club)["ann"]) == (5700, -1900)
    await club.restart()
    await club.press("cy", "Yes")
    assert (club.club["duties"][0]["amount"], balances(club)["ann"]) == (9000, -4500)
    await talk(
        club, "cy: {erase:cy}\nbo: {correct:5} -> data is erased\nann: {correct:4} -> undoing"
    )


@only_the_console
async def test_the_kittys_own_money_does_not_pay_for_a_few_peoples_things(club):
    await talk(club, "ann: fund\nann: [Count the tin] 20\nbo: fund")
    await club.press("bo", "Note a purchase", {"amount": "8", "sharers": ["bo", "cy"]})
    assert balances(club) == {"bo": -400, "cy": -400, COMMON: 2000}
    await club.press("bo", "Correct it", {"sharers": []})
    assert balances(club) == {COMMON: 1200}
    await club.press("bo", "Correct it", {"sharers": ["bo"]})
    assert balances(club) == {"bo": -800, COMMON: 2000}


@only_the_console
@pytest.mark.parametrize(
    ("typed", "counted", "corrected", "left"),
    [
        # Bo took what it really cost, and the count showed up the slip.
        (21, 18, 12, {"ann": 2600, "bo": -400, "cy": -400}),
        (12, 0, 30, {"ann": 2000, "bo": -1000, "cy": -1000}),
        # Bo took what he typed, so cash has yet to move.
        (21, 9, 12, {"ann": 2600, "bo": -400, "cy": -400}),
        (12, 18, 45, {"ann": 1500, "cy": -1500}),
    ],
)
async def test_a_correction_moves_no_cash_that_a_count_has_found(
    club, typed, counted, corrected, left
):
    await talk(club, f"ann: fund pay 30\nbo: fund spend £{typed} coffee")
    await talk(club, f"ann: fund\nann: [Count the tin] {counted}")
    for entered in ({"amount": str(corrected)}, {"note": "beans"}):
        await club.press("bo", "Correct it", entered)
        assert balances(club) == left


@only_the_console
async def test_undoing_a_payment_that_a_count_missed_and_then_the_count_leaves_nothing(club):
    await talk(
        club,
        """
        cy: fund pay 30
        ann: fund
        ann: [Count the tin] 0
        cy: fund undo -> all: explains £30.00
        ann: fund undo 3 -> itself an undoing
        ann: [Count the tin] 0
        ann: fund undo 2 -> counted again
        ann: fund undo 5
        ann: fund undo 2 -> all: undid entry 2
        """,
    )
    assert (balances(club), club.club["fund"]) == ({}, 0)


@only_the_console
async def test_a_new_note_moves_no_penny_and_keeps_a_long_list_of_sharers(club):
    await club.say("bo", "fund")
    await club.press(
        "bo", "Note a purchase", {"amount": "1", "sharers": [f"p{n}" for n in range(30)]}
    )
    before = balances(club)
    form = await club.open_form("bo", "Correct it")
    await club.send(form, note="milk")
    assert (form.values["sharers"], balances(club)) == ([], before)


@only_the_console
async def test_a_nod_says_who_is_charged_and_does_not_stretch_to_others(club):
    await talk(club, "bo: fund spend £300 urn\ncy: [Yes]")
    await opened(club, "bo", 1)
    await club.press("bo", "Correct it", {"sharers": ["gus"]})
    assert "It corrects entry 1. Shared by gus." in club.showing("Yes").text
    await talk(club, "gus: {erase:gus} -> all: Withdrawn")
    assert balances(club) == {"ann": -10000, "bo": 20000, "cy": -10000}


@only_the_console
async def test_biscuits_noted_as_a_purchase_settle_their_buyers_duty(club):
    await talk(club, "gus: fund pay 1\ncy: fund spend £4 biscuits")
    await talk(club, "bo: fund spend £3 Biscuits -> bo bought biscuits")
    assert (club.club["duties"][0]["amount"], balances(club).get("gus")) == (300, None)
