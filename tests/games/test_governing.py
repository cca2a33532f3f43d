"""Votes, standing, the fund's sums and the club's week."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.refusal import NotAllowed, NothingToDo
from games.tea_game.electorate import electorate
from games.tea_game.players import Player
from games.tea_game.votes import Ballot, Count, ayes_needed
from games.tea_game.week import Hours, Schedule, Stretch, day_of, still_ahead

LONDON = ZoneInfo("Europe/London")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON).timestamp()


@pytest.mark.parametrize(
    ("threshold", "voters", "needed"),
    [
        ("everyone", 5, 5),
        ("majority", 4, 3),
        ("majority", 5, 3),
        ("forfeit", 1, 2),
        ("anyone", 9, 1),
        ("majority", 1, 1),
        ("everyone", 0, 1),
        ("forfeit", 6, 4),
    ],
)
def test_ayes_needed(threshold, voters, needed):
    assert ayes_needed(threshold, voters) == needed


@given(
    st.sampled_from(["everyone", "majority", "forfeit", "anyone"]),
    st.lists(st.tuples(st.sampled_from("abcde"), st.sampled_from([True, False, None]))),
)
def test_a_vote_ends_as_soon_as_it_is_certain_and_stays_ended(threshold, ballots):
    count = Count(ayes_needed(threshold, 5), [Ballot(each) for each in "abcde"])
    for player, aye in ballots:
        before = count.result()
        try:
            count.cast(player, aye)
        except NothingToDo:
            assert count.result() is before
        else:
            assert before is None
        ayes, undecided = len(count.who(True)), len(count.who(None))
        assert (count.result() is None) == (ayes < count.needed <= ayes + undecided)


def test_a_guest_is_official_on_their_third_day_unless_objected_to():
    welcome, unwelcome = Player("a"), Player("b", objected_to=True)
    standings = []
    for day in ("mon", "mon", "tue", "wed"):
        for guest in (welcome, unwelcome):
            guest.note_round(0, day, founding=False)
        standings.append(welcome.standing)
    assert standings == ["guest", "guest", "guest", "official"] and unwelcome.standing == "guest"


def test_with_no_official_left_the_recent_players_become_official():
    for standing, voters in [("guest", ["a", "b"]), ("official", ["b"])]:
        recent = [Player("a", "guest"), Player("b", standing)]
        assert electorate(recent, 0, with_guests=False).voters == voters


@pytest.mark.parametrize(
    ("drawn", "first", "second"),
    [
        ("2027-03-02T10:00", "2027-03-03T10:00", "2027-03-04T10:00"),
        ("2027-03-02T19:00", "2027-03-03T16:30", "2027-03-04T16:30"),
        ("2027-03-04T10:00", "2027-03-05T10:00", "2027-03-05T16:30"),
        ("2027-03-05T11:00", "2027-03-05T15:30", "2027-03-05T16:30"),
        # No working hours are left before the deadline, so nothing moves.
        ("2027-03-05T20:00", "2027-03-06T20:00", "2027-03-07T20:00"),
    ],
)
def test_reminders_move_earlier_into_working_hours(drawn, first, second):
    assert Hours().reminders(at(drawn), at(drawn) + 48 * 3600, LONDON) == (at(first), at(second))


@given(st.integers(1_800_000_000, 1_840_000_000))
def test_two_reminders_always_fall_between_the_draw_and_the_deadline(now):
    first, second = Hours().reminders(now, now + 48 * 3600, LONDON)
    assert now < first < second <= now + 48 * 3600


def test_a_schedule_keeps_to_the_wall_clock_and_fires_once_when_an_hour_repeats():
    assert Schedule((0, 4), (630,)).next_after(at("2027-03-26T10:30"), LONDON) == at(
        "2027-03-29T10:30"
    )
    nightly = Schedule(tuple(range(7)), (90,))
    assert nightly.next_after(at("2027-10-31T01:30"), LONDON) == at("2027-11-01T01:30")


def test_working_hours_are_nine_to_five_on_weekdays_that_are_not_days_off():
    def latest(text):
        return Hours().latest(at(f"2027-03-{text}"), LONDON, lambda day: day.day == 3)

    for text in ("01T09:00", "02T12:00", "04T12:00", "05T16:59"):
        assert latest(text) == at(f"2027-03-{text}")
    for text in ("02T17:00", "03T12:00", "04T08:59"):
        assert latest(text) == at("2027-03-02T16:30")


def test_a_working_day_of_ten_minutes_has_its_reminder_as_it_opens():
    hours = Hours(opens=600, closes=610)
    assert hours.latest(at("2027-03-02T12:00"), LONDON) == at("2027-03-02T10:00")


def test_reminders_keep_off_holidays_and_follow_the_clubs_zone():
    drawn, due = at("2027-07-06T10:00"), at("2027-07-08T10:00")
    reminders = Hours().reminders(drawn, due, LONDON, lambda day: day.day in (7, 8))
    assert reminders == (at("2027-07-06T15:30"), at("2027-07-06T16:30"))
    assert day_of(at("2027-07-06T00:30"), LONDON) == date(2027, 7, 6)


def test_with_under_an_hour_of_work_left_the_first_reminder_comes_half_way():
    drawn = at("2027-03-05T16:00")
    reminders = Hours().reminders(drawn, drawn + 48 * 3600, LONDON)
    assert reminders == (at("2027-03-05T16:15"), at("2027-03-05T16:30"))


def test_a_schedule_takes_its_next_time_and_skips_a_holiday():
    schedule = Schedule((1, 2, 3), (900, 630))
    assert schedule.next_after(at("2027-03-02T09:00"), LONDON) == at("2027-03-02T10:30")
    after = schedule.next_after(at("2027-03-02T15:00"), LONDON, lambda day: day.day == 3)
    assert after == at("2027-03-04T10:30")


def july(first, last):
    return Stretch(date(2027, 7, first), date(2027, 7, last))


def test_time_away_includes_both_of_its_ends():
    assert [day for day in range(1, 9) if july(3, 5).has(date(2027, 7, day))] == [3, 4, 5]
    assert july(3, 5).instants(LONDON) == (at("2027-07-03T00:00"), at("2027-07-06T00:00"))


def test_stretches_that_touch_become_one_and_past_ones_are_dropped():
    given = [july(12, 13), july(1, 2), july(3, 4), july(6, 8), july(9, 10), july(13, 20)]
    ahead = still_ahead([*given, july(14, 15)], date(2027, 7, 4))
    assert ahead == (july(3, 4), july(6, 10), july(12, 20))


def test_a_voter_can_change_their_mind_until_the_vote_ends():
    count = Count(2, [Ballot("ann"), Ballot("bo"), Ballot("cy")])
    assert count.cast("bo", False) == Ballot("bo", False)
    with pytest.raises(NothingToDo, match="that way already"):
        count.cast("bo", False)
    with pytest.raises(NotAllowed):
        count.cast("di", True)
    count.cast("bo", True)
    count.cast("cy", True)
    assert (count.result(), count.who(True), count.who(None)) == (True, ["bo", "cy"], ["ann"])


def test_a_vote_fails_when_too_few_are_left_to_pass_it():
    assert Count(2, [Ballot("ann", False), Ballot("bo", False), Ballot("cy")]).result() is False


def test_hours_and_schedules_are_the_clubs_own_however_far_it_is_from_the_host():
    auckland = ZoneInfo("Pacific/Auckland")
    tuesday = datetime(2027, 3, 2, 10, tzinfo=auckland).timestamp()
    assert Hours().latest(tuesday, auckland) == tuesday
    two_days_on = tuesday + 48 * 3600
    assert Hours().reminders(tuesday, two_days_on, auckland) == (tuesday + 24 * 3600, two_days_on)
    honolulu = ZoneInfo("Pacific/Honolulu")
    at_three = datetime(2027, 3, 2, 15, tzinfo=honolulu).timestamp()
    assert Schedule((1,), (16 * 60,)).next_after(at_three, honolulu) == at_three + 3600
