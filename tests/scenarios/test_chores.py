"""Other chores, and switching parts of the bot off."""

import pytest


def doers(office):
    return [each["loser"] for each in office.club["chores"][0]["rounds"]]


async def test_a_crew_is_drawn_from_at_once_and_the_tea_is_untouched(office):
    await office.say("ann", "chore crew Minutes @ann @bo @cy @di")
    await office.press("di", "Take me off")
    await office.say("cy", "away today")
    for _ in range(4):
        await office.say("bo", "chore draw minutes")
        await office.press("ann", "Done")
    await office.say("bo", "chore draw minutes")
    assert doers(office) in (["ann", "bo"] * 2 + ["ann"], ["bo", "ann"] * 2 + ["bo"])
    result = office.saying("gets the chore “Minutes”")
    assert result.pings == {doers(office)[-1]} and list(result.controls) == [
        "Done",
        "Can't today",
        "More",
    ]
    assert "teabot verify" in await office.press("cy", "Details")
    assert f"Tue 2 Mar: {doers(office)[-1]}" in await office.say("cy", "chore")
    (club,) = office.export()["clubs"]
    assert club["chores"][0]["crew"] == ["ann", "bo", "cy"]
    assert [club[part] for part in ("rounds", "exemptions", "records", "jokers", "duties")] == [
        []
    ] * 5


async def test_cant_today_draws_again_and_earns_no_exemption(office):
    for _ in range(2):
        await office.wait(86400)
        await office.say("ann", "chore draw bins @bo @cy @di")
    first, unwilling = doers(office)
    assert "whoever got the chore" in await office.press(first, "Can't today")
    await office.press(unwilling, "Can't today")
    (third,) = {"bo", "cy", "di"} - {first, unwilling}
    assert doers(office) == [first, third] and office.club["chores"][0]["dealers"] == sorted(
        [first, third]
    )
    await office.press(third, "Can't today")
    assert doers(office) == [first, first]
    assert "no one to pass it to" in await office.force(first, "cant:4")


async def test_with_no_crew_people_join_for_up_to_a_day(office):
    await office.say("ann", "chore draw stand up 1d")
    assert "Drink" not in office.saying("Who gets “stand up”").controls
    await office.press("bo", "Pick a card")
    await office.restart(outage=80000)
    assert doers(office) == []
    await office.wait(6400)
    assert doers(office) in (["ann"], ["bo"])


async def test_a_chore_is_scheduled_keeps_days_off_and_can_be_removed(office):
    await office.say("ann", "chore crew friday notes @ann @bo")
    await office.say("bo", "chore schedule friday notes weekdays 9:30")
    await office.say("ann", "settings holidays tomorrow")
    await office.wait(3 * 86400)
    assert [each["day"] for each in office.club["chores"][0]["rounds"]] == [
        "2027-03-04",
        "2027-03-05",
    ]
    assert "new chore, or “friday notes”" in await office.say("bo", "chore draw friday ntoes")
    assert "Only its crew" in await office.say("cy", "chore remove friday notes")
    await office.say("bo", "me erase")
    await office.press("bo", "Erase my data")
    assert office.club["chores"][0]["crew"] == ["ann"]
    await office.say("ann", "chore remove FRIDAY NOTES")
    await office.press("ann", "Remove it")
    await office.wait(7 * 86400)
    assert office.club["chores"] == [] and len(office.all_saying("gets the chore “")) == 2


async def test_a_merged_club_brings_its_chores(chat):
    await chat.say("ann", "split", "upstairs")
    for channel in ("tea", "upstairs"):
        await chat.say("ann", "chore draw bins @ann @bo", channel)
    await chat.say("ann", "merge", "upstairs")
    await chat.press("ann", "Merge it")
    assert [each["name"] for each in chat.club["chores"]] == ["bins", "bins 2"]


@pytest.mark.parametrize(
    ("part", "typed"),
    [
        ("tea", "draw"),
        ("fund", "fund pay 1"),
        ("chores", "chore draw x"),
        ("party", "party"),
        ("race", "race"),
    ],
)
async def test_an_admin_switches_a_part_off_and_help_leaves_it_out(office, part, typed):
    word = typed.split()[0]
    assert word in await office.say("bo", "help")
    assert "Only a server admin" in await office.say("bo", f"settings {part} off")
    await office.say("ann", f"settings {part} off")
    assert "switched off" in await office.say("bo", typed)
    assert f" {word}" not in (await office.say("bo", "help")).replace(
        "chore draw", "chore"
    ).replace("a race", "")
    await office.say("ann", f"settings {part} on")
    assert "switched off" not in await office.say("bo", typed)


async def test_a_second_channel_hears_once_of_a_club_of_its_own(chat):
    await chat.play(ann="2C", bo="9C")
    for suggested in (True, False):
        assert ("club split" in await chat.say("ann", "draw", "upstairs")) is suggested
        await chat.say("ann", "leave", "upstairs")


async def test_someone_in_a_distant_zone_hears_of_a_club_of_their_own(slack):
    slack.slack.users["UBO"] = {"tz": "Asia/Tokyo"}
    await slack.play(ann="2C", bo="9C")
    assert "far from yours" in await slack.say("bo", "draw")


async def test_a_chore_that_is_scheduled_in_a_channel_goes_with_it_when_it_splits_off(office):
    for line in ("crew bins @bo", "crew minutes @bo @cy", "schedule minutes daily 11:00"):
        await office.say("ann", f"chore {line}")
    await office.say("ann", "club split")
    kept = [[each["name"] for each in club["chores"]] for club in office.export()["clubs"]]
    assert kept == [["bins"], ["minutes"]]
    await office.say("ann", "chore schedule minutes off")
    await office.wait(86400)
    assert office.all_saying("gets the chore “minutes”") == []


async def test_an_outsider_cannot_remove_the_past_draws_of_a_chore_with_no_crew(office):
    await office.say("bo", "chore draw bins @bo @cy")
    await office.say("zed", "chore draw bins @zed @cy")
    assert len(doers(office)) == 2
    assert "Only its crew" in await office.say("zed", "chore remove bins")
    await office.say("bo", "chore remove bins")
    await office.press("bo", "Remove it")
    assert office.club["chores"] == []


async def test_whoever_names_people_for_a_draw_is_told_who_was_left_out(office):
    await office.say("ann", "players bar @bo")
    await office.say("di", "away today")
    reply = await office.say("ann", "chore draw bins @bo @cy @di")
    assert reply == "Left out, being away, at home or out of the club: bo, di."


async def test_an_outsider_cannot_take_over_a_chore_while_its_first_round_is_open(office):
    await office.say("bo", "chore draw milk 1h")
    assert "Only its crew" in await office.say("zed", "chore crew milk @zed")
    await office.say("bo", "chore crew milk @bo @cy")
    assert len(office.club["chores"][0]["crew"]) == 2
