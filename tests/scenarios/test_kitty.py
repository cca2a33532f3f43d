"""One balance each, and who shares a purchase."""

from tests.scenarios.dialogue import talk
from tests.support.kitty import balances


async def test_paying_in_earns_credit_and_a_buyer_is_in_credit_for_what_the_tin_lacks(office):
    await talk(
        office,
        """
        ann: settings tea off
        ann: fund pay 12 -> You are £12.00 in credit
        bo: fund spend £30 urn -> Shared by -> £15.00 each -> bo takes £12.00 back
        """,
    )
    assert balances(office) == {"ann": -300, "bo": 300}
    for name, lead in [
        ("ann", "You owe £3.00."),
        ("bo", "You are £3.00 in credit."),
        ("cy", "You owe nothing."),
    ]:
        assert (await office.say(name, "fund")).startswith(lead)


async def test_anyone_can_join_or_opt_out_and_buying_does_not_undo_opting_out(office):
    await office.play(ann="2C", bo="8C", cy="9C")
    await talk(
        office,
        """
        di: fund -> You aren't a member
        di: [Join the kitty] -> with 3 other members -> all: di has joined
        cy: fund
        cy: [Members]
        cy: [Opt out] -> Your balance stays -> all: cy has opted out
        cy: fund spend £3 milk
        ann: players bar @bo
        cy: fund spend £2 milk
        cy: fund
        cy: [Members] -> cy is £5.00 in credit (not a member) -> di owes £2.00
        """,
    )
    assert balances(office) == {"ann": -200, "bo": -100, "cy": 500, "di": -200}


async def test_a_guest_shares_their_rounds_biscuits_and_nothing_else_even_once_they_pay(office):
    await office.play(ann="2C", bo="8C")
    await office.wait(15 * 86400)
    await office.play(bo="2C", gus="QH", hal="9C")
    await talk(
        office,
        """
        gus: biscuits bought 3
        hal: {tin:100:0}
        ann: fund spend £20 coffee
        ann: fund whip 1
        """,
    )
    assert balances(office) == {"ann": 800, "bo": -1200, "gus": 200, "fund:common": 200}
    assert office.club["members"] == ["ann", "bo"]


async def test_the_example_in_the_manual(console):
    await talk(console, "cy: fund\ncy: [Join the kitty]\nann: fund pay 12\nbo: fund spend £30 urn")
    assert balances(console) == {"ann": 200, "bo": 800, "cy": -1000}
    await talk(console, "cy: fund -> Put £10.00 in the tin\ncy: [I've paid]")
    await talk(console, "bo: fund\nbo: [Settle up]\nbo: [Take it back] -> bo had £8.00 back")
    assert (balances(console), console.club["fund"]) == ({"ann": 200}, 200)


async def test_an_entry_says_whom_it_makes_a_member_and_undoing_it_takes_that_back(console):
    await talk(
        console, "ann: fund pay 1 -> all: ann now shares purchases\nbo: fund pay 1\nann: fund"
    )
    await console.press("ann", "Note a purchase", {"amount": "9", "payer": "gus"})
    assert console.club["members"] == ["ann", "bo", "gus"]
    await console.press("ann", "Correct it", {"payer": "hal", "sharers": []})
    assert console.club["members"] == ["ann", "bo", "hal"] and "gus" not in balances(console)
    await talk(console, "ann: fund undo\nann: fund")
    await console.press(
        "ann", "Note a purchase", {"amount": "2", "payer": "gus", "sharers": ["bo", "gus"]}
    )
    await talk(console, "bo: fund pay 1\nbo: fund undo")
    assert console.club["members"] == ["ann", "bo"]


async def test_an_admin_adds_and_removes_members_and_a_merge_keeps_the_main_clubs(chat):
    await chat.play(ann="2C", bo="8C", cy="9C")
    await talk(chat, "ann: fund\nann: [Members]")
    await chat.press("ann", "Add or remove", {"people": ["gus", "hal"]})
    await chat.press(
        "ann", "Add or remove", {"people": ["bo"], "change": "They don't share purchases"}
    )
    await chat.say("ann", "club split", "upstairs")
    if "Split it off" in chat.reply.controls:
        await chat.press("ann", "Split it off")
    for name in ("bo", "cy"):
        await chat.say(name, "fund pay 1", "upstairs")
    await chat.say("cy", "fund", "upstairs")
    await talk(chat, "cy: [Members]\ncy: [Opt out]")
    await chat.say("ann", "club merge", "upstairs")
    await chat.press("ann", "Merge it")
    assert sorted(chat.club["members"]) == ["ann", "cy", "gus", "hal"]
    assert balances(chat) == {"bo": 100, "cy": 100}
