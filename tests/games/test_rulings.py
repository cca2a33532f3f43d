"""Our own small rulings: cooldowns, the reveal's grace, streaks, the limit, hosts and the house."""

from collections import Counter
from random import Random

import pytest

from games.house_seats import first_due, next_move, plan
from games.queens_party.daily import place, streak
from games.table import Move
from games.table_host import host_among, may_run_the_lobby
from games.tea_game.cooldown import Raising, counts_since, may_invite_at, may_raise_at
from games.tea_game.draws import JokerDay
from games.tea_game.fan import Fan
from games.tea_game.fund import usual_limit
from games.tea_game.reveal import Timing, ask_to_reveal, drop_out
from games.tea_game.rules import Rules
from games.tea_game.whiteboard import Whiteboard
from tests.support.toy_game import Bowl

TAKE = Move("take", (1,))


def test_a_cooldown_runs_from_a_persons_latest_round():
    assert may_raise_at([Raising(100, False), Raising(40, True)], 600) == 700
    assert may_raise_at([], 600) < 0 and may_raise_at([Raising(100, False)], 0) < 0
    assert (counts_since(1000, 600), counts_since(1000, 0)) == (400, 700)


def test_after_five_rounds_that_came_to_nothing_a_person_waits_until_the_first_is_5_minutes_old():
    five = [Raising(at, True) for at in (50, 40, 30, 20, 10)]
    assert may_raise_at(five, 0) == may_raise_at([*five, Raising(5, True)], 0) == 310
    assert may_raise_at([*five[1:], Raising(50, False)], 0) < 0
    assert may_raise_at(five, 600) == 650


def test_invitations_are_a_minute_apart_or_the_cooldown_if_that_is_longer():
    assert (may_invite_at(100, 10), may_invite_at(100, 600)) == (160, 700)
    assert may_invite_at(None, 600) < 0


def fan_of(*players, volunteers=()):
    fan = Fan(54, [])
    for position, player in enumerate(players, 1):
        fan.join(player, position)
    for player in volunteers:
        fan.volunteer(player)
    return fan


def asks(fan, player, now, grace_until, raiser=False):
    board, today = Whiteboard(Rules(), {}), JokerDay(Counter())
    return ask_to_reveal(fan, player, Timing(now, 120, grace_until), board, today, raiser=raiser)


def test_when_the_maker_drops_out_the_others_get_30_seconds_and_their_word_is_asked_again():
    fan = fan_of("ann", "bo", "cy", volunteers=["cy"])
    fan.entrant("bo").agreed = True
    assert drop_out(fan, "cy", 100) == 130
    assert [(each.player, each.agreed) for each in fan.entrants] == [("ann", False), ("bo", False)]


@pytest.mark.parametrize(
    ("players", "volunteers"), [("abc", ""), ("abc", "b"), ("abc", "ab"), ("a", "a")]
)
def test_there_is_no_grace_unless_someone_is_left_without_a_maker(players, volunteers):
    assert drop_out(fan_of(*players, volunteers=volunteers), "a", 100) is None


def test_in_a_grace_neither_the_raiser_nor_the_clock_can_turn_the_cards_but_everyone_can():
    assert not asks(fan := fan_of("ann", "bo"), "ann", 129, 130, raiser=True)
    assert asks(fan, "bo", 129, 130)
    assert asks(fan_of("ann", "bo"), "bo", 130, 130)
    assert asks(fan_of("ann", "bo", volunteers=["bo"]), "ann", 10, 130, raiser=True)
    assert [asks(fan_of("ann", "bo"), "bo", now, None) for now in (119, 120)] == [False, True]


@pytest.mark.parametrize(
    ("games", "present", "best"),
    [("", 0, 0), ("fff", 3, 3), ("ffFf", 1, 3), ("fF", 0, 2), ("ffu", 2, 2)],
)
def test_a_streak_counts_finished_games_since_a_missed_day(games, present, best):
    # An f was finished and a u was not. After a capital, a day was missed.
    assert streak((each.lower() == "f", each.isupper()) for each in games) == (present, best)


def test_equal_scores_share_the_better_place():
    assert [place(score, [20, 18, 18, 9]) for score in (20, 18, 9)] == [1, 2, 4]


def test_the_limit_starts_at_50_or_at_5000_without_decimals():
    assert [usual_limit(decimals) for decimals in (2, 0, 3)] == [5000, 5000, 50000]


def test_the_first_person_left_becomes_host():
    assert [host_among("bo", list(each)) for each in (["ann", "bo"], ["cy", "di"], [])] == [
        "bo",
        "cy",
        "bo",
    ]


def test_anyone_seated_may_run_a_lobby_that_is_3_minutes_old():
    tries = [("ann", 0), ("bo", 179), ("bo", 180), ("cy", 180)]
    may = [may_run_the_lobby(player, "ann", ["ann", "bo"], age) for player, age in tries]
    assert may == [True, False, True, False]


def test_the_seat_that_the_table_waits_for_moves_last_and_the_game_is_left_alone():
    bowl, rng = Bowl(3, turn=1), Random(1)
    assert next_move(bowl, [1, 2], lambda view, rng: TAKE, rng) == (2, TAKE)
    assert next_move(bowl, [1, 2], on_its_turn, rng) == (1, TAKE)
    assert next_move(bowl, [2], on_its_turn, rng) is None
    assert bowl == Bowl(3, turn=1)


def test_a_plan_stands_until_its_cue_changes_and_the_earliest_is_played_first():
    def replan(before):
        return plan(Bowl(3, turn=1), [1, 2], before, on_its_turn, lambda move: 50, Random(1))

    assert replan({}) == replan({1: ("0", 7), 0: ("1", 7)}) == {1: ("1", 50)}
    assert replan({1: ("1", 7)}) == {1: ("1", 7)}
    assert [first_due({1: ("", 9), 0: ("", 7)}, now) for now in (6, 7, 10)] == [None, 0, 0]
    assert first_due({}, 10) is None


def on_its_turn(view, rng):
    return TAKE if view[1] else None
