"""The rules that the bot enforces, and that a club can change."""

from typing import NamedTuple

from bot.language import _


class Switch(NamedTuple):
    field: str
    # What each setting means, the usual one first.
    meanings: dict[str, str]
    also: dict[str, str]


SWITCHES = {
    "red-queens": Switch(
        "red_queens",
        {
            "hearts": _("only the Queen of Hearts buys biscuits"),
            "both": _("both red Queens buy biscuits"),
        },
        {"on": "both", "off": "hearts"},
    ),
    "norway": Switch(
        "norway",
        {
            "17 May": _("Norwegian Independence Day is 17 May"),
            "7 June": _("Norwegian Independence Day is 7 June"),
            "both": _("Norwegian Independence Day is both 17 May and 7 June"),
        },
        {"17 may": "17 May", "may 17": "17 May", "7 june": "7 June", "june 7": "7 June"},
    ),
    "guests": Switch(
        "guests",
        {
            "welcome": _("guests are welcome"),
            "admitted": _("every guest is admitted by a vote first"),
        },
        {"admit": "admitted", "vote": "admitted"},
    ),
    "whiteboard": Switch(
        "whiteboard",
        {"on": _("losers sign the whiteboard"), "off": _("nobody need sign the whiteboard")},
        {},
    ),
    "dealers-draw": Switch(
        "dealers_draw",
        {"off": _("dealers draw no card"), "on": _("dealers draw too, and can lose")},
        {"too": "on"},
    ),
}
