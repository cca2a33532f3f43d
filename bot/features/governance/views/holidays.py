"""The coming days off."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from bot.chat.message import MENU_CHOICES, Menu, Message, Text, say
from bot.features.governance.actions import (
    CHOOSE_HOLIDAYS,
    HOLIDAYS_PAGE,
    SET_REGION,
    SET_UP,
    SETTINGS_PAGE,
    UNDO_SETTING,
)
from bot.framework.pages import way_back
from bot.language import _, formats
from bot.language.formats import listed
from bot.language.wording import shorten, who
from bot.reading.dates import spell_stretch
from bot.reading.holidays import regions_of, spell_region
from games.tea_game.week import Stretch

if TYPE_CHECKING:
    from bot.features.days_off import Holiday
    from storage.clubs import Club

NO_REGION = _("This club keeps no public holidays. “Set up the club” asks for its region.")
WHICH_DAYS = _("On which is the office closed?")
EVERY_YEAR = _("Your choice holds every year.")
_MOST_LISTED = 20


def page(
    club: Club, coming: Sequence[Holiday], kept: Sequence[Holiday], own: Sequence[Stretch]
) -> Message:
    region = club.holidays or ""
    days: list[Text] = [("• ", holiday(each)) for each in kept[:_MOST_LISTED]]
    worked = dict.fromkeys(each.name for each in coming if each not in kept)
    regions = sorted((name, code) for code, name in regions_of(region[:2]).items())
    unasked = regions and "-" not in region
    return say(
        _("*Days off in the next year,* weekends aside: {region}", region=spell_region(region))
        if region
        else NO_REGION,
        *days,
        _("And {n} more.", n=len(kept) - len(days)) if kept[len(days) :] else None,
        _("The office's own: {days}", days=listed(map(spell_stretch, own))) if own else None,
        # Translators: public holidays on which this office works.
        _("Working days here: {days}", days=listed(worked, 8)) if worked else None,
        _("Your region may have more. Name it in “Set up the club”, if it isn't in a menu here.")
        if unasked
        else None,
        rows=[
            [
                CHOOSE_HOLIDAYS.form() if coming else None,
                SET_UP.form(),
                way_back(SETTINGS_PAGE()),
                Menu(_("Region"), SET_REGION.begun(), tuple(regions))
                if 0 < len(regions) <= MENU_CHOICES
                else None,
            ]
        ],
        page=HOLIDAYS_PAGE(),
    )


def holiday(day: Holiday) -> str:
    return formats.run_on(formats.day(day.day), ": ", shorten(day.name, 52))


def saved(change: int) -> Message:
    return say(_("Saved."), rows=[[UNDO_SETTING.button(_("Undo"), change)]])


def chosen(by: str, changed: Mapping[str, bool]) -> Message:
    off, on = ([name for name in changed if changed[name] is closed] for closed in (True, False))
    return say(
        _("⚙️ {name} changed the holidays.", name=who(by)),
        _("Days off: {days}", days=listed(off)) if off else None,
        _("Working days here: {days}", days=listed(on)) if on else None,
    )
