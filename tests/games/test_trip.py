"""From the result to the desk. Times are seconds after the result, which is at 1000."""

import pytest

from games.refusal import NotAllowed, NothingToDo
from games.tea_game.trip import Gesture, Trip

RESULT, MINUTE, HOUR = 1000, 60, 3600


@pytest.fixture
def trip():
    return Trip("ann", "ann", ["ann", "bo", "cy"], RESULT, None, [])


def test_only_the_maker_says_that_the_tea_is_ready_and_only_once(trip):
    with pytest.raises(NotAllowed):
        trip.finish("bo", RESULT)
    trip.finish("ann", RESULT + 5)
    assert trip.ready_at == RESULT + 5
    with pytest.raises(NothingToDo, match="ready already"):
        trip.finish("ann", RESULT + 6)


def test_a_pot_goes_cold_after_four_hours(trip):
    with pytest.raises(NothingToDo, match="cold"):
        trip.finish("ann", RESULT + 4 * HOUR + 1)
    trip.finish("ann", RESULT + 4 * HOUR)


def test_a_late_cup_joins_the_order_for_three_minutes(trip):
    late = RESULT + 3 * MINUTE - 1
    trip.gestures.append(trip.add_cup("di", late, had_one_today=False))
    assert trip.gestures == [Gesture("cup", "di", late)] and trip.drinkers() == ["bo", "cy", "di"]
    with pytest.raises(NothingToDo, match="Too late"):
        trip.add_cup("ed", late + 1, had_one_today=False)


def test_nobody_gets_two_cups_from_a_pot_or_two_late_cups_in_a_day(trip):
    for player in ("ann", "bo"):
        with pytest.raises(NothingToDo, match="in the order already"):
            trip.add_cup(player, RESULT, had_one_today=False)
    with pytest.raises(NotAllowed):
        trip.add_cup("di", RESULT, had_one_today=True)


def test_nobody_waits_for_tea_that_is_ready_or_has_no_maker(trip):
    trip.finish("ann", RESULT)
    for each in (trip, Trip(None, None, ["ann", "bo"], RESULT, None, [])):
        assert not each.takes_cups(RESULT) and not each.is_overdue(RESULT + HOUR)


def test_each_drinker_says_thanks_once_when_the_tea_is_ready(trip):
    with pytest.raises(NothingToDo, match="isn't ready"):
        trip.thank("bo", RESULT)
    trip.finish("ann", RESULT)
    trip.gestures.append(trip.thank("bo", RESULT + 5 * HOUR))
    assert trip.gestures == [Gesture("thanks", "bo", RESULT + 5 * HOUR)]
    with pytest.raises(NothingToDo, match="thanks already"):
        trip.thank("bo", RESULT + 5 * HOUR)
    with pytest.raises(NotAllowed):
        trip.thank("ann", RESULT)


def test_there_is_one_nudge_a_round_after_ten_minutes(trip):
    due = RESULT + 10 * MINUTE
    with pytest.raises(NothingToDo):
        trip.nudge("bo", due - 1)
    trip.gestures.append(trip.nudge("bo", due))
    assert trip.gestures == [Gesture("nudge", "bo", due)]
    with pytest.raises(NothingToDo):
        trip.nudge("cy", due)


def test_another_player_takes_the_trip_if_the_loser_agrees(trip):
    trip.gestures += [trip.offer("bo", RESULT), trip.offer("cy", RESULT)]
    assert trip.gestures[0] == Gesture("offer", "bo", RESULT)
    trip.answer("ann", "cy", RESULT, agreed=False)
    assert trip.maker == "ann"
    trip.answer("ann", "bo", RESULT, agreed=True)
    assert (trip.loser, trip.maker, trip.drinkers()) == ("ann", "bo", ["ann", "cy"])
    with pytest.raises(NothingToDo, match="taken it on"):
        trip.answer("ann", "cy", RESULT, agreed=True)
    with pytest.raises(NothingToDo, match="taken it on"):
        trip.offer("cy", RESULT)


def test_an_offer_is_made_once_by_another_player_and_answered_by_the_loser(trip):
    for player in ("ann", "di"):
        with pytest.raises(NotAllowed):
            trip.offer(player, RESULT)
    trip.gestures.append(trip.offer("bo", RESULT))
    with pytest.raises(NothingToDo, match="offered already"):
        trip.offer("bo", RESULT)
    with pytest.raises(NotAllowed):
        trip.answer("bo", "bo", RESULT, agreed=True)
    with pytest.raises(NothingToDo):
        trip.answer("ann", "cy", RESULT, agreed=True)
