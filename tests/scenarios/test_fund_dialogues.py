"""The fund and biscuit duties, off the usual path. Bo has drawn the Queen of Hearts."""

import pytest

from tests.scenarios.dialogue import talk


@pytest.fixture
async def club(console):
    await console.play(ann="2C", bo="QH", cy="9C")
    return console


def book(club, *fields):
    return [tuple(entry[field] for field in fields) for entry in club.club["ledger"]]


def debts(club):
    return {(each["debtor"], each["creditor"]): each["amount"] for each in club.club["debts"]}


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
        bo: fund settle @cy -> bo was paid £1.00
        """,
    )
    assert book(club, "kind", "author", "subject", "amount", "note") == [
        ("paid in", "bo", None, 100, "float"),
        ("paid in", "ann", "cy", 200, "change"),
        ("paid in", "bo", None, 200, ""),
        ("bought", "bo", None, 800, "hobnobs"),
        ("whip-round", "ann", None, 100, "urn"),
        ("spent", "cy", None, 3, "stirrer"),
        ("settled", "bo", "cy", 100, ""),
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
    assert book(club, "kind", "author", "amount", "reverses") == [
        ("bought", "bo", 300, None),
        ("reversed", "bo", 300, 1),
        ("paid in", "bo", 100, None),
        ("reversed", "bo", 100, 3),
    ]
    assert "bo buys the biscuits" in club.result_of(1).text


async def test_an_entry_is_not_undone_in_another_currency_or_in_favour_of_someone_erased(club):
    await talk(
        club,
        """
        bo: fund pay 3
        bo: fund spend £3 milk
        ann: fund undo 2
        ann: fund undo 1
        bo: biscuits bought 3
        bo: fund settle @cy
        ann: {erase:bo} -> Erased
        ann: fund undo 6 -> no longer here
        """,
    )
    assert debts(club) == {} and book(club, "kind", "subject")[-1] == ("written off", "ann")


async def test_a_debt_is_settled_once_and_only_by_its_creditor(club):
    await talk(
        club,
        """
        bo: biscuits bought 3
        bo: fund settle @di -> No such debt
        cy: {all-paid:1} -> Nobody owes you
        bo: {all-paid:0} -> book has changed
        cy: {repaid:ann} -> don't owe them
        cy: {tin:100:7} -> book has changed
        cy: {tin:0:0} -> book has changed
        cy: {repaid:bo} -> bo -> all: £1.00
        bo: fund settle @cy
        bo: [Yes] -> all: settled already
        ann: {repaid:bo}
        bo: [Yes]
        """,
    )
    assert book(club, "author", "subject", "amount")[1:] == [("bo", "cy", 100), ("bo", "ann", 100)]


async def test_paying_a_colleague_is_not_taken_for_paying_in(club):
    await talk(club, "bo: biscuits bought 3\nann: fund spend £6 mugs")
    for who, typed in [
        ("cy", "1 @bo"),
        ("cy", "5 @ann"),
        ("ann", "1 @bo"),
        ("cy", "2"),
        ("cy", "3"),
    ]:
        await club.say(who, f"fund pay {typed}")
        assert club.club["fund"] == 0, (who, typed)
    await club.press("cy", "Into the tin")
    await talk(club, "ann: fund pay 4 @bo\ncy: fund pay 4")
    assert club.club["fund"] == 300 + 400 + 400


async def test_an_erased_debtor_is_settled_without_being_named(club):
    await talk(club, "bo: biscuits bought 3\ncy: {erase:cy}\nbo: fund settle -> bo was paid £1.00")
    assert debts(club) == {("ann", "bo"): 100}


@pytest.mark.parametrize(
    ("label", "entries", "in_the_tin", "paid"),
    [
        ("It's been paid", [("settled", "cy", "bo"), ("paid in", "ann", "bo")], 200, "bo"),
        ("Write it off", [("written off", "cy", "bo"), ("written off", "ann", "bo")], 0, "cy"),
    ],
)
async def test_an_admin_settles_each_thing_that_a_leaver_owes(
    club, label, entries, in_the_tin, paid
):
    await talk(
        club,
        f"""
        ann: fund hand @cy -> No leaver has a debt
        cy: fund spend £3 milk
        ann: fund whip 2
        ann: players bar @bo
        ann: {{leftover:paid:1}} -> has changed
        ann: {{leftovers}} -> bo owes cy £1.00
        ann: [{label}] -> bo owes the fund £2.00 -> all: Entered by ann
        ann: [{label}] -> bo owes biscuits
        ann: [Write it off] -> Nobody who has left -> all: ann wrote off the biscuits that bo owed
        """,
    )
    assert book(club, "kind", "author", "subject")[2:] == entries
    postings = club.club["ledger"][2]["postings"]
    assert [each["player"] for each in postings if each["account"] == "paid"] == [paid]
    assert club.club["fund"] == in_the_tin and "Bought them" not in club.result_of(1).controls


async def test_what_a_leaver_is_owed_goes_to_an_heir_unless_it_is_settled_first(club):
    await talk(
        club,
        """
        bo: biscuits bought 3
        ann: players bar @bo
        cy: {repaid:bo} -> an admin settles it
        ann: fund hand @di -> all: to collect £1.00
        di: [Yes]
        ann: fund hand @di
        ann: {leftovers}
        ann: [Write it off]
        di: [Yes] -> all: has changed
        """,
    )
    assert debts(club) == {("ann", "di"): 100}
    assert book(club, "kind", "author", "subject", "amount")[1] == ("handed on", "di", "bo", 100)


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


async def test_after_30_days_without_a_round_a_buyer_pays_alone(club):
    await club.wait(30 * 86400 - 60)
    await talk(club, "ann: fund whip 1 -> all: cy\n61\nann: fund whip 1 -> no one to ask")
    await talk(club, "di: fund spend £3 milk -> all: di spent £3.00")
    assert {creditor for _, creditor in debts(club)} == {"fund:tin"}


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
    assert (club.club["fund"], debts(club), club.club["duties"][1]["amount"]) == (500, {}, 300)


@pytest.mark.parametrize(("source", "left"), [("fund", 200), ("collected", 500), ("players", 500)])
async def test_biscuits_come_from_the_fund_or_the_players_as_their_buyer_says(club, source, left):
    await talk(club, f"ann: fund pay 5\nbo: biscuits bought £3 {source}")
    assert (club.club["fund"], book(club, "note")[-1]) == (left, ("",))
