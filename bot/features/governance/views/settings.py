"""The settings, and a change to them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from babel.numbers import get_currency_name

from bot.chat.message import Button, ChannelName, Message, Text, say
from bot.features.fund.views.book import money
from bot.features.governance.actions import (
    HOLIDAYS_PAGE,
    SET_HOURS,
    SET_LANGUAGE,
    SET_MONEY,
    SET_POLICY,
    SET_UP,
    SETTINGS_PAGE,
    UNDO_SETTING,
)
from bot.framework import retyping
from bot.framework.actions import FormAction
from bot.framework.events import CLUB_PAGE
from bot.framework.pages import way_back
from bot.language import _, formats
from bot.language.catalogues import name_of
from bot.language.formats import country, duration, formatted, listed
from bot.language.wording import who
from bot.reading.calendar import spell_schedule
from bot.reading.dates import spell_stretch
from bot.reading.holidays import spell_region
from bot.reading.zones import country_of, spell_zone

if TYPE_CHECKING:
    from storage.clubs import Club, Policy

CHANGED_SINCE = _("The settings have changed since, so there's nothing to undo.")


_FORMS = {
    SET_UP: "zone language currency holidays schedule",
    SET_HOURS: "window hours",
    SET_MONEY: "locale limit",
}


class Changed(NamedTuple):
    name: str
    value: Text
    upshot: Text


def form_for(name: str) -> FormAction[()]:
    return next((form for form, names in _FORMS.items() if name in names.split()), SET_POLICY)


def settings(rows: Iterable[tuple[str, Text, str]], off: Iterable[str] = ()) -> Message:
    return say(
        _("*Settings*"),
        *(
            _("`{name}`: {value} ({about})", name=name, value=value, about=about)
            for name, value, about in rows
        ),
        _("Switched off: {parts}.", parts=listed(off)) if off else None,
        rows=[
            [*(each.form() for each in (*_FORMS, SET_POLICY)), _days_off(), way_back(CLUB_PAGE())]
        ],
        page=SETTINGS_PAGE(),
    )


def setting(name: str, value: Text, about: str) -> Message:
    return say(
        _("`{name}` is {value} ({about}).", name=name, value=value, about=about),
        rows=[
            [
                form_for(name).form(),
                _days_off() if name == "holidays" else None,
                way_back(SETTINGS_PAGE()),
            ]
        ],
        page=SETTINGS_PAGE(),
    )


def settings_changed(by: str, changed: Iterable[Changed]) -> Message:
    return say(
        *chain.from_iterable(
            (
                _("⚙️ {person} set `{name}` to {value}.", person=who(by), name=name, value=value),
                upshot,
            )
            for name, value, upshot in changed
        )
    )


def understood(
    club: Club, changed: Sequence[Changed], undo: int | None = None, currency: str | None = None
) -> Message:
    """`currency` is one to offer."""
    if not changed:
        return say(_("Nothing has changed."), replaces=True)
    lines = chain.from_iterable(
        (_("`{name}` is now {value}.", name=name, value=value), upshot)
        for name, value, upshot in changed
    )
    offer, check = None, _days_off() if any(each.name == "holidays" for each in changed) else None
    if currency:
        named = formatted(
            lambda language: f"{get_currency_name(currency, locale=language)} ({currency})"
        )
        offer = retyping.button(
            _("Switch to {currency}", currency=named), f"settings currency {currency}", primary=True
        )
    return say(
        *lines,
        _("The kitty is kept in {currency}.", currency=club.currency) if offer else None,
        rows=[[offer, check, None if undo is None else UNDO_SETTING.button(_("Undo"), undo)]],
        replaces=True,
    )


def _days_off() -> Button:
    return HOLIDAYS_PAGE.button(_("Check the days off"))


def time_there(club: Club, now: float) -> Text:
    time = datetime.fromtimestamp(now, club.tz).strftime("%H:%M")
    if code := country_of(club.zone):
        return _("It is {time} there now ({place}).", time=time, place=country(code))
    return _("It is {time} there now.", time=time)


def money_looks(club: Club) -> Text:
    return _("Amounts look like {amount}.", amount=money(club, 123450))


def days_off(club: Club) -> Text:
    region = (spell_region(club.holidays), f" ({club.holidays})") if club.holidays else None
    return listed(filter(None, [region, *map(spell_stretch, club.closed)])) or "off"


def next_day_off(day: date | None) -> Text:
    return _("The next day off is {day}.", day=formats.day(day)) if day else None


def schedule(club: Club) -> Text:
    if club.schedule is None:
        return "off"
    if club.schedule_channel is None:
        return spell_schedule(club.schedule)
    where: Text = ChannelName(club.schedule_channel)
    return _(
        "{schedule} ({zone}) in {channel}",
        schedule=spell_schedule(club.schedule),
        zone=spell_zone(club.zone),
        channel=_("a thread of {channel}", channel=where) if club.schedule_thread else where,
    )


def channels(policy: Policy) -> Text:
    return listed(map(ChannelName, policy.channels)) if policy.channels else "all"


def cooldown(policy: Policy) -> Text:
    return duration(policy.cooldown) if policy.cooldown else "off"


def language_offer(language: str) -> Message:
    return say(
        _("Shall this club play in {language}?", language=name_of(language)),
        rows=[[SET_LANGUAGE.button(name_of(language), language, primary=True)]],
    )
