"""A table's standings cannot be gamed by leaving it, or by ending it."""

from tests.scenarios.dialogue import talk
from tests.scenarios.test_party import status, under_way
from tests.scenarios.test_race import give, racing
from tests.support.table_play import board_of, sit_down


async def test_a_walk_out_counts_as_a_loss_and_leaving_a_lobby_does_not(office):
    await talk(office, "bo: party house 1\nbo: [Leave] -> not loss")
    await sit_down(office, "party house 1", "bo")
    await talk(office, "bo: {seat:2} -> Leaving counts as a loss\nbo: [Leave]")
    assert "Walked out, which counts as a loss: bo" in office.reply.text
    await talk(office, "cy: stats party @bo -> bo: won 0 of 1 (0.5)")


async def test_a_seat_that_was_left_cannot_win_and_the_next_best_does(office):
    await racing(office, "race quick", "bo", "cy")
    await give(office, bo=[0], cy=[5])
    await office.press("bo", "Leave", on=board_of(office, 1))
    await office.wait(10)
    assert office.export()["games"][0]["scores"] == {"bo": 18, "cy": 0}
    assert "cy wins" in office.saying("🏁").text
    await talk(office, "di: stats race -> all: cy: won 1 of 1 -> all: bo: won 0 of 1")


async def test_a_daily_party_cannot_be_left_or_ended(office):
    await talk(
        office, "ann: draw\nbo: party daily\nbo: {stand:1} -> be left\nbo: {end:1} -> be left"
    )
    assert status(office) == "playing"


async def test_a_game_under_way_ends_when_all_agree_and_then_counts_for_nobody(office):
    await under_way(office, "party 1h", ["bo", "cy", "di"])
    await talk(office, "ed: end -> Only its players together\nbo: end -> I've asked the others")
    assert (asking := office.saying("press if you agree")).pings == {"cy", "di"} and asking.thread
    await talk(office, "bo: end\ncy: {end:1} -> all: no winner: bo, cy")
    await office.restart(outage=5)
    assert status(office) == "playing"
    await office.press("di", "End game", on=office.saying("press if you agree"))
    assert status(office) == "abandoned" and not office.all_saying("press if you agree")
    await talk(office, "bo: stats party -> no finished game")


async def test_a_wish_to_end_lapses_so_that_nobody_can_keep_it_until_they_are_losing(office):
    await under_way(office, "party 100s", ["bo", "cy"])
    await talk(office, "bo: end\n121")
    assert not office.all_saying("press if you agree")
    await talk(office, "cy: end -> I've asked the others")


async def test_to_end_a_game_against_the_house_or_as_an_admin_who_is_playing_is_a_loss(office):
    await under_way(office, players=["ann", "bo"])
    await talk(office, "ann: end -> all: counts as a loss: ann.")
    await sit_down(office, "party house 1", "cy")
    await talk(office, "cy: end\ndi: stats party -> all: ann: won 0 of 1 -> all: cy: won 0 of 1")
    assert "bo" not in office.saying("won 0 of 1").text


async def test_a_race_in_which_nobody_scores_is_a_win_for_nobody(office):
    await racing(office, "race quick", "bo", "cy")
    await talk(
        office, "bo: [Draw one]\n125 -> all: nobody wins\nbo: stats race -> all: bo: won 0 of 1"
    )


async def test_an_ending_is_agreed_when_the_last_holdout_leaves(office):
    await under_way(office, "party 1h", ["bo", "cy", "di"])
    await talk(office, "bo: end\ncy: end\ndi: {stand:1} -> ended early -> a loss: di.")


async def test_someone_who_never_came_to_the_table_has_lost_nothing(office):
    await sit_down(office, "race quick", "bo", "cy")
    await talk(office, "bo: [IT'S TEA TIME!]\n65\nbo: end -> ended early -> not loss")
    await talk(office, "bo: stats race -> no finished game")


async def test_the_last_person_cannot_void_a_game_and_an_admin_can_overrule_a_holdout(office):
    await under_way(office, "party 1h", ["ann", "bo", "cy"])
    await talk(office, "bo: end\nann: end -> asked the others\nann: end -> all: a loss: ann.")
    await under_way(office, "party 1h", ["bo", "cy"])
    await talk(office, "cy: {stand:2}\ncy: race\ncy: end -> ended early")
    await talk(office, "bo: end -> all: a loss: bo, cy.")


async def test_a_win_over_someone_who_never_came_is_a_win_over_the_house(office):
    await sit_down(office, "race quick", "bo", "cy")
    await talk(office, "bo: [IT'S TEA TIME!]\n65")
    await give(office, bo=[8], house=[5])
    await talk(office, "bo: [Camomile 1] -> so could not win: cy")
    await talk(office, "di: stats race -> all: With house players")
    assert "Among people" not in office.saying("won 1 of 1").text
