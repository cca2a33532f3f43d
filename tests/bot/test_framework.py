"""Declaring things, and saying things."""

import pytest

from bot.chat.message import Bold, Code, Mention, line
from bot.features.rounds.actions import CLOSE, JOIN
from bot.framework.actions import Action
from bot.framework.gate import Gate
from bot.framework.registry import command, press, timer
from bot.language import _, formats, ngettext
from bot.language.wording import explain
from games.refusal import IllegalMove
from games.tea_game.fan import Fan


@Gate(None)
def joins(ctx, round_id: int):
    pass


@pytest.mark.parametrize("declare", [command("draw", "Again."), press(JOIN), timer(CLOSE)])
def test_declaring_anything_twice_is_an_error(declare):
    with pytest.raises(ValueError, match="declared twice"):
        declare(joins)


@pytest.mark.parametrize("declare", [command("novel", "New."), press(Action[()]("novel"))])
def test_a_command_or_press_must_state_its_gate(declare):
    with pytest.raises(TypeError, match="has no @Gate"):
        declare(lambda ctx: None)


def test_a_handler_must_take_its_actions_arguments():
    with pytest.raises(TypeError, match="does not take"):
        press(Action[str]("novel"))(joins)


def test_a_sentence_has_markup_and_what_fills_it_has_none():
    said = _("{who} *likes {what}*: `/tea {what}` {what}", who=Mention("bo"), what="*{x}*")
    assert line(said) == (
        Mention("bo"),
        " ",
        Bold("likes *{x}*"),
        ": ",
        Code("/tea *{x}*"),
        " *{x}*",
    )


def test_plurals_lists_and_durations():
    assert [ngettext("{n} cup", "{n} cups", n) for n in (0, 1)] == ["0 cups", "1 cup"]
    assert formats.all_of("abc") == "a, b and c" and formats.listed("abcd", 2) == "a, b and 2 more"
    assert formats.duration(3690) == "1 hour 1 minute 30 seconds"


def test_a_refusal_carries_its_cause_and_facts_and_prints_in_english():
    (fan := Fan(54, [])).join("ann", 7)
    with pytest.raises(IllegalMove) as refused:
        fan.pick(7, None)
    assert refused.value.facts == {"taken": 7, "free": 6} and "{free}" in refused.value.cause
    assert (
        str(refused.value)
        == explain(refused.value)
        == "Card 7 is taken. The nearest free one is 6."
    )
