"""A hybrid office's dishwasher, through holidays, sickness, joiners, leavers and restarts."""

from collections import Counter
from datetime import date, timedelta
from itertools import pairwise
from random import Random

import pytest

from tests.scenarios.dialogue import talk

WEEK = ("mon", "tue", "wed", "thu", "fri")
ALWAYS_IN = ["ann", "bo", "cy", "di"]
HYBRID = {"ed": (0, 1, 2), "fay": (1, 3), "gus": (2, 3, 4), "hal": (0, 4), "ivy": (0, 1, 2, 3)}
NOW_AND_THEN = ["jo", "kit", "lee", "max", "nia"]
# England's, from March 2027 to February 2028, with the office's own at the year's end.
HOLIDAYS = {
    *map(date.fromisoformat, ("2027-03-26", "2027-03-29", "2027-05-03", "2027-05-31")),
    *map(date.fromisoformat, ("2027-08-30", "2028-01-03")),
    *(date(2027, 12, day) for day in range(24, 32)),
}


async def play(office, days, seed):
    """Returns, for each working day, who could not have had it."""
    rng, day, out = Random(seed), date(2027, 3, 3), {}
    here, left, back_on = list(NOW_AND_THEN), set(), {}
    await office.say("ann", "settings holidays England, 24 December to 31 December")
    await office.say("ann", "chore")
    crew = [*ALWAYS_IN, *HYBRID, *here]
    entered = {"name": "dishwasher", "crew": crew, "days": [*map(str.title, WEEK)], "time": "10:00"}
    await office.press("ann", "Start a chore", entered)
    for name, week in HYBRID.items():
        await office.say(name, f"me days {' '.join(WEEK[each] for each in week)}")
    for number in range(days):
        await office.wait_until(f"{day}T07:00:00Z")
        if number % 40 == 12:
            left.add(leaver := here.pop(0))
            here.append(f"new{number}")
            await office.say("ann", "players")
            await office.press("ann", "Has left, or is back", leaver)
            await talk(office, "ann: [Yes, they've left]\nann: chore crew dishwasher")
            await office.press("ann", "Change the crew", {"add": here[-1:]})
        at_home = {name for name, week in HYBRID.items() if day.weekday() not in week}
        if rng.random() < 0.3:
            at_home.add(name := rng.choice(here))
            await office.say(name, "wfh")
        if rng.random() < 0.15 and back_on.get(name := rng.choice(here), day) <= day:
            back_on[name] = day + timedelta(days=rng.choice([1, 2, 3, 14, 40]))
            await office.say(name, f"away until {back_on[name]}")
        if day.weekday() < 5 and day not in HOLIDAYS:
            out[str(day)] = at_home | left | {name for name in back_on if back_on[name] > day}
        if number % 6 == 2:
            await office.restart(outage=rng.choice([60, 4 * 3600]))
        day += timedelta(days=1)
    await office.wait_until(f"{day}T07:00:00Z")
    return out


def check(office, out):
    draws = office.club["chores"][0]["rounds"]
    assert [each["day"] for each in draws] == list(out)
    assert not [each["day"] for each in draws if each["loser"] in out[each["day"]]]
    assert all(a["loser"] != b["loser"] for a, b in pairwise(draws))
    counts = Counter()

    def spread(among):
        return max(counts[each] for each in among) - min(counts[each] for each in among)

    for draw in draws:
        counts[draw["loser"]] += 1
        # The last in a cycle may be at home while the next begins, until they are next in.
        assert spread(ALWAYS_IN) <= 1 and spread([*ALWAYS_IN, *HYBRID]) <= 2
    assert spread([*ALWAYS_IN, *HYBRID]) <= 1
    assert max(counts.values()) <= max(counts[each] for each in ALWAYS_IN) + 1
    assert counts == office.club["chores"][0]["counts"]


async def test_a_month_on_every_platform(office):
    check(office, await play(office, 31, seed=1))


@pytest.mark.parametrize("office", ["console"], indirect=True)
async def test_a_year(office):
    check(office, await play(office, 365, seed=2))
