"""Every job, done by someone who knows only `/tea`."""

import re

import pytest

from tests.scenarios.test_quiet_channel import words_in


@pytest.fixture
async def club(office):
    """Ann lost and has yet to sign, and Bo owes biscuits."""
    await office.play(ann="2C", bo="QH", cy="9C")
    await office.wait(120)
    return office


async def job(office, user, *presses, **entered):
    """Types a bare /tea, and presses only what the newest reply shows. The last opens any form."""
    assert len(presses) <= 4
    await office.wait(1)
    said = await office.say(user, "")
    for press in presses:
        label, _, choice = press.partition(" = ")
        said = await office.press(user, label, choice or None, on=office.reply)
    return await office.send(office.form, **entered) if entered else said


def person(office, name):
    return next(each for each in office.export()["people"] if each["id"] == name)


async def test_ones_own_things(club):
    assert "Your usual: cocoa" in await job(club, "cy", "Me", "Set my usual", drink="cocoa")
    await job(club, "cy", "Me", "Office days", days=["Tue", "Thu"])
    await job(club, "cy", "Me", "Go away", first="2027-03-02", last="2027-03-12")
    await job(club, "cy", "Me", "Go away", first="2027-06-03", last="2027-06-10")
    await job(club, "cy", "Me", "Change my dates", last="2027-03-05")
    cy = person(club, "cy")
    assert (cy["drink"], cy["office_days"]) == ("cocoa", [1, 3])
    assert cy["away"] == [["2027-03-02", "2027-03-05"], ["2027-06-03", "2027-06-10"]]

    await job(club, "cy", "Me", "I'm back")
    assert person(club, "cy")["away"] == [["2027-06-03", "2027-06-10"]]
    await job(club, "cy", "Me", "Cancel time away")
    assert person(club, "cy")["away"] == []

    assert "Erased" in await job(club, "cy", "Me", "Erase data…", "Erase my data")
    assert "cy" not in str(club.export()).replace("currency", "").replace("policy", "")


async def test_the_kitty(club):
    await job(club, "cy", "Kitty", "Pay into the tin", amount="5")
    said = await job(club, "cy", "Kitty", "Note a purchase", amount="1,45", note="2 pints of milk")
    assert "cy spent £1.45" in said and "The tin holds £3.55" in said
    await job(
        club, "bo", "Bought them", "Give the cost", amount="6", source="No: leave the tin alone"
    )
    assert [(each["kind"], each["amount"], each["note"]) for each in club.club["ledger"]] == [
        ("paid in", 500, ""),
        ("spent", 145, "2 pints of milk"),
        ("bought", 600, ""),
    ]
    assert "You owe the kitty £2.49" in await job(club, "ann")
    await job(club, "ann", "Settle up", "I've paid")
    await job(club, "bo", "Yes")
    assert club.club["debts"] == [] and club.club["duties"][0]["bought_at"]


async def test_a_chore(club):
    entered = {"name": "bins", "crew": ["bo", "cy"], "days": ["Wed", "Fri"], "time": "09:30"}
    assert "Wed, Fri 09:30" in await job(club, "cy", "Chores", "Start a chore", **entered)
    await club.wait(86400)
    (chore,) = club.club["chores"]
    assert (chore["crew"], chore["schedule"]) == (["bo", "cy"], {"days": [2, 4], "times": [570]})
    loser = chore["rounds"][0]["loser"]
    assert "“bins” is yours today" in await job(club, loser)
    await job(club, loser, "bins", "Can't today")
    assert "yours today" not in await job(club, loser)

    await job(
        club, "cy", "Chores", "Open a chore = bins", "Change the crew", add=["di"], remove=["bo"]
    )
    assert club.club["chores"][0]["crew"] == ["cy", "di"]
    assert "none yet" not in await job(club, "cy", "Chores", "Open a chore = bins", "Remove…")
    assert "is removed" in await club.press("cy", "Remove it")
    assert club.club["chores"] == []


async def test_every_setting(club):
    async def change(form, **entered):
        return await job(club, "ann", "Club", "Settings", form, **entered)

    await change("Rounds and hours", window="3 min", days=["Mon"], opens="08:00", closes="12:30")
    await change("Money settings", limit="20", locale="en_IE")
    await change("Set up the club", zone="Dublin", currency="EUR", holidays="Ireland", schedule="9")
    await change(
        "For admins",
        parts=["Kitty"],
        admins_only="Only admins",
        channels="Only in this channel",
        cooldown="5m",
    )
    said = await job(club, "ann", "Club", "Settings")
    for shown in (
        "zone: Europe/Dublin", "window: 3 minutes", "hours: Mon 08:00–12:30", "currency: EUR",
        "schedule: weekdays 09:00", "holidays: Ireland (IE)", "locale: en_IE", "admins-only: on",
        "cooldown: 5 minutes", "Switched off: chores, party, race, tea.",
    ):  # fmt: skip
        assert shown in said
    assert "channels: all" not in said
    assert "€20.00" in await change("Money settings", limit="20")
    await change("Set up the club", language="français")
    assert club.club["language"] == "fr"


async def test_proposing_and_voting(club):
    await job(club, "bo", "Club", "Vote or propose", "Propose a rule", text="Mugs are washed")
    forfeit = {"player": "ann", "reason": "peeking", "own": "make tea for the team"}
    await job(club, "bo", "Club", "Vote or propose", "Propose a forfeit", **forfeit)
    assert "1 more after it" in await job(club, "cy")
    for voter in ("ann", "cy", "cy"):
        assert "You voted yes" in await job(club, voter, "Yes")
    assert [(each["value"], each["status"]) for each in club.club["votes"]] == [
        ("Mugs are washed", "passed"),
        ("make tea for the team", "passed"),
    ]


async def test_the_round_and_the_games(club):
    assert "Signed" in await job(club, "ann", "Sign the whiteboard")
    assert "You're in" in await job(club, "bo", "A round of tea")
    assert "You're in" in await job(club, "cy", "Join the round")
    assert "Dealing, so safe next round: ann" in await club.press("cy", "Home", on=club.reply)

    await job(club, "bo", "Games", "Learn by playing")
    assert "Look at A and B" in club.reply.controls
    for user, game in (
        ("bo", "Today's party"),
        ("bo", "IT'S TEA TIME"),
        ("cy", "Queen's Tea Party"),
    ):
        await job(club, user, "Games", game)
    assert [each["game"] for each in club.export()["games"]] == ["party", "race", "party"]
    for label in ("Add house player", "Start"):
        await club.press("cy", label)
    assert "your move in Queen's Tea Party" in await job(club, "cy")
    assert "Look" in str(await job(club, "cy", "My cards") and club.reply.controls)
    assert "your move" not in await job(club, "ann")


async def test_stats_are_private_until_they_are_shared(club):
    posts = len(club.shared())
    assert "#1 ann: made 3 cups" in await job(club, "bo", "Club", "Stats")
    assert "last 7 days" in await club.press("bo", "Show instead", "the last 7 days")
    assert len(club.shared()) == posts
    await club.press("bo", "Share", on=club.reply)
    assert club.saying("Who made the tea: the last 7 days")


@pytest.mark.parametrize("office", ["console"], indirect=True)
@pytest.mark.parametrize("user", ["ann", "bo", "stranger"])
async def test_every_view_takes_the_panels_place_has_a_way_back_and_is_open_to_its_reader(
    club, user
):
    await club.say("ann", "chore crew bins @ann @bo")
    await club.say("ann", "fund spend £3 milk")
    deeds = "Undo|Erase my|I've paid|all paid|Bought|Take|Sign|round of|Draw now|[Pp]arty|TEA|Share"
    views, ways, deeds = set(), [()], f"{deeds}|[Pp]ing|silent|My language|Join the|Opt out|At home"
    while ways:
        await club.say(user, "")
        panel = club.reply.id
        for label, choice in (way := ways.pop()):
            said = await club.press(user, label, choice, on=club.reply)
            assert club.form or club.reply.id == panel, (way, said)
        if club.form:
            club.form = None
            continue
        if way and club.reply.raw.message.panel.startswith("learn"):
            assert "Back" in club.reply.controls
            continue
        assert not way or {"Home", "Back", "Club"} & set(club.reply.controls), way
        if (view := frozenset(club.reply.controls)) not in views and len(way) < 3:
            views.add(view)
            ways += [
                (*way, (label, next(iter(choices), None)))
                for label, (_, choices) in club.reply.controls.items()
                if not re.search(deeds, label)
            ]
    assert len(views) > 12


async def test_it_shows_only_what_is_on_and_what_the_person_may_do(club):
    await job(club, "di", "Club", "Settings")
    assert set(club.reply.controls) == {"Check the days off", "Back"}
    await job(club, "bo", "Club", "Settings")
    assert "Set up the club" in club.reply.controls and "For admins" not in club.reply.controls
    await job(club, "di", "Club", "Vote or propose")
    assert set(club.reply.controls) == {"Back"}

    for part in ("tea", "fund", "party", "race"):
        await club.say("ann", f"settings {part} off")
    assert "safe" not in await job(club, "cy")
    assert list(club.reply.controls) == ["Chores", "Me", "Club"]


async def test_on_a_quiet_day_it_is_at_most_fifty_words(office):
    for cards in ({"ann": "2C", "bo": "9C"}, {"cy": "2C", "di": "JOKER"}, {"ed": "2C", "bo": "9C"}):
        await office.play(**cards)
        await office.say(next(iter(cards)), "sign")
        await office.wait(70)
    said = await job(office, "bo")
    assert "ann, cy, ed" in said and "all day: di" in said
    assert words_in(" ".join([said, *office.reply.controls])) <= 50


async def test_the_greeting_and_help_lead_to_it(office):
    await office.bot.greet(office.server, office.channel("tea"))
    await office.flush()
    assert "Who is safe" in await office.press("bo", "Home")
    assert 8 <= (await office.say("bo", "help")).count(" – ") <= 12
    assert "/tea biscuits hand" in await office.press("bo", "All commands")
    await office.press("bo", "Back")
    assert "Who is safe" in await office.press("bo", "Home", on=office.reply)
