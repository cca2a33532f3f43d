"""Marking someone as having left: the preview, what it does, undoing it, and the offer."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.kitty import balances

DAY = 86400
only_the_console = pytest.mark.parametrize("office", ["console"], indirect=True)


@pytest.fixture
async def club(office):
    await office.play(bo="2C", ann="9C", cy="KC", di="8C")
    await talk(
        office,
        """
        bo: sign
        bo: drink cocoa
        cy: fund spend £8 coffee
        ann: chore crew bins @bo @cy
        """,
    )
    return office


async def preview(office, name):
    await office.say("ann", "players")
    return await office.press("ann", "Has left, or is back", name)


async def leave(office, name):
    await preview(office, name)
    return await office.press("ann", "Yes, they've left")


async def test_it_is_previewed_takes_them_out_of_everything_and_keeps_their_history(club):
    await talk(club, "bo: propose rule No oat milk\ncy: propose rule Mugs are washed")
    await talk(club, "ann: [Yes]\ndi: [Yes]\n60\nbo: draw")
    before = club.dump()
    said = await preview(club, "bo")
    for words in ("Off these crews: bins", "1 open vote", "£2.00 owed"):
        assert words in said
    assert club.dump() == before

    assert "bo has left, owing £2.00" in await club.press("ann", "Yes, they've left")
    assert [*club.reply.controls] == [
        "Undo",
        "It's been paid",
        "Write it off",
        "Hand it on",
        "Back",
    ]
    assert [each["status"] for each in club.club["votes"]] == ["withdrawn", "passed"]
    await club.restart(outage=5)
    await talk(
        club,
        """
        bo: draw -> marked you as having left
        cy: fund spend £3 milk
        cy: chore draw bins -> all: cy gets the chore “bins”, as the only one
        cy: /tea -> not next round: bo
        cy: board -> not cocoa
        cy: players -> Have left: bo
        cy: history -> bo made
        """,
    )
    assert balances(club)["bo"] == -200 and club.club["chores"][0]["crew"] == ["cy"]
    assert club.club["other_rounds"][0]["players"] == []


async def test_undoing_it_puts_them_back_on_their_crews_and_in_the_kitty(club):
    await leave(club, "bo")
    await club.play(ann="2C", cy="9C")
    await talk(club, "ann: sign\nann: [Undo] -> back in the club\ncy: /tea -> next round: bo")
    await leave(club, "bo")
    await talk(club, f"cy: chore crew bins @cy @di -> not take these people off\n{40 * DAY}")
    assert "is marked as having left" in await preview(club, "bo")
    await talk(club, "ann: [They're back]\nbo: fund -> not having left")
    assert club.club["chores"][0]["crew"] == ["bo", "cy", "di"] and "bo" in club.club["members"]


@pytest.mark.parametrize(
    ("label", "entered", "owing"),
    [("It's been paid", None, {}), ("Write it off", None, {}), ("Hand it on", "cy", {"cy": 400})],
)
async def test_the_balance_that_is_settled_is_that_leavers_own(club, label, entered, owing):
    await club.say("ann", "fund")
    await club.press("ann", "Note a purchase", {"amount": "1", "sharers": ["bo"]})
    await leave(club, "bo")
    await leave(club, "di")
    await club.press("ann", label, entered, on=club.reply)
    if entered:
        await club.press("cy", "Yes")
    assert "di" not in balances(club) and balances(club)["bo"] == -300
    assert owing.items() <= balances(club).items()


@only_the_console
async def test_settling_for_leavers_can_skip_one(club):
    for name in ("bo", "di"):
        await leave(club, name)
    await talk(club, "ann: fund\nann: [Settle for leavers] -> bo has\nann: [Next] -> di has")
    await talk(club, "ann: [Write it off] -> bo has left")
    assert "Next" not in club.reply.controls


async def test_it_is_offered_when_the_platform_says_that_an_account_is_gone(chat):
    await chat.play(bo="2C", ann="9C", cy="KC")
    await chat.wait(DAY)
    if chat.platform == "slack":
        gone = {"type": "user_change", "user": {"id": chat.id("bo"), "deleted": True}}
        await chat.slack.deliver(chat.slack.event(gone))
    else:
        chat.env.backend.remove_member(chat.guild.id, int(chat.id("bo")))
    await chat.say("cy", "fund spend £2 milk")
    assert chat.saying("The account of bo is gone").thread
    await talk(
        chat,
        """
        cy: [Has left…] -> Only a server admin
        cy: /tea -> not is gone
        ann: /tea -> The account of bo is gone
        ann: [Has left…] -> Has bo left?
        ann: [Yes, they've left]
        ann: /tea -> not is gone
        """,
    )


@only_the_console
async def test_a_leaver_can_be_erased_barred_and_stays_out_through_a_split_and_a_merge(club):
    assert "Ask another admin" in await preview(club, "ann")
    await leave(club, "bo")
    await talk(
        club,
        """
        ann: players bar @bo
        ann: players unbar @bo
        ann: {split}
        bo: draw -> having left
        ann: club merge -> Merged
        bo: draw -> having left
        bo: me erase
        bo: [Erase my data]
        """,
    )
    assert "'bo'" not in str(club.dump()) and ":bo" not in str(club.dump())


@only_the_console
async def test_a_leaver_is_not_accused_or_enrolled_and_what_is_left_is_pointed_out(club):
    await talk(club, "ann: chore crew post @bo\nann: {split}")
    assert "Nobody will be left on: post" in await preview(club, "bo")
    await talk(club, "ann: [Yes, they've left] -> balance in another club\nann: {merge}")
    await talk(
        club,
        """
        cy: forfeit @bo biscuits because of leaving -> bo has left
        ann: fund pay 5 @bo -> not all: now shares
        ann: chore draw post -> whole crew has left
        """,
    )


@only_the_console
async def test_a_payment_that_a_leaving_treasurer_never_confirmed_is_its_payers_word(club):
    await club.say("ann", "fund")
    await club.press("ann", "Treasurer", {"player": "bo", "how": "Cash"})
    await club.say("di", "fund pay 2")
    assert "new treasurer" in await preview(club, "bo")
    await talk(club, "ann: [Yes, they've left] -> all: di paid in £2.00 -> not all: Entered by")
