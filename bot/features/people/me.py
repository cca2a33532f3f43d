"""`/tea me`: where a player stands, and their own settings."""

from msgspec.structs import replace

from bot.chat.message import Message
from bot.features.people import away, views
from bot.features.people.actions import SET_MINE
from bot.framework import options
from bot.framework.context import Context
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, press
from bot.language import _
from bot.reading.calendar import read_days
from bot.reading.languages import read_language
from bot.reading.words import is_no, tagged, yes_or_no
from games.refusal import BadInput
from storage import exemptions, people, rounds
from storage.clubs import Club

_SETTING = options.choice(
    "setting",
    _("The setting is h, ping, days, away, language or erase."),
    ("h", "ping", "days", "away", "language", "erase"),
    {
        **dict.fromkeys(
            ("silent h", "silent-h", "silent_h", "silenth", "silent “h", 'silent "h'), "h"
        ),
        **dict.fromkeys(("pings", "notify"), "ping"),
        **dict.fromkeys(("office days", "office"), "days"),
        **dict.fromkeys(("delete", "forget"), "erase"),
    },
)


def about(ctx: Context, club: Club, user: str) -> views.Me:
    db = ctx.db
    return views.Me(
        ctx.get_person(user),
        people.player(db, club.id, user),
        exemptions.whiteboard(db, club, rounds.open_in(db, club.id)).claim(user),
        exemptions.joker_day(db, club.id, ctx.day_in(club).isoformat()).protects(user),
    )


@command(
    "me",
    _("Your own settings: the silent “h”, pings, office days, time away, erasing your data."),
    _SETTING,
    options.words(
        "value",
        _("The value is on or off, days like mon-thu, or time away like: until 3 June."),
        preview=away.preview,
    ),
    shorthands={"away": "away", "me back": "away off", "erase": "erase"},
)
@Gate(None, Role.EVEN_THE_BARRED)
def me(
    ctx: Context, club: Club, *, setting: str | None = None, value: str | None = None
) -> Message:
    if setting == "erase" and value and tagged(value, "@"):
        raise BadInput(views.ERASES_ONLY_YOU)
    if setting == "erase":
        return views.erase_mine(ctx.user)
    if setting == "away" and value:
        return away.change(ctx, club, ctx.user, value)
    if setting:
        _change(ctx, club, setting, value)
    elif value:
        # Says which settings there are.
        _SETTING.read(value.split()[0])
    return _panel(ctx, club)


@press(SET_MINE)
@Gate(None, Role.EVEN_THE_BARRED)
def toggle(ctx: Context, club: Club, setting: str, value: str) -> Message:
    if setting == "away":
        away.change(ctx, club, ctx.user, value)
    else:
        _change(ctx, club, setting, value)
    return replace(_panel(ctx, club), replaces=True)


def _change(ctx: Context, club: Club, setting: str, value: str | None) -> None:
    person, player = ctx.get_person(ctx.user), people.player(ctx.db, club.id, ctx.user)
    if setting == "h":
        person.silent_h = yes_or_no(value or "on")
    elif setting == "ping":
        player.pinged = yes_or_no(value or "on")
    elif setting == "days" and value:
        person.office_days = None if is_no(value) else ctx.read(club, read_days, value) or None
    elif setting == "language" and value:
        person.language = None if is_no(value) or value == "club" else read_language(value)
    else:
        raise BadInput(views.SAY_WHICH)
    people.PEOPLE.save(ctx.db, person)
    people.PLAYERS.save(ctx.db, player, club.id)


def _panel(ctx: Context, club: Club) -> Message:
    return views.panel(club, about(ctx, club, ctx.user), ctx.day_in(club))
