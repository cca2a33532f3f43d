"""An open round: picking a card, ordering, volunteering, leaving and revealing."""

from collections import Counter
from random import Random

import pytest

from games.refusal import BadInput, IllegalMove, NotAllowed, NothingToDo
from games.tea_game.draws import JokerDay
from games.tea_game.fan import Fan, order_for
from games.tea_game.reveal import Timing, ask_to_reveal, drop_out
from games.tea_game.rules import Rules
from games.tea_game.whiteboard import Whiteboard

RNG = Random(0)


def fan_of(*players):
    fan = Fan(54, [])
    for position, player in enumerate(players, 1):
        fan.join(player, position)
    return fan


def leave(fan, player):
    fan.check_may_leave(player)
    drop_out(fan, player, 0)


def reveal(fan, player, *, safe=(), window_passed=False):
    """Ann raised the round."""
    timing, board = Timing(0, 0 if window_passed else 1, None), Whiteboard(Rules(), {})
    return ask_to_reveal(
        fan, player, timing, board, JokerDay(Counter(safe)), raiser=player == "ann"
    )


@pytest.mark.parametrize(
    ("choice", "usual", "order"),
    [
        (None, "cocoa", "cocoa"),
        (None, None, None),
        ("cocoa", "tea, no milk", "cocoa"),
        ("tea", "Tea, no milk", "Tea, no milk"),
        ("coffee", "two coffees", "two coffees"),
        ("coffee", "tea, no milk", "Coffee"),
        ("tea", "steamed milk", "Tea"),
        ("tea", None, "Tea"),
    ],
)
def test_choosing_the_kind_of_ones_usual_means_the_usual(choice, usual, order):
    assert order_for(choice, usual) == order


def test_a_position_is_one_of_the_fans_own():
    fan = fan_of()
    assert (fan.pick(1, RNG), fan.pick(54, RNG), fan.free()) == (1, 54, list(range(1, 55)))
    for position in (0, 55):
        with pytest.raises(BadInput, match="from 1 to 54"):
            fan.pick(position, RNG)


def test_a_taken_card_names_the_nearest_free_one():
    fan = fan_of()
    fan.join("ann", 7)
    fan.join("bo", 6)
    with pytest.raises(IllegalMove, match=r"Card 7 is taken\. The nearest free one is 8"):
        fan.pick(7, RNG)


def test_someone_who_leaves_and_comes_back_goes_to_the_end():
    fan = fan_of("ann", "bo", "cy")
    leave(fan, "bo")
    with pytest.raises(NothingToDo):
        leave(fan, "bo")
    assert fan.join("bo", 2) is fan.entrant("bo")
    assert [(each.player, each.joined) for each in fan.entrants] == [
        ("ann", 1),
        ("cy", 3),
        ("bo", 4),
    ]
    with pytest.raises(NothingToDo):
        fan.join("bo", 9)


def test_the_first_volunteer_makes_it_or_the_next_if_they_leave():
    fan = fan_of("ann", "bo", "cy")
    assert [fan.volunteer(each).volunteered for each in ("cy", "bo", "ann")] == [1, 2, 3]
    assert fan.maker().player == "cy"
    leave(fan, "cy")
    assert fan.maker().player == "bo"
    for player in ("bo", "di"):
        with pytest.raises(NothingToDo):
            fan.volunteer(player)


def test_after_fifteen_minutes_only_the_volunteer_cannot_back_out():
    fan = fan_of("ann", "bo")
    fan.volunteer("ann")
    fan.check_may_leave("ann", 899)
    fan.check_may_leave("bo", 900)
    with pytest.raises(NotAllowed):
        fan.check_may_leave("ann", 900)


def test_the_raiser_reveals_once_two_could_lose_or_someone_is_making_it():
    with pytest.raises(IllegalMove):
        reveal(fan_of("ann"), "ann")
    assert reveal(fan_of("ann", "bo"), "ann")
    fan = fan_of("ann", "bo")
    assert not reveal(fan, "ann", safe=["bo"])
    fan.volunteer("bo")
    assert reveal(fan, "ann", safe=["bo"])


def test_anyone_else_needs_everyones_agreement_until_the_window_has_passed():
    fan = fan_of("ann", "bo", "cy")
    assert not reveal(fan, "bo") and not reveal(fan, "cy")
    with pytest.raises(NothingToDo):
        reveal(fan, "bo")
    assert reveal(fan, "bo", window_passed=True)
    leave(fan, "ann")
    assert reveal(fan, "bo")
