"""A table's private panels: whose controls they have, and that none goes stale."""

from random import Random

from tests.scenarios.dialogue import talk
from tests.scenarios.test_party import PLAYERS, deck_of, under_way
from tests.support.table_play import board_of, party_step, sit_down


def latest_panel(office, name):
    mine = (each for each in reversed(office.messages()) if each.to == name and each.thread)
    return next(mine)


async def test_a_lobbys_controls_are_in_the_panel_of_whoever_may_use_them(office):
    await office.say("bo", "party")
    assert list(office.shared()[0].controls) == ["Join", "Play with house players", "More"]
    about = ["Learn by playing", "How to play"]
    assert list(office.reply.controls) == [
        *("Play with house players", "Add house player", "Options", *about, "Leave", "End game")
    ]
    await office.press("cy", "Join")
    assert list(office.reply.controls) == [*about, "Leave"]
    for name, controls in {"di": ["Join", *about], "ann": ["Join", "Start"]}.items():
        await office.more(name, office.shared()[0])
        assert list(office.reply.controls)[: len(controls)] == controls
    for name in ("di", "ed", "fay", "gus"):
        await office.press(name, "Join", on=office.shared()[0])
    assert list(office.shared()[0].controls) == ["Start", "More"]


async def test_a_stolen_card_leaves_its_victims_view(office):
    await office.restart(deck=deck_of("Macaron"))
    first = await under_way(office)
    await office.press(first, "Draw")
    await office.press(first, "Replace D")
    panel, thief = office.reply, next(name for name in PLAYERS if name != first)
    await office.press(thief, "My cards", on=board_of(office, 1))
    await office.press(thief, "Match a card…", f"{first}'s A", on=office.reply)
    await office.press(thief, "Give my C", on=office.reply)
    fresh = latest_panel(office, first)
    assert fresh.id == panel.id and "matched your A" in fresh.text


async def test_a_turn_that_runs_out_takes_its_buttons_along(office):
    first = await under_way(office)
    await office.press(first, "Draw")
    assert "Discard" in office.reply.controls
    await office.wait(31)
    assert not any("Discard" in each.controls for each in office.messages() if each.to == first)


async def test_a_games_end_replaces_each_hand_and_answers_any_later_press(office):
    await sit_down(office, "party", "ann", "bo")
    rng = Random(1)
    while office.game().phase != "over":
        await party_step(office, 1, ["ann", "bo"], rng)
    final = office.saying("🏁")
    assert list(final.controls) == ["Play again", "More"] and " + " not in final.text
    assert all("Game over" in latest_panel(office, name).text for name in ("ann", "bo"))
    await office.wait(86400)
    await office.restart()
    for name, action in (("ann", "move:1:cards"), ("cy", "sit:1"), ("bo", "stand:1")):
        said = await office.force(name, action)
        assert "Game over" in said and " + " in said and "Play again" in office.reply.controls


async def test_a_game_that_was_ended_says_so_and_shows_no_card(office):
    await under_way(office)
    await office.press("ann", "Refresh")
    panel = office.reply
    await office.say("ann", "end")
    assert not any("Refresh" in each.controls for each in office.messages() if each.id == panel.id)
    said = await office.force("bo", "move:1:cards")
    assert said.splitlines()[0] == "🫖 Queen's Tea Party is off. It was ended early."
    assert " + " not in said


async def test_nobody_else_can_open_a_daily_party(office):
    await office.say("ann", "draw")
    await office.say("bo", "party daily")
    for _ in ("today", "tomorrow"):
        for action in ("seat:1", "move:1:cards", "stand:1"):
            assert await office.force("cy", action) == "I can't find that table."
        await office.wait(86400)
    assert "Choose two" in await office.force("bo", "move:1:cards")


async def test_a_lobbys_panel_does_not_outlive_it_and_every_end_has_a_next_press(office):
    for ending, onward in (("bo: [Start]", "My cards"), ("600", "Play again")):
        await talk(office, "bo: party\ncy: [Join]")
        await office.press("cy", "Leave", on=office.reply)
        await office.press("cy", "Join", on=office.reply)
        panel = office.reply
        await talk(office, ending)
        assert [list(e.controls) for e in office.messages() if e.id == panel.id] == [[onward]]
    for action in ("sit:1", "move:1:cards"):
        await office.force("di", action)
        assert list(office.reply.controls) == ["Open a table"]
