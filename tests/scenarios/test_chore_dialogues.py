"""Chores, off the usual path."""

from tests.scenarios.dialogue import talk


async def test_a_chore_says_why_it_cannot_be_changed_or_drawn(console):
    await talk(
        console,
        """
        bo: chore crew bins -> bins -> not all: bins
        bo: chore crew bins @bo @cy -> The crew for “bins”: bo, cy
        bo: chore crew BINS -> bo -> cy
        di: chore crew bins @di -> Only its crew
        di: chore schedule bins daily 9:00 -> Only its crew
        di: chore remove bins -> Only its crew
        di: chore leave bins -> aren't on that crew
        di: {uncrew:2:1} -> has been removed
        bo: chore schedule bins -> Say when
        bo: chore draw bins 1h -> Leave out the wait
        bo: me away today
        cy: chore draw bins @bo -> being away
        cy: chore draw bins -> all: cy
        di: {cant:1} -> for whoever got the chore
        cy: {cant:1} -> no one to pass it to
        cy: chore draw bins -> no one to pass it to
        86400
        cy: chore draw bins
        cy: {cant:1} -> no longer the latest
        cy: {cant:9} -> no longer the latest
        cy: chore draw post
        di: chore draw post @ed -> Let it close first
        di: chore remove post -> Only its crew
        cy: chore remove post
        cy: [Remove it] -> Let it close first
        di: chore draw post
        899
        """,
    )
    assert console.open_round().raiser == "cy"
    await console.wait(1)
    assert [each["players"] for each in console.club["chores"][1]["rounds"]] == [["cy", "di"]]


async def test_a_new_chore_with_a_near_name_keeps_its_people_or_its_wait(console):
    await talk(
        console,
        """
        ann: chore crew minutes @ann
        ann: chore draw minute @bo @cy -> minutes
        ann: [A new chore]
        ann: chore draw minuets 1h
        ann: [A new chore]
        """,
    )
    _, minute, minuets = console.club["chores"]
    assert (minute["name"], minute["rounds"][0]["players"]) == ("minute", ["bo", "cy"])
    assert minuets["other_rounds"][0]["closes_at"] == "2027-03-02T11:00:00Z"


async def test_a_scheduled_chore_without_a_crew_opens_a_round_until_it_is_switched_off(console):
    await talk(
        console,
        """
        ann: chore draw water the plants
        ann: cancel
        900
        ann: chore schedule water the plants daily 11:00 -> all: water the plants
        2700 -> all: water the plants
        """,
    )
    round = console.open_round()
    assert (round.raiser, round.closes_at - round.raised_at) == (None, 900)
    await talk(console, "ann: chore schedule water the plants off\n900\n86400 -> not all: plants")


async def test_an_unclear_time_for_a_chore_is_asked_about_and_keeps_its_name(console):
    await talk(console, "ann: chore crew bins @ann\nann: chore schedule bins daily 1:30 -> Is that")
    await console.press("ann", next(each for each in console.reply.controls if "13:30" in each))
    assert console.club["chores"][0]["schedule"]["times"] == [13 * 60 + 30]
