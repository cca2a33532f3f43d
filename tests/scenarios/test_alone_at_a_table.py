"""A game with one person in it waits for them."""

import pytest

from tests.scenarios.dialogue import talk
from tests.scenarios.test_party import status, under_way
from tests.scenarios.test_race import SHOUT, give, latest_panel
from tests.support.table_play import board_of, sit_down

DAY = 86400


async def test_a_party_waits_a_week_and_reminds_its_player_once(office):
    await sit_down(office, "party 10s house 2", "bo")
    await talk(office, "3600\nbo: [Look at A and B] -> Your turn: draw a card -> not It ends")
    turn = office.game().turn
    await office.wait(3 * DAY)
    assert office.saying("wait a week").pings == {"bo"} and office.game().turn == turn
    await talk(office, f"bo: [Draw] -> You drew\n{6 * DAY}\nbo: {{move:1:cards}}")
    await office.wait(7 * DAY - 60)
    assert status(office) == "playing"
    await office.wait(61)
    assert status(office) == "abandoned"


async def test_a_leaver_comes_back_only_while_the_stayer_is_there_and_a_whole_turn_begins(office):
    stayer = await under_way(office, players=["bo", "cy"])
    leaver = "bo" if stayer == "cy" else "cy"
    await office.press(leaver, "Leave", on=board_of(office, 1))
    await talk(office, f"3600\n{leaver}: {{move:1:cards}} -> {stayer}, who has stepped away")
    await talk(office, f"{stayer}: {{move:1:cards}}\n{leaver}: {{move:1:cards}} -> Welcome back")
    await office.wait(20)
    assert office.game().turn == 1
    await office.wait(11)
    assert office.game().turn == 2


async def test_a_race_waits_for_the_shout_and_pauses_while_its_player_is_away(office):
    await sit_down(office, "race house 1", "bo")
    await talk(office, f"3600\nbo: [{SHOUT}]\n60")
    moves = office.game().moves
    assert 4 < moves < 12 and "Paused" in board_of(office, 1).text
    await office.restart(outage=5)
    await office.wait(DAY)
    assert office.game().moves == moves
    await office.press("bo", "My cards", on=board_of(office, 1))
    await office.wait(10)
    assert office.game().moves > moves and "Paused" not in board_of(office, 1).text


@pytest.mark.parametrize("the_house_can_move", [False, True])
async def test_a_race_that_has_stopped_is_scored_at_a_press(office, the_house_can_move):
    await sit_down(office, "race quick house 1", "bo")
    await talk(office, f"2\nbo: [{SHOUT}]")
    await give(office, pile=[], bo=[4], house=[0, 2] if the_house_can_move else [2])
    await office.wait(0 if the_house_can_move else 10)
    assert ("Score the round" in latest_panel(office, "bo").controls) != the_house_can_move
    await office.force("bo", "move:1:onward")
    assert status(office) == ("playing" if the_house_can_move else "finished")


async def test_someone_alone_in_a_lobby_is_offered_house_players(office):
    await talk(office, "bo: party -> Nobody else yet?\nbo: [Play with house players] -> Dealt")
    await talk(office, "bo: race\ncy: [Play with house players] -> Only the host\ncy: [Join]")
    await talk(office, "bo: {start-house:2} -> Dealt")
    assert [len(each["players"]) for each in office.export()["games"]] == [4, 2]


async def test_waiting_games_take_no_room_in_the_channel_and_a_restart_does_not_prolong_them(
    console,
):
    for name in ("bo", "cy") * 5:
        await talk(console, f"{name}: party\n{name}: [Play with house players]")
    await talk(console, f"di: party -> Your table is open\n{5 * DAY}")
    await console.restart()
    await console.wait(2 * DAY + 60)
    assert {each["status"] for each in console.export()["games"]} == {"abandoned"}


async def test_when_both_drift_off_either_can_take_the_game_up_again(office):
    first = await under_way(office, players=["bo", "cy"])
    await talk(office, f"3600\n{first}: {{move:1:cards}} -> Welcome back")


async def test_a_stayer_who_missed_a_turn_is_waited_for_once_they_look_in(office):
    first = await under_way(office, players=["bo", "cy"])
    stayer = "bo" if first == "cy" else "cy"
    await talk(office, f"3600\n{stayer}: {{move:1:cards}}\n3600")
    await talk(office, f"{first}: {{move:1:cards}} -> has stepped away")


async def test_a_host_who_has_invited_someone_is_not_urged_to_start_without_them(office):
    await talk(office, "bo: party @cy -> not Nobody else yet -> not all: presses Start")
    assert "Play with house players" in office.reply.controls
    await talk(office, "cy: [Join]\n5")
    assert "bo presses Start" in office.saying("The lobby closes").text
