"""Votes, standing, the fund's sums and the club's week."""

from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.refusal import NothingToDo
from games.tea_game import fund
from games.tea_game.players import Player, voters
from games.tea_game.votes import Ballot, Count, ayes_needed
from games.tea_game.week import Hours, Schedule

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
    assert [each.id for each in voters([Player("a", "guest"), Player("b", "guest")])] == ["a", "b"]
    assert [each.id for each in voters([Player("a", "guest"), Player("b", "official")])] == ["b"]


@given(st.lists(st.integers(1, 10**6), max_size=30), st.integers(1, 9), st.integers(0, 500))
def test_shares_add_up_to_the_penny_and_odd_pennies_go_round(amounts, sharers, in_fund):
    players, paid = [Player(str(n)) for n in range(sharers)], Counter()
    for amount in amounts:
        postings = fund.buy("0", amount, in_fund, players)
        assert sum(each.amount for each in postings) == 0
        paid.update({each.player: -each.amount for each in postings if each.player})
        totals = [paid[each.id] for each in players]
        assert max(totals) - min(totals) <= 1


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
