"""A vote's two working days, and its one reminder."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.office import instant

only_the_console = pytest.mark.parametrize("office", ["console"], indirect=True)


@pytest.fixture
async def club(office):
    await office.play(ann="2C", bo="9C", cy="KC", di="8C")
    return office


def reminded(office):
    return sorted(each.to for each in office.messages() if "is waiting for yours" in each.text)


def status(office):
    return office.club["votes"][0]["status"]


async def test_a_vote_outlasts_a_long_weekend_and_reminds_the_silent_once(club):
    await club.say("ann", "settings holidays 8 March")
    await club.wait_until("2027-03-05T16:00:00Z")
    await talk(club, "ann: propose rule Mugs are washed\nbo: [Yes]\ndi: away on 9 March")
    await club.wait_until("2027-03-09T15:59:00Z")
    assert reminded(club) == []
    await club.wait(120)
    assert reminded(club) == ["cy"]
    await club.restart(outage=5)
    await club.wait_until("2027-03-10T15:59:00Z")
    assert (status(club), reminded(club)) == ("open", ["cy"])
    await talk(club, "120 -> all: two working days ran out")


@only_the_console
@pytest.mark.parametrize(
    ("opened", "reminder", "lapses"),
    [
        ("06T12:00", "09T09:00", "09T23:59"),
        ("03T19:00", "05T09:00", "05T19:00"),
        ("04T07:00", "05T09:00", "08T07:00"),
    ],
)
async def test_out_of_hours_the_reminder_waits_for_the_morning(club, opened, reminder, lapses):
    await club.wait_until(f"2027-03-{opened}:00Z")
    await club.say("ann", "propose rule Mugs are washed")
    for when, seen in ((reminder, reminded), (lapses, status)):
        await club.wait(instant(f"2027-03-{when}:00Z") - 1 - club.clock.now())
        assert seen(club) in ([], "open")
        await club.wait(1)
        assert seen(club) in (["bo", "cy", "di"], "lapsed")


@only_the_console
async def test_a_day_off_that_is_added_meanwhile_puts_the_deadline_back(club):
    await talk(club, "ann: propose rule Mugs are washed\nann: settings holidays 4 March")
    await club.wait_until("2027-03-05T10:00:00Z")
    assert status(club) == "open" and "Fri 5 Mar" in club.showing("Yes").text
    await club.wait(300)
    assert status(club) == "lapsed"


@only_the_console
async def test_nobody_is_reminded_of_a_vote_that_ended_or_lapsed_during_an_outage(club):
    await talk(club, "ann: propose rule No oat milk\nbo: [No]\nann: propose rule Mugs are washed")
    await club.restart(outage=3 * 86400)
    assert reminded(club) == []


@only_the_console
async def test_a_big_club_is_reminded_twenty_a_minute(club):
    await club.raise_round("ann")
    for number in range(21):
        await club.say(f"p{number}", "draw")
    await talk(club, "120\nann: propose rule Mugs are washed\n86400")
    assert len(reminded(club)) == 20
    await club.wait(3600)
    assert len(reminded(club)) == len(set(reminded(club))) == 24


async def test_votes_that_open_together_share_one_reminder_and_slack_is_not_rushed(club):
    await talk(club, "ann: chore crew bins @cy\nann: chore draw bins\nann: chore bins")
    await club.press("ann", "Options", {"remind": "After 1 hour"})
    await talk(
        club, f"{9 * 3600}\nann: propose rule Mugs are washed\nann: propose rule No oat milk"
    )
    await talk(club, "86400\nann: chore draw bins\n50400")
    await club.wait(5)
    assert reminded(club) == ["bo", "cy", "di"]
    his = [each.text for each in club.messages() if each.to == "cy"][-2:]
    assert "still yours" in his[0] and "1 more after it" in his[1]


async def test_a_reminder_is_in_its_readers_language_link_and_all(club):
    await talk(club, "bo: me language de\nann: propose rule Mugs are washed\n90000")
    (his,) = (each.text for each in club.messages() if "wartet auf deine Stimme" in each.text)
    assert "Eine Abstimmung" in his


@only_the_console
async def test_a_reminder_outlasts_a_split_and_skips_whoever_is_barred_or_erased(club):
    await talk(club, "ann: propose rule Mugs are washed\nann: players bar @bo\nann: {split}")
    await talk(club, "cy: me erase\ncy: [Erase my data]\n90000")
    assert reminded(club) == ["di"]
