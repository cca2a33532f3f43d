"""The system's clock jumps, and comes back."""

import asyncio
import time

import pytest

from bot.core.clock import SystemClock
from storage import timers
from storage.connection import reading
from tests.scenarios.dialogue import talk
from tests.support.remote import on_both
from tests.support.services import serving
from tests.support.table_play import play_daily, sit_down

DAY, YEAR = 86400, 364 * 86400


class Machine:
    """A system clock that is wrong by `error`, while `passed` seconds really go by."""

    def __init__(self, error=0, start=0):
        self.error, self.passed = error, 0
        self.clock = SystemClock(lambda: start + self.passed + self.error, lambda: self.passed)

    def errors_over(self, minutes):
        """Returns how wrong the bot's clock is after each minute."""
        seen = []
        for _ in range(minutes):
            self.passed += 60
            seen.append(self.clock.now() - self.passed)
        return seen


async def test_a_clock_that_jumps_ahead_fires_deadlines_once_and_costs_nobody_a_turn(office):
    await office.say("ann", "settings schedule daily 10:30")
    await sit_down(office, "party", "ann", "bo")
    await office.deal(ann="2C", bo="9C")
    office.clock.instant += 10 * DAY
    await office.wait(0)
    assert len(office.all_saying("makes the tea,")) == 1 and office.club["other_rounds"] == []
    assert office.game().phase == "look"


def test_a_clock_that_is_set_back_slows_down_until_it_is_level():
    wall, ticks = [1000.0], [0.0]
    clock, seen = SystemClock(lambda: wall[0], lambda: ticks[0]), []
    wall[0] -= 100
    for _ in range(4):
        wall[0], ticks[0] = wall[0] + 100, ticks[0] + 100
        seen.append(clock.now())
    assert seen == [1050, 1100, 1200, 1300]


@pytest.mark.parametrize("error", [YEAR, -YEAR])
def test_a_clock_that_is_a_year_out_for_a_minute_is_never_believed(error):
    machine = Machine()
    for _ in range(3):
        machine.error = error
        assert machine.errors_over(2) == [0, 0]
        machine.error = 0
        assert machine.errors_over(9) == [0] * 9
    assert not machine.clock.ran_ahead.is_set()


@pytest.mark.parametrize(("leap", "doubted"), [(3 * DAY, 0), (YEAR, 5)])
def test_a_leap_ahead_that_lasts_is_followed(leap, doubted):
    machine = Machine()
    machine.error = leap
    assert machine.errors_over(7) == [0] * doubted + [leap] * (7 - doubted)


@on_both
async def test_a_bot_that_started_a_year_ahead_starts_afresh_by_itself(remote, tmp_path):
    machine, settings = Machine(YEAR, time.time()), remote.settings | {"TEABOT_PICTURES": "off"}
    async with asyncio.timeout(20), serving(tmp_path, settings, machine.clock):
        await remote.api.connected.wait()
        await remote.say(0, 1, "settings schedule daily 10:30")
        remote.api.connected.clear()
        machine.error = 0
        machine.errors_over(6)
        await remote.api.connected.wait()
        await remote.say(0, 2, "party")
        await remote.api.until(lambda: remote.saying("The lobby closes"))
        with reading(remote.server.path(tmp_path)) as db:
            assert 0 < timers.find(db, "schedule", 1).due - machine.clock.now() <= DAY
    assert abs(machine.clock.now() - time.time()) < 600


async def set_back(office):
    if office.platform == "slack":
        # Slack's own clock runs on.
        office.slack.now = lambda: office.clock.now() + YEAR + 60
    await office.restart(outage=-YEAR)


async def test_after_a_run_a_year_ahead_nothing_waits_for_a_year(office):
    await talk(office, "ann: settings schedule daily 15:30\nann: chore crew bins @ann @bo")
    await talk(office, "ann: chore schedule bins daily 16:00\nann: settings cooldown 5m")
    await office.restart(outage=YEAR)
    await office.play(ann="2C", bo="9C")
    await play_daily(office, "cy")
    await sit_down(office, "party", "ann", "bo")
    await talk(office, "cy: race\n100\ndi: draw @ed\ned: draw")
    await set_back(office)
    await office.wait(900)
    assert len(office.club["rounds"]) == 2 and office.game(2).phase != "look"
    assert office.export()["games"][2]["abandoned_because"] == "expired"
    await talk(office, "cy: party daily\n900\ndi: draw @bo -> You're in -> not cup\ndi: cancel")
    assert len(office.export()["games"]) == 4
    await office.wait_until("2027-03-02T15:30:30Z")
    assert office.open_round().raiser is None
    await office.wait(3600)
    # The clock that was ahead took its first draw for a missed one.
    assert [each["day"] for each in office.club["chores"][0]["rounds"]][1:] == ["2027-03-02"]


async def test_a_schedule_comes_back_with_nobody_tapping(office):
    await office.say("ann", "settings schedule daily 15:30")
    await office.restart(outage=YEAR)
    await office.wait(120)
    await set_back(office)
    await office.wait_until("2027-03-02T15:30:30Z")
    assert office.open_round()


async def test_a_streak_outlasts_a_run_a_year_ahead(console):
    await play_daily(console, "cy")
    await console.restart(outage=YEAR)
    await console.wait(5)
    await set_back(console)
    await talk(console, "di: party daily -> same deal\n86400")
    assert "Streak: 2 days" in (await play_daily(console, "cy"))[-1]
