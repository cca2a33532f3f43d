"""What is offered for an option while it is being typed."""

import pytest

from bot import features  # noqa: F401
from bot.framework.registry import COMMANDS


@pytest.mark.parametrize(
    ("command", "option", "typed", "given", "offered"),
    [
        ("draw", "wait", "", {}, "30s, 1m, 2m, 5m, 10m, 15m"),
        ("draw", "drink", "", {}, "tea, coffee"),
        ("draw", "drink", "C", {}, "coffee"),
        ("chore draw", "wait", "1", {}, "15m, 1h, 1d"),
        ("forfeit", "penalty", "E", {}, "exemption"),
        ("propose pack", "pack", "K", {}, "no-jokers"),
        ("propose switch", "value", "", {"name": "guests"}, "welcome, admitted"),
        ("propose switch", "value", "", {}, ""),
        ("help", "command", "Deale", {}, "dealer"),
        ("stats", "period", "Week", {}, "week, last week"),
        ("stats", "period", "l", {}, "all, last week, last month"),
        ("stats", "period", "t", {}, "month, last week, this month, last month, this year"),
        ("settings", "value", "E", {"name": "language"}, "en, es"),
        ("settings", "value", "londo", {"name": "zone"}, "Europe/London"),
        ("settings", "value", "", {}, ""),
    ],
)
def test_an_option_suggests_what_fits(command, option, typed, given, offered):
    (found,) = (each for each in COMMANDS[command].options if each.name == option)
    assert ", ".join(found.suggest(typed, given)) == offered
