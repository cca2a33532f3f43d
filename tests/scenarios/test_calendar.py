"""Time away, and days off."""

from tests.scenarios.dialogue import talk

DAY = 86400


async def test_nobody_is_pinged_while_away_and_only_then(office):
    await office.play(ann="2C", bo="9C", cy="KC")
    await office.say("bo", "me ping on")
    await office.say("bo", "away tomorrow")
    for day, pinged in enumerate([{"bo"}, set(), {"bo"}]):
        await office.say("ann", "draw")
        assert office.showing("Pick a card").pings == pinged
        await office.say("ann", f"forfeit @bo sing verse {day} for humming")
        assert office.showing("Yes").pings == pinged
        await office.wait(DAY)


async def test_an_admin_sets_time_away_for_someone_and_anyone_can_see_it(office):
    assert "Only a server admin" in await office.say("cy", "players away @bo next week")
    assert "bo is away: Mon 8 Mar" in await office.say("ann", "players away @bo next week")
    await office.say("cy", "away until friday")
    assert (await office.say("di", "players away")).splitlines()[1:] == [
        "• cy: Tue 2 Mar 2027 to Thu 4 Mar 2027 (away now)",
        "• bo: Mon 8 Mar 2027 to Sun 14 Mar 2027",
    ]
    await office.say("cy", "away 3 June to 4 June")
    assert "Thu 3 Jun 2027 to Fri 4 Jun 2027" in await office.say("cy", "me back")
    await office.say("bo", "me erase")
    await office.press("bo", "Erase my data")
    assert "Mar" not in await office.say("di", "players away") and "2027-03-08" not in str(
        office.dump()
    )


async def test_a_bare_date_is_the_day_back_and_one_press_makes_it_that_day_alone(office):
    assert "Back on Thu 3 Jun 2027" in await office.say("bo", "me away 3 June")
    await office.press("bo", "Only on Thu 3 Jun 2027")
    assert office.export()["people"][0]["away"] == [["2027-06-03", "2027-06-03"]]


async def test_a_duty_that_falls_in_an_absence_is_offered_to_the_others(office):
    await office.play(ann="2C", bo="QH")
    await office.say("bo", "away until monday")
    await office.restart(outage=DAY + 3600)
    (offer,) = office.all_saying("is away when the biscuits are due")
    assert offer.pings == set() and office.all_saying("are due") == [offer]
    await office.press("cy", "I'll buy them")
    assert office.club["duties"][0]["holder"] == "cy" and not office.all_saying("Who'll step in")
    await office.wait(DAY)
    assert office.saying("Last reminder").pings == {"cy"}


async def test_days_off_have_no_scheduled_round_and_no_reminder(office):
    await office.wait_until("2027-03-25T09:00:00Z")
    assert "Fri 26 Mar 2027" in await office.say("ann", "settings holidays England")
    assert "England, United Kingdom (GB-ENG), Tue 30 Mar 2027" in await office.say(
        "ann", "settings holidays 30 March"
    )
    await office.play(ann="2C", bo="QH")
    await office.wait_until("2027-03-25T18:00:00Z")
    assert "Wed 31 Mar 2027 at 10:30" in await office.say("ann", "schedule weekdays 10:30")
    shown = len(office.shared())
    await office.wait_until("2027-03-31T10:29:00Z")
    assert len(office.shared()) == shown and office.all_saying("Last reminder")
    await office.wait(90)
    assert office.open_round()
    assert "don't know the holidays of “Narnia”" in await office.say(
        "ann", "settings holidays Narnia"
    )


async def test_working_from_home_stops_tea_pings_and_keeps_the_vote(office):
    await office.play(ann="2C", bo="9C", cy="KC")
    await talk(
        office,
        """
        bo: me ping on
        bo: wfh -> Working from home: Tue 2 Mar 2027
        bo: wfh thursday -> Tue 2 Mar 2027, Thu 4 Mar 2027
        bo: wfh blursday -> blursday -> not Working from home
        ann: players away -> Nobody is away
        ann: propose rule Mugs are washed -> all: all 3 voters
        """,
    )
    for pinged in (set(), {"bo"}):
        await office.raise_round("ann")
        assert office.showing("Pick a card").pings == pinged
        await office.wait(DAY)
    await talk(office, "bo: me -> from home: Thu 4 Mar\nbo: [Cancel home days] -> not from home")
    await talk(office, "bo: [At home today] -> from home: Thu 4 Mar")


async def test_a_weekly_habit_is_not_taken_for_one_day_and_coming_back_cancels_no_holiday(console):
    await talk(
        console,
        """
        bo: wfh fridays -> set your office days
        bo: away 14 June to 18 June
        bo: back -> nothing has changed
        bo: me -> Mon 14 Jun -> not from home
        """,
    )
    assert "Office days: none" in await console.press("bo", "Office days", {"days": []})
