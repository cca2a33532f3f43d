"""What makes the card games quick to learn, and worth playing again."""

import re
from random import Random

import pytest

from tests.scenarios.dialogue import talk
from tests.scenarios.test_party import deck_of
from tests.scenarios.test_quiet_channel import words_in
from tests.support.table_play import board_of, offered, play_daily, sit_down

FOUR = ["ann", "bo", "cy", "di"]


def panel_of(office, name):
    return next(each for each in reversed(office.messages()) if each.to == name and each.controls)


async def play_promptly(office, players, rng):
    """Returns each view that was seen on drawing."""
    views = []
    for name in players:
        await office.press(name, "Look at A and B", on=board_of(office, 1))
    while (game := office.game()).phase != "over":
        name = players[game.on_turn]
        views.append(await office.press(name, "Draw"))
        while (game := office.game()).phase in ("decide", "effect"):
            await office.press(name, *rng.choice(offered(office.reply)), on=office.reply)
        await office.wait(2)
    return views


async def test_a_prompt_party_of_four_is_read_at_a_glance_and_leaves_two_posts(office):
    await sit_down(office, "party", *FOUR)
    views = await play_promptly(office, FOUR, Random(1))
    assert max(map(words_in, views)) <= 70
    assert not any(each.pings for each in office.shared() if "your turn" in each.text)
    if office.platform == "slack":
        assert (
            sum(bool(each.thread and not each.to) for each in office.slack.messages.values()) == 2
        )
    assert (
        "The Queen forgives" in (end := await office.more("ann", office.saying("🏁")))
        and "the feast" in end
    )


async def test_a_player_is_pinged_only_after_half_their_time_but_sees_their_turn_at_once(office):
    await sit_down(office, "party 1m", "ann", "bo")
    for name in ("ann", "bo"):
        await office.press(name, "Look at A and B", on=board_of(office, 1))
    first, second = ["ann", "bo"][:: 1 - 2 * office.game().on_turn]
    await office.press(first, "Draw")
    await office.press(first, "Replace D")
    await office.wait(25)
    assert not office.all_saying("your turn") and "Your turn" in panel_of(office, second).text
    assert re.search(rf"{first} replaced their D", panel_of(office, second).text)
    await office.wait(6)
    assert office.saying("your turn").pings == {second}


async def test_alone_the_house_waits_for_a_match_that_helps(office):
    await office.restart(deck=deck_of("Macaron"))
    await sit_down(office, "party house 2", "ann")
    await office.press("ann", "Look at A and B")
    while "You may match" not in office.reply.text:
        label = next(each for each in ("Draw", "Replace C") if each in office.reply.controls)
        await office.press("ann", label, on=office.reply)
    turn, panel = office.game().turn, office.reply
    await office.wait(60)
    assert office.game().turn == turn
    await office.press("ann", "Carry on", on=panel)
    assert office.game().turn > turn or "Your turn" in office.reply.text


async def test_play_does_not_stop_for_a_look_at_cards_that_are_all_known(office):
    await office.restart(deck=deck_of("Chocolate", 190))
    await sit_down(office, "party house 1", "bo")
    await office.press("bo", "Look at A and B")
    for letter in "CD":
        await talk(office, f"bo: [Draw] -> you peek\nbo: [Discard]\nbo: [Look at my {letter}]")
    await talk(office, "bo: [Draw] -> not you peek\nbo: [Discard] -> Your turn: draw")


async def test_play_does_not_stop_for_a_match_that_cannot_help(office):
    await office.restart(deck=deck_of("Fine Chocolate"))
    await sit_down(office, "party house 2", "ann")
    await office.press("ann", "Look at A and B")
    for _ in range(2):
        await office.press("ann", "Draw", on=office.reply)
        said = await office.press("ann", "Replace C", on=office.reply)
        assert "Your turn: draw" in said and "Matching your A loses" in said


@pytest.mark.parametrize(
    ("game", "label", "taught"),
    [
        ("party", "Learn by playing", "fey|each Dandelion|effect|may match|lose a turn|ann 19:"),
        ("race", "Learn the race", "no turns|claims|Pooper|Salvage|the bonus|ann 109: Oolong 45"),
    ],
)
async def test_a_lesson_teaches_its_game_in_a_few_presses_and_keeps_nothing(
    office, game, label, taught
):
    await office.say("bo", game)
    before, said = office.dump(), [await office.press("ann", label)]
    while "Open a table" not in office.reply.controls:
        (label,) = office.reply.controls
        said.append(await office.press("ann", label, on=office.reply))
        await office.wait(0.2)
    assert len(said) <= 10 and office.dump() == before
    assert re.search(taught.replace("|", ".*"), " ".join(said), re.DOTALL)
    assert "Your table is open" in await office.press("ann", "Open a table", on=office.reply)
    assert said[0] == await office.say("ann", f"{game} learn")


async def test_rivals_are_invited_and_a_host_can_remove_one(office):
    await office.say("bo", "race @cy @di")
    assert office.saying("invites you").pings == {"cy", "di"}
    for name in ("cy", "di"):
        await office.press(name, "Join")
    assert "Only the host" in await office.force("di", "option:1:rounds=2")
    await office.more("bo", office.saying("The lobby closes"))
    await office.press("bo", "Options", "Remove di")
    await office.press("bo", "Start")
    assert office.export()["games"][0]["players"] == ["bo", "cy"] and not office.all_saying(
        "invites"
    )


async def test_wins_are_set_against_the_tables_size_with_the_house_apart(office):
    await sit_down(office, "party", "ann", "bo")
    await play_promptly(office, ["ann", "bo"], Random(2))
    await play_daily(office, "cy")
    await office.say("cy", "stats party")
    board = office.saying("Among people").text
    assert (
        re.search(r"1\. \w+: won 1 of 1 \(0\.5\)", board)
        and "house" not in board
        and "cy" not in board
    )
    assert "no finished game" in await office.say("cy", "stats race")


async def test_play_again_invites_the_last_table_and_within_a_minute_pings_nobody_twice(office):
    await sit_down(office, "party house 1", "bo", "cy", "di", "ed")
    await talk(office, "ann: end\ned: me away today\ncy: [Play again] -> Invited: bo, di")
    assert office.saying("cy invites you").pings == {"bo", "di"}
    await office.press("bo", "Join", on=office.saying("cy invites you"))
    await talk(office, "cy: end\ncy: {again:2} -> Invited: bo")
    assert not office.saying("cy invites you").pings
