"""The fund and biscuit duties, off the usual path. Bo has drawn the Queen of Hearts."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.kitty import COMMON, balances, debts, entries


@pytest.fixture
async def club(console):
    await console.play(ann="2C", bo="QH", cy="9C")
    return console


async def test_each_entry_keeps_its_author_subject_and_note(club):
    await talk(
        club,
        """
        bo: fund pay in £1 float -> all: bo paid
        ann: fund pay £2 change @cy
        bo: fund pay 2 @bo
        bo: biscuits bought £8 hobnobs
        ann: fund whip round of £1 each urn
        cy: fund spend 0.03 stirrer
        bo: fund settle @cy -> bo was paid £1.63
        """,
    )
    assert entries(club, "kind", "author", "subject", "amount", "note") == [
        ("paid in", "bo", None, 100, "float"),
        ("paid in", "ann", "cy", 200, "change"),
        ("paid in", "bo", None, 200, ""),
        ("bought", "bo", None, 800, "hobnobs"),
        ("whip-round", "ann", None, 100, "urn"),
        ("spent", "cy", None, 3, "stirrer"),
        ("settled", "bo", "cy", 163, ""),
    ]


async def test_odd_pennies_go_round_from_one_purchase_to_the_next(club):
    await talk(club, "bo: biscuits bought 1p\ncy: fund spend 1p sugar\ncy: fund spend 1p sugar")
    assert [each["odd_pennies"] for each in club.club["players"]] == [1, 1, 1]


async def test_undoing_says_what_it_reopens_and_why_it_cannot(club):
    await talk(
        club,
        """
        bo: fund undo -> no such entry
        bo: biscuits bought 3
        bo: fund undo 1 -> Entry 1 -> all: duty is open again -> all: £3.00
        bo: fund undo 2 -> Entry 2
        bo: fund undo 9 -> no such entry
        bo: fund pay 1
        bo: fund undo -> not all: duty is open
        ann: settings currency EUR
        """,
    )
    assert entries(club, "kind", "author", "amount", "reverses") == [
        ("bought", "bo", 300, None),
        ("reversed", "bo", 300, 1),
        ("paid in", "bo", 100, None),
        ("reversed", "bo", 100, 3),
    ]
    assert "bo buys the biscuits" in club.result_of(1).text


async def test_erasing_says_what_it_gives_up_and_a_later_undo_leaves_that_to_an_admin(club):
    await talk(
        club,
        """
        bo: fund pay 3
        bo: fund spend £3 milk
        ann: fund undo 2
        ann: fund undo 1
        bo: biscuits bought 3
        bo: fund settle @cy
        ann: me erase -> A debt of £1.00 to the kitty stays
        bo: me erase -> That gives up £1.00 of credit
        ann: players erase @bo -> That gives up £1.00 of credit
        ann: [Erase their data] -> Erased
        ann: fund -> the kitty has £1.00 of its own
        ann: fund undo 6
        ann: {leftovers} -> a former player has left with £1.00 of credit
        """,
    )
    assert balances(club) == {"ann": -100, "cy": -100, "former:1": 100, COMMON: 100}


async def test_a_debt_is_settled_once_and_only_by_its_creditor(club):
    await talk(
        club,
        """
        bo: biscuits bought 3
        bo: fund settle @di -> They don't owe anything
        cy: {all-paid:1} -> Nobody is to pay you
        bo: {all-paid:0} -> book has changed
        cy: {repaid:ann} -> Pay £1.00 to bo -> not all: £
        cy: {tin:100:7} -> book has changed
        cy: {tin:0:0} -> book has changed
        cy: {repaid:bo} -> bo -> all: £1.00
        bo: fund settle @cy -> all: Confirmed
        bo: {vote:1:yes} -> has ended
        cy: {repaid:bo:100} -> no longer have -> not all: £
        ann: {repaid:bo}
        bo: [Yes]
        """,
    )
    assert entries(club, "author", "subject", "amount")[1:] == [
        ("bo", "cy", 100),
        ("bo", "ann", 100),
    ]


async def test_paying_a_colleague_is_not_taken_for_paying_in(club):
    await talk(club, "bo: biscuits bought 3\nann: fund spend £6 mugs")
    for who, typed in [
        ("cy", "1 @bo"),
        ("cy", "5 @ann"),
        ("cy", "3"),
    ]:
        await club.say(who, f"fund pay {typed}")
        assert club.club["fund"] == 0, (who, typed)
    await club.press("cy", "Into the tin")
    await talk(club, "ann: fund pay 4 @bo\ncy: fund pay 4")
    await talk(club, "bo: fund spend £33 urn\nann: fund pay 8 @bo -> Have you paid bo?")
    assert club.club["fund"] == 0 and balances(club) == {"ann": -800, "bo": 1500, "cy": -700}


async def test_an_erased_debtor_is_settled_without_being_named(club):
    await talk(club, "bo: biscuits bought 3\ncy: {erase:cy}\nbo: fund settle -> bo was paid £1.00")
    assert debts(club) == {("ann", "bo"): 100}


@pytest.mark.parametrize(
    ("label", "kinds", "left"),
    [
        ("It's been paid", ["paid in", "paid out"], {COMMON: 600}),
        ("Write it off", ["written off", "given up"], {COMMON: 500}),
    ],
)
async def test_an_admin_settles_each_thing_that_a_leaver_owes_or_is_owed(club, label, kinds, left):
    await talk(
        club,
        f"""
        ann: fund hand @cy -> No leaver has a balance
        cy: fund spend £6 milk
        ann: fund whip 2
        ann: players bar @bo
        ann: fund pay 1 @cy
        ann: players bar @cy
        ann: {{leftover:paid:1}} -> has changed
        ann: {{leftovers}} -> bo has left, owing £4.00
        ann: [{label}] -> bo owes biscuits -> all: ann
        ann: [Write it off] -> left with £3.00 -> all: ann wrote off the biscuits that bo owed
        ann: [{label}] -> Nobody who has left
        """,
    )
    assert entries(club, "kind", "subject")[3:] == list(zip(kinds, ["bo", "cy"], strict=True))
    assert balances(club) == {"ann": -400} | left
    assert "Bought them" not in club.result_of(1).controls


async def test_what_a_leaver_is_owed_goes_to_an_heir_unless_it_is_settled_first(club):
    await talk(
        club,
        """
        bo: biscuits bought 3
        ann: players bar @bo
        cy: {repaid:bo:100} -> can't confirm it
        cy: {settle-up} -> Put £1.00 in the tin
        ann: {leftovers} -> bo has left with £2.00 of credit
        ann: [It's been paid] -> The tin doesn't hold that much
        ann: fund hand @bo -> left too
        ann: fund hand @ed
        ann: fund hand @di -> all: to collect £2.00
        di: [Yes]
        ed: {vote:1:yes} -> all: has changed
        """,
    )
    assert debts(club) == {("ann", "di"): 100, ("cy", "di"): 100}
    assert entries(club, "kind", "author", "subject", "amount")[1:] == [
        ("handed on", "di", "bo", 200)
    ]


async def test_a_large_amount_needs_someone_to_nod_and_any_one_nod_will_do(club):
    await talk(
        club,
        """
        bo: biscuits bought 60
        cy: [Yes] -> all: Entry 1
        bo: fund spend £60 urn
        cy: [Yes] -> all: Entry 2
        bo: fund pay 60
        bo: fund pay 60 -> being voted on already
        cy: fund pay 60 -> Put to the vote
        ann: [Yes] -> all: Entry 3
        ann: players bar @bo
        ann: players bar @cy
        ann: fund pay 60 -> £50.00 -> not all: £60.00
        """,
    )


async def test_a_duty_is_settled_or_handed_on_only_by_its_holder_while_it_is_owed(club):
    await talk(
        club,
        """
        cy: {bought-for:1} -> for whoever owes the biscuits
        cy: biscuits hand @ann -> no biscuit duty to hand on
        ann: biscuits hand @cy -> no biscuit duty to hand on
        bo: biscuits hand @bo -> yours already
        cy: {take-duty:1} -> has changed hands
        bo: biscuits bought 60
        bo: biscuits hand @ann
        bo: biscuits hand @cy
        cy: {vote:3:yes} -> all: cy
        ann: {vote:2:yes} -> all: has changed hands
        ann: {vote:1:yes} -> all: has changed hands
        cy: biscuits hand @ann
        cy: {bought:1} -> give the cost
        ann: {vote:4:yes} -> all: has changed hands
        cy: {bought:1} -> no longer owed
        cy: {bought:9} -> no longer owed
        172801
        cy: biscuits bought 3 -> no biscuit duty to settle
        """,
    )
    assert [(each["holder"], each["amount"]) for each in club.club["duties"]] == [("cy", None)]


async def test_buying_the_biscuits_takes_down_their_reminders_and_offer(club):
    await talk(
        club,
        """
        86400 -> all: biscuits are due
        bo: me away until 10 March -> all: bo
        bo: {take-duty:1} -> yours already
        """,
    )
    offer = club.showing("I'll buy them")
    await club.say("bo", "me back")
    assert offer not in club.shared()
    await talk(club, "bo: me away until 10 March\nbo: biscuits bought")
    assert club.all_saying("biscuits are due") == [] == club.all_saying(offer.text)


async def test_after_an_outage_there_is_one_reminder_and_none_for_a_leaver(club):
    await club.restart(outage=3 * 86400)
    assert [each.pings for each in club.all_saying("biscuits were due")] == [{"bo"}]
    assert club.all_saying("biscuits are due") == []
    await club.play(ann="9C", cy="QH", di="2C")
    await talk(club, "ann: players bar @cy\n259200 -> not all: biscuits are due")


async def test_forfeited_biscuits_are_paid_for_alone_and_announced(club):
    await talk(
        club,
        """
        ann: fund pay 5
        ann: forfeit @cy biscuits for peeking
        bo: [Yes]
        cy: biscuits bought -> all: cy
        cy: biscuits bought 3
        """,
    )
    assert (balances(club), club.club["duties"][1]["amount"]) == ({"ann": 500}, 300)


@pytest.mark.parametrize(("source", "left"), [("fund", 200), ("collected", 500), ("players", 500)])
async def test_biscuits_come_from_the_fund_or_the_players_as_their_buyer_says(club, source, left):
    await talk(club, f"ann: fund pay 5\nbo: biscuits bought £3 {source}")
    assert (club.club["fund"], entries(club, "note")[-1]) == (left, ("",))


async def test_settle_shows_a_debtor_how_to_pay_and_changes_nothing(office):
    await office.play(ann="2C", bo="9C")
    await talk(office, "ann: fund spend £4 milk\nbo: settle -> Pay £2.00 to\nbo: fund -> owe £2.00")
