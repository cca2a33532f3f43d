"""One glance and one next step: how much a message says, and which controls it has."""

import re
from itertools import cycle

import pytest

from tests.scenarios.test_quiet_channel import DRINKS, words_in

ROUND = {"ann": "KC", "bo": "3H", "cy": "QH", "di": "8S", "ed": "JOKER"}


async def test_with_five_players_a_round_is_30_words_and_its_result_35(gallery):
    for name, drink in DRINKS.items():
        await gallery.say(name, f"drink {drink}")
    for turn in range(4):
        await gallery.deal(**ROUND if turn == 0 else dict.fromkeys(ROUND))
        assert words_in((live := gallery.showing("Pick a card")).text) <= 30, live.text
        await gallery.wait(130)
        for step in ("sign", "wait") if turn % 2 == 0 else ("wait",):
            result = gallery.result_of(turn + 1)
            assert words_in(result.text) <= 35 and result.picture, result.text
            assert not re.search("[♣♦♥♠]", result.text.partition("\n")[2])
            loser = gallery.club["rounds"][-1]["loser"]
            await (gallery.say(loser, "sign") if step == "sign" else gallery.wait(90))


async def test_a_result_of_54_players_is_one_screen_and_its_maker_has_every_order(gallery):
    people = [f"p{n}" for n in range(54)]
    for name, drink in zip(people, cycle(range(20))):
        await gallery.say(name, f"draw blend{chr(97 + drink)}")
    await gallery.wait(130)
    result = gallery.saying("makes the tea")
    assert len(result.text.splitlines()) <= 9 and words_in(result.text) <= 60
    assert sum(map(int, re.findall(r"(\d+) (?:×|more cups)", result.text))) == 54
    more = await gallery.more(gallery.club["rounds"][0]["loser"], result)
    assert sum(map(int, re.findall(r"(\d+) ×", more))) == 54


async def test_cards_come_back_as_text_where_a_font_lacks_a_name(gallery):
    await gallery.play(**{"ann": "2C", "\U00030000\U00030001": "9C"})
    await gallery.wait(10)
    result = gallery.saying("makes the tea")
    assert result.picture and "\U00030000\U00030001 9♣" in result.text


async def test_a_results_buttons_follow_the_tea_to_the_desk(office):
    async def buttons_after(deed):
        await deed
        return list(office.result_of(1).controls)

    await office.play(**ROUND)
    assert await buttons_after(office.wait(180)) == ["Sign the whiteboard", "More"]
    assert await buttons_after(office.say("bo", "sign")) == ["Tea's ready", "More"]
    await office.wait(420)
    await office.press("ann", "Nudge")
    assert await buttons_after(office.press("bo", "Tea's ready")) == ["More"]
    assert office.all_saying("polite cough") == []


async def test_buttons_that_nobody_pressed_go_when_they_no_longer_apply(office):
    await office.play(ann="2C", bo="9C")
    await office.wait(90)
    await office.play(ann="9C", bo="2C")
    assert "Sign the whiteboard" not in office.result_of(1).controls
    await office.say("bo", "sign")
    await office.play(bo=None, cy="JOKER")
    assert "Volunteer" in office.result_of(3).controls
    await office.say("ann", "draw")
    await office.wait(4 * 3600)
    assert [list(office.result_of(n).controls) for n in (1, 2, 3)] == [["More"]] * 3


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("bo", ["Sign the whiteboard", "Tea's ready"]),
        ("cy", ["I'll make it", "Bought them"]),
        ("ann", ["I'll make it"]),
        ("fay", ["Add my cup"]),
    ],
)
async def test_more_has_the_cards_and_what_its_reader_can_do(office, name, own):
    assert "cy Q♥" in await office.more(name, await office.play(**ROUND))
    assert list(office.reply.controls) == [*own, "Details", "Is it fair?"]


async def test_more_on_an_open_round_is_the_readers_own_too(office):
    await office.say("ann", "draw")
    live = office.shared()[0]
    assert "not in this round" in await office.more("bo", live)
    await office.press("bo", "Pick a card", on=office.reply)
    await office.more("bo", live)
    assert {"Leave", "Volunteer", "Reveal", "Is it fair?"} < set(office.reply.controls)


def makers_list(office):
    return next((each for each in office.messages() if "The order: 5 cups" in each.text), None)


@pytest.mark.parametrize("on_their_list", [True, False])
async def test_a_maker_who_signs_keeps_their_list_until_the_round_is_annulled(
    office, on_their_list
):
    result = await office.play(**ROUND)
    if office.platform == "slack":
        # Only a panel that has been pressed can be replaced.
        await office.press("bo", "More", on=makers_list(office))
    own = next(each for each in reversed(office.messages()) if each.to == "bo")
    await office.press("bo", "Sign the whiteboard", on=own if on_their_list else result)
    assert next(iter(makers_list(office).controls)) == "Tea's ready"
    await office.say("ann", "annul")
    assert makers_list(office) is None


async def test_nobody_is_sent_to_ask_an_erased_player(office):
    await office.play(ann="2C", bo="9C", cy="KC")
    await office.say("bo", "me erase")
    await office.press("bo", "Erase my data")
    await office.press("ann", "Tea's ready")
    assert "2 × no order given, so ask: ann, cy" in office.result_of(1).text
    assert office.saying("Tea's ready").text.endswith(": cy")


async def test_a_vote_gives_counts_and_its_names_are_under_more(office):
    await office.play(**dict.fromkeys(["ann", *(f"p{n}" for n in range(24))]))
    await office.say("p0", "propose rule Mugs are washed")
    await office.press("p1", "Yes")
    vote = office.showing("Yes")
    assert "2 yes, 0 no" in vote.text and re.findall(r"p\d+", vote.text) == ["p0"]
    for name, controls in {"p0": ["Withdraw"], "p1": [], "p2": ["Yes", "No"]}.items():
        assert len(set(re.findall(r"p\d+", await office.more(name, vote)))) == 24
        assert list(office.reply.controls) == controls
    await office.press("ann", "Withdraw", on=vote)
    assert list(office.saying("Withdrawn").controls) == ["More"]


async def test_a_leaderboard_is_its_picture_and_shows_each_reader_their_place(gallery):
    await gallery.play(ann="2C", **{f"p{n:02}": f"{n % 8 + 3}{'DS'[n // 8]}" for n in range(13)})
    assert "number 2 of 14" in await gallery.say("p12", "stats")
    await gallery.wait(10)
    board = gallery.saying("Who made")
    assert "p11" not in board.picture[1]
    assert board.text == "📊 Who made the tea: all time"
    assert "#1 ann: made 14 cups" in board.picture[1] and "#2 p12" in board.picture[1]
    assert "Number 2 of 14" in await gallery.press("p10", "My place", on=board)
    assert "No place" in await gallery.press("fay", "My place", on=board)
    assert "#2 p11" in await gallery.force("p11", "stats:tea-all")
    await gallery.press("ann", "Tea's ready")
    await gallery.press("p00", "Thanks")
    assert "#2 p11" in await gallery.say("p11", "stats")
    assert len(gallery.all_saying("Who made")) == 1
