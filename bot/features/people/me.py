"""`/tea me`: where a player stands, and their own settings."""

import re
from collections.abc import Mapping
from functools import partial

from bot.chat.message import Control, Message
from bot.features.chores import pages
from bot.features.fund.leftovers import balances_of
from bot.features.people import away, views
from bot.features.people.actions import MY_PAGE, OFFICE_DAYS, SET_MINE
from bot.framework import fields, options
from bot.framework.context import Context, RichRefusal
from bot.framework.events import DOORS
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, form, page_of, press
from bot.language import _
from bot.reading.calendar import read_days
from bot.reading.dates import few_enough, read_stretches
from bot.reading.languages import read_language
from bot.reading.words import fold, is_no, tagged, yes_or_no
from games.refusal import BadInput
from games.tea_game.week import still_ahead
from storage import exemptions, people, rounds
from storage.clubs import Club

_SETTING = options.choice(
    "setting",
    _("The setting is h, ping, days, wfh, away, language or erase."),
    ("h", "ping", "days", "wfh", "away", "language", "erase"),
    {
        **dict.fromkeys(
            ("silent h", "silent-h", "silent_h", "silenth", "silent “h", 'silent "h'), "h"
        ),
        **dict.fromkeys(("pings", "notify"), "ping"),
        **dict.fromkeys(("office days", "office"), "days"),
        **dict.fromkeys(("home", "at home", "remote"), "wfh"),
        **dict.fromkeys(("delete", "forget"), "erase"),
    },
)


def _instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    setting, value = typed.get("setting", ""), typed.get("value", "")
    meant = _SETTING.read(setting) if _SETTING.claims(setting) else None
    if meant == "away":
        return away.form_instead(ctx, club, ctx.user, value)
    if meant == "days":
        return OFFICE_DAYS.form()
    return MY_PAGE.button(_("Me"))


@command(
    "me",
    _("Your own settings: the silent “h”, pings, office days, time away, erasing your data."),
    _SETTING,
    options.words(
        "value",
        _("The value is on or off, days like mon-thu, or time away like: until 3 June."),
        preview=away.preview,
    ),
    shorthands={"away": "away", "wfh": "wfh", "me back": "away back", "erase": "erase"},
    instead=_instead,
)
@page_of(MY_PAGE)
@Gate(None, Role.EVEN_THE_BARRED)
def me(
    ctx: Context, club: Club, *, setting: str | None = None, value: str | None = None
) -> Message:
    if value and tagged(value, "@"):
        why = views.ERASES_ONLY_YOU if setting == "erase" else views.SETS_ONLY_YOURS
        raise BadInput(why)
    if setting == "erase":
        return views.erase_mine(ctx.user, balances_of(ctx, ctx.user))
    if setting == "away" and value:
        return away.change(ctx, club, ctx.user, value)
    if setting == "wfh":
        return _work_from_home(ctx, club, value or "today")
    if setting:
        _change(ctx, club, setting, value)
    elif value:
        # Says which settings there are.
        _SETTING.read(value.split()[0])
    return _panel(ctx, club)


@press(SET_MINE)
@Gate(None, Role.EVEN_THE_BARRED)
def toggle(ctx: Context, club: Club, setting: str, value: str) -> Message:
    return me(ctx, club, setting=setting, value=value)


@DOORS.listen
def door(ctx: Context, club: Club) -> list[Control]:
    return [MY_PAGE.button(_("Me"))]


def _office_days(ctx: Context, club: Club) -> list[Field]:
    days = ctx.get_person(ctx.user).office_days
    hint = _("Tea pings and office chores come only on these days. Tick none if you are never in.")
    return [
        fields.weekdays(
            "days", _("Office days"), club.hours.days if days is None else days, hint=hint
        )
    ]


@form(OFFICE_DAYS, _office_days)
@Gate(None, Role.EVEN_THE_BARRED)
def set_office_days(ctx: Context, club: Club, *, days: tuple[int, ...] | None = ()) -> Message:
    (person := ctx.get_person(ctx.user)).office_days = days
    people.PEOPLE.save(ctx.db, person)
    return _panel(ctx, club)


def _work_from_home(ctx: Context, club: Club, text: str) -> Message:
    person, today = ctx.get_person(ctx.user), ctx.day_in(club)
    if re.search(r"\b(?:every|each|always|(?:mon|tues|wednes|thurs|fri)days)\b", fold(text)):
        raise RichRefusal(views.every_week())
    read = partial(read_stretches, today=today)
    days = [] if is_no(text) else [*person.at_home, *ctx.read(club, read, text)]
    person.at_home = few_enough(still_ahead(days, today))
    people.PEOPLE.save(ctx.db, person)
    return pages.with_what_they_have(ctx, club, views.at_home(person))


def _change(ctx: Context, club: Club, setting: str, value: str | None) -> None:
    person, player = ctx.get_person(ctx.user), people.player(ctx.db, club.id, ctx.user)
    if setting == "h":
        person.silent_h = yes_or_no(value or "on")
    elif setting == "ping":
        player.pinged = yes_or_no(value or "on")
    elif setting == "days" and fold(value or "") in ("never", "remote"):
        set_office_days(ctx, club)
    elif setting == "days" and value:
        set_office_days(
            ctx, club, days=None if is_no(value) else ctx.read(club, read_days, value) or None
        )
    elif setting == "language" and value:
        person.language = None if is_no(value) or value == "club" else read_language(value)
    else:
        raise BadInput(views.SAY_WHICH)
    people.PEOPLE.save(ctx.db, person)
    people.PLAYERS.save(ctx.db, player, club.id)


def _panel(ctx: Context, club: Club) -> Message:
    db, user, today = ctx.db, ctx.user, ctx.day_in(club)
    about = views.Me(
        ctx.get_person(user),
        people.player(db, club.id, user),
        exemptions.whiteboard(db, club, rounds.open_in(db, club.id)).claim(user),
        exemptions.joker_day(db, club.id, today.isoformat()).protects(user),
    )
    return views.panel(club, about, today)
