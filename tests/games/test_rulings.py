"""Our own small rulings: cooldowns, the reveal's grace, streaks, the limit, hosts and the house."""

from games.tea_game.cooldown import Raising, counts_since, may_invite_at, may_raise_at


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
