"""A chore's schedule: the form, holidays, and draws that were missed."""

import pytest

from tests.scenarios.dialogue import talk

DAY = 86400
only_the_console = pytest.mark.parametrize("office", ["console"], indirect=True)


@pytest.fixture
async def bins(office):
    await talk(office, "ann: settings holidays England\nbo: chore crew bins @bo @cy")
    return office


async def set_to(office, **entered):
    await office.say("bo", "chore crew bins")
    return await office.send(await office.open_form("bo", "Change the schedule"), **entered)


def draws(office):
    return [each["turned_at"][5:16] for each in office.club["chores"][0]["rounds"]]


async def test_every_other_monday_moves_off_easter_and_the_form_shows_it(bins):
    said = await set_to(bins, repeat="Every other week", start="2027-03-15", time="09:30")
    coming = "Next draws: Mon 15 Mar, Tue 30 Mar, Mon 12 Apr"
    assert "every other week, Mon 09:30" in said and coming in said
    form = (await bins.open_form("bo", "Change the schedule")).raw
    assert coming in str(getattr(form, "modal", form))
    await bins.wait_until("2027-04-13T00:00:00Z")
    assert draws(bins) == ["03-15T09:30", "03-30T09:30", "04-12T09:30"]


@only_the_console
@pytest.mark.parametrize(
    ("entered", "said"),
    [
        ({"repeat": "Every other week", "days": ["Tue"]}, "Tue 9 Mar, Tue 23 Mar, Tue 6 Apr"),
        ({"repeat": "Monthly, on a date", "start": "2027-03-31"}, "31 Mar, Fri 30 Apr, Tue 1 Jun"),
        ({"repeat": "Monthly, on the first such day", "days": ["Mon"]}, "5 Apr, Tue 4 May, Mon 7"),
        ({"days": ["Fri"], "start": "2027-04-01"}, "Next draws: Fri 2 Apr, Fri 9 Apr"),
        ({"repeat": "Monthly, on a date"}, "Pick the first date"),
        ({"repeat": "Every other week"}, "both its days and a time"),
        ({"days": ["Mon"], "time": ""}, "both its days and a time"),
    ],
)
async def test_the_form_says_back_the_next_three_draws_or_what_is_missing(bins, entered, said):
    assert said in await set_to(bins, **{"time": "09:30"} | entered)


@only_the_console
async def test_a_new_time_keeps_the_date_and_the_fortnight(bins):
    await set_to(bins, repeat="Monthly, on a date", start="2027-03-31", time="09:30")
    await bins.wait_until("2027-04-02T00:00:00Z")
    assert "day 31 of each month, 11:00" in await set_to(bins, time="11:00")
    await set_to(bins, repeat="Every other week", start="2027-04-13")
    await talk(
        bins,
        """
        bo: chore schedule bins 14:00 -> every other week, Tue 14:00 -> Tue 13 Apr, Tue 27 Apr
        bo: chore schedule bins every other friday 9:30 -> The form has every other week
        """,
    )
    assert list(bins.reply.controls) == ["Change the schedule"]


async def test_a_draw_that_a_restart_missed_is_drawn_late_and_once(bins):
    await talk(bins, "bo: chore schedule bins weekdays 11:00")
    await bins.wait_until("2027-03-02T10:59:30Z")
    await bins.restart(outage=60)
    await bins.restart(outage=5)
    assert draws(bins) == ["03-02T11:00"]
    # It is down for two draws, and the late one stands for that morning's too.
    await bins.restart(outage=3 * DAY - 3600)
    await bins.wait(4 * DAY)
    assert draws(bins)[1:] == ["03-05T10:00", "03-08T11:00"]


@only_the_console
async def test_a_missed_weekly_draw_waits_for_working_hours(bins):
    await talk(bins, "bo: chore schedule bins friday 16:00")
    await bins.restart(outage=4 * DAY)
    await bins.restart(outage=5)
    await bins.wait_until("2027-03-13T00:00:00Z")
    assert draws(bins) == ["03-08T09:00", "03-12T16:00"]


async def test_the_form_leaves_a_chore_in_its_channel_and_typing_moves_it(chat):
    await talk(chat, "bo: chore crew bins @bo @cy\nbo: chore schedule bins friday 9:00")
    await chat.say("bo", "chore crew bins", "upstairs")
    await chat.press("bo", "Change the schedule", {"time": "10:00"})
    before = chat.club["chores"][0]
    await chat.say("bo", "chore schedule bins 10:00", "upstairs")
    assert (
        before["schedule"]["times"] == [600]
        and before["channel"] != chat.club["chores"][0]["channel"]
    )


@only_the_console
async def test_a_change_to_the_settings_neither_loses_a_draw_nor_doubles_one(bins):
    await talk(bins, "bo: chore schedule bins tuesday 11:00\n7200\nann: settings holidays today")
    await bins.wait_until("2027-03-08T12:00:00Z")
    await bins.restart(outage=DAY + 20 * 3600)
    await talk(
        bins, "ann: settings window 3m\nbo: chore bins -> Next draws: Wed 10 Mar, Tue 16 Mar"
    )
    await bins.say("ann", "settings holidays 16 March")
    await bins.wait_until("2027-03-17T10:00:00Z")
    await talk(bins, f"ann: settings holidays 24 December\n{DAY}")
    assert [each[:5] for each in draws(bins)] == ["03-02", "03-10", "03-17"]


@only_the_console
async def test_a_day_off_that_is_forgotten_leaves_no_draw_owing(bins):
    await talk(
        bins, f"ann: settings holidays 4 March\nbo: chore schedule bins mon thu 9:00\n{3 * DAY}"
    )
    await talk(bins, "ann: settings holidays 24 December\n3600")
    assert draws(bins) == []


async def test_a_draw_by_hand_stands_for_the_one_that_was_due_later_that_day(bins):
    await talk(
        bins, "bo: chore schedule bins daily 11:00\nbo: chore draw bins -> stands for today's"
    )
    await bins.restart(outage=5)
    await bins.wait(DAY + 7200)
    assert draws(bins) == ["03-02T10:00", "03-03T11:00"]


@only_the_console
async def test_the_channel_hears_when_a_weekly_chore_has_nobody(bins):
    await talk(bins, "bo: chore schedule bins tuesday 11:00\nbo: away today\ncy: away today\n3600")
    assert not bins.saying("Everyone who could do it is away").thread
    await talk(bins, f"ann: {{has-left:bo}}\nann: {{has-left:cy}}\n{7 * DAY} -> all: crew has left")


@only_the_console
@pytest.mark.parametrize(
    ("deeds", "days"),
    [
        ("7200\nbo: chore schedule bins tue 12:30\n3600\nbo: [Undo]", "02 09"),
        ("7200\nbo: chore schedule bins off\nbo: chore schedule bins tue 12:30", "02 09"),
        ("bo: chore schedule bins 8:00", "02 09"),
        ("ann: settings zone Berlin", "02 09"),
        ("7200\nann: settings zone Honolulu", "02 09"),
    ],
)
async def test_a_new_time_or_zone_leaves_each_week_its_one_draw(bins, deeds, days):
    await talk(bins, f"bo: chore schedule bins tuesday 11:00\n{deeds}")
    await bins.wait_until("2027-03-11T00:00:00Z")
    assert [each["day"][-2:] for each in bins.club["chores"][0]["rounds"]] == days.split()


@only_the_console
async def test_a_new_time_keeps_a_draw_that_has_moved_off_a_weekend(bins):
    await set_to(bins, repeat="Monthly, on a date", start="2027-03-06", time="09:30")
    await bins.wait_until("2027-03-08T08:00:00Z")
    assert "Next draws: Mon 8 Mar" in await set_to(bins, time="10:00")


@only_the_console
async def test_last_weeks_holder_keeps_their_turn_if_they_draw_this_weeks_early(bins):
    await talk(bins, f"bo: chore schedule bins tuesday 11:00\n{7 * DAY}")
    (holder,) = bins.club["chores"][0]["counts"]
    await talk(bins, f"{holder}: chore draw bins -> stands for today's\n{DAY}")
    assert bins.club["chores"][0]["counts"] == {"bo": 1, "cy": 1}
