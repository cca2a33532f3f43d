"""Public holidays, and the office's own."""

import re
from datetime import date, timedelta
from functools import lru_cache, partial
from typing import NamedTuple

from babel.core import get_global

from bot.language.catalogues import ENGLISH
from bot.reading.dates import few_enough, read_stretches
from bot.reading.holidays import read_region
from bot.reading.words import is_no, quoted
from bot.reading.zones import country_of
from games.refusal import BadInput
from games.tea_game.week import IsOff, still_ahead
from storage.clubs import Club

# The library's lists of days that an office might keep, besides the public ones.
_OFFERED = ("bank", "government", "optional", "de_facto")
# In these countries offices close on one of those lists too.
_ALSO_CLOSED = {"CA": "government", "BR": "optional", "SE": "de_facto"}


class Holiday(NamedTuple):
    day: date
    name: str
    offices_close: bool


def of(club: Club) -> IsOff:
    return partial(_is_off, club)


def _is_off(club: Club, day: date) -> bool:
    holiday = public_holidays(club.holidays, day.year).get(day) if club.holidays else None
    return bool(holiday and keeps(club, holiday)) or any(each.has(day) for each in club.closed)


def keeps(club: Club, holiday: Holiday) -> bool:
    return club.observed.get(holiday.name, holiday.offices_close)


def coming(club: Club, today: date) -> list[Holiday]:
    """Lists a year of the region's holidays that fall on working days, kept or not."""
    years = (today.year, today.year + 1) if club.holidays else ()
    every = (each for year in years for each in public_holidays(club.holidays or "", year).values())
    return sorted(
        each
        for each in every
        if 0 <= (each.day - today).days < 365 and each.day.weekday() in club.hours.days
    )


def next_opening(club: Club, instant: float) -> float:
    """Returns `instant` if it is in the club's working hours, or else when they next begin."""
    return club.hours.earliest(instant, club.tz, of(club))


def working_days_on(club: Club, instant: float, days: int) -> float:
    return club.hours.after(instant, days, club.tz, of(club))


def next_one(club: Club, today: date) -> date | None:
    year = (today + timedelta(days=ahead) for ahead in range(366))
    return next(
        (day for day in year if day.weekday() in club.hours.days and _is_off(club, day)), None
    )


def change(club: Club, text: str, today: date) -> None:
    """Sets a club's holidays. A region takes the last one's place, and dates are added."""
    if (afresh := re.sub("(?i)^only ", "", text)) != text:
        club.holidays, club.closed, text = None, (), afresh
    # In capitals it is Norway's code, as the bot writes it.
    if is_no(text) and text != "NO":
        club.holidays, club.closed, club.observed = None, (), {}
        return
    typed = text
    first, *rest = re.split(
        r"(?i) ?[,;+] ?| and | plus ", text := re.sub("(?i)^add ", "", text), maxsplit=1
    )
    for place, dates in ((text, ""), (first, "".join(rest))):
        if region := read_region(place, {country_of(club.zone), home_of(club.language)}):
            club.holidays, text = region, dates
            break
    try:
        added = read_stretches(text, today, closures=True) if text else []
    except BadInput as refusal:
        raise refusal if re.search(r"\d", text) else _no_such_region(typed) from None
    club.closed = few_enough(still_ahead([*club.closed, *added], today))


def home_of(language: str) -> str:
    """Guesses a language's country. English is at home in too many."""
    return "" if language == ENGLISH else str(get_global("likely_subtags")[language[:2]][-2:])


def _no_such_region(typed: str) -> BadInput:
    return BadInput(
        "I don't know the holidays of {typed}. Name a country or a region, like Germany or GB-ENG, "
        "or dates of your own.",
        typed=quoted(typed),
    )


@lru_cache(256)
def public_holidays(region: str, year: int) -> dict[date, Holiday]:
    country, _gap, part = region.partition("-")
    import holidays

    try:
        known = holidays.country_holidays(country).supported_categories
        closing = ("public", _ALSO_CLOSED.get(country))
        lists = {
            kind: holidays.country_holidays(
                country, part or None, year, language="en_US", categories=kind
            )
            for kind in (*_OFFERED, *closing)
            if kind in known
        }
    except NotImplementedError:
        # A later version of the library has dropped it.
        return {}
    # Where a day is on two lists, the one on which offices close has the last word.
    return {
        day: Holiday(day, re.sub(r" \((?:observed|estimated).*?\)", "", name), kind in closing)
        for kind in sorted(lists, key=closing.__contains__)
        for day, name in lists[kind].items()
    }
