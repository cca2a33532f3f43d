"""A daily party's streak. The office's clock starts on Tuesday 2 March 2027."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.table_play import play_daily


async def plays(office, day, name="bo", **how):
    await office.wait_until(f"2027-03-{day:02}T11:00:00Z")
    return (await play_daily(office, name, **how))[-1]


@pytest.mark.parametrize(
    ("excuse", "undoing"),
    [
        ("bo: me away 3 March to 3 March", "bo: me away 20 March"),
        ("bo: wfh 3 March", "bo: wfh no"),
        ("bo: me days mon tue thu", "bo: me days weekdays"),
        ("ann: settings party off", "ann: settings party on"),
        ("ann: settings holidays 3 March", "ann: settings holidays none"),
    ],
)
@pytest.mark.parametrize("in_time", [True, False])
async def test_a_day_is_settled_once_by_what_held_when_it_ended(console, excuse, undoing, in_time):
    await console.say("ann", "drink tea")
    await plays(console, 2)
    await talk(console, excuse * in_time)
    await console.wait_until("2027-03-04T00:00:01Z")
    await talk(console, undoing if in_time else f"{excuse}\nann: settings party on")
    assert f"Streak: {1 + in_time} day" in await plays(console, 4)


async def test_a_streak_outlasts_a_weekend_and_a_restart_and_the_best_is_kept(office):
    await plays(office, 5)
    await office.restart(outage=2 * 86400)
    assert "Streak: 2 days" in await plays(office, 8)
    await office.wait_until("2027-03-09T23:59:00Z")
    await talk(office, "bo: stats daily me -> over 2 days. Streak 2, best 2")
    await talk(office, "61\nbo: stats daily me -> Streak 0, best 2")


async def test_a_game_begun_before_midnight_is_finished_and_counts_for_its_own_day(office):
    await office.wait_until("2027-03-02T23:58:00Z")
    await play_daily(office, "bo", presses=3)
    await office.wait(600)
    rest = await play_daily(office, "bo")
    assert "Finish the party of Tue 2 Mar 2027 first" in rest[0] and "Streak: 1 day" in rest[-1]
    await talk(office, "bo: [Share] -> all: Tue 2 Mar\nbo: [Today's party] -> same deal")
    assert "Streak: 2 days" in (await play_daily(office, "bo"))[-1]
    assert [each["options"]["daily"][-1] for each in office.export()["games"]] == ["2", "3"]


async def test_a_bad_game_cannot_be_dropped_and_one_lucky_day_does_not_top_the_table(console):
    await plays(console, 2, presses=9, careless=True)
    await talk(console, "bo: stats daily -> no finished game\n86400")
    await talk(console, "bo: stats daily me -> −20.0 over 1 day -> counts as −20")
    assert "Streak: 1 day" in await plays(console, 4, careless=True)
    assert "Streak: 1 day" in await plays(console, 4, careless=True)
    await plays(console, 5, careless=True)
    await plays(console, 5, "cy")
    await talk(console, "cy: stats daily -> all: 1. bo: − -> all: fewer than 3 days -> all: 2. cy")
    assert "over 3 days. Streak 2, best 2" in console.saying("fewer than").text


async def test_a_club_that_is_split_off_keeps_the_deal_and_its_own_days_off(chat):
    await chat.say("ann", "drink tea")
    for line in ("club split", "settings holidays 3 March"):
        await chat.say("ann", line, "upstairs")
        await chat.wait(2)
    await chat.say("bo", "party daily", "upstairs")
    await plays(chat, 2)
    await plays(chat, 2, "cy")
    assert chat.game(1) == chat.game(2)
    assert "Streak: 2" in await plays(chat, 4) and "Streak: 1" in await plays(chat, 4, "cy")


async def test_a_game_that_was_only_opened_is_not_counted_against_anyone(office):
    await talk(office, "bo: party daily\n86400\ncy: stats daily -> no finished game")
