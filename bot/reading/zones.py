"""Time zones, by name, city, country, abbreviation or offset."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from itertools import chain
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from bot.language import _
from bot.reading.words import (
    Meaning,
    Misspelt,
    Unclear,
    did_you_mean,
    fold,
    nearest,
    quoted,
    unaccented,
)

_OFFSET = re.compile(r"(?:utc|gmt)?_?([-+−])_?(\d{1,2})(?:[:.]?(\d\d))?")
_SEASONS = (datetime(2027, 1, 15), datetime(2027, 7, 15))  # noqa: DTZ001
_MOST_OFFERED = 10
# What people mean by these, where tzdata has no entry or one that keeps no summer time.
_USUALLY = {
    "America/New_York": "est edt et eastern eastern_time boston atlanta miami",
    "America/Chicago": "cdt ct central central_time austin dallas houston",
    "America/Denver": "mdt mt mountain mountain_time",
    "America/Los_Angeles": "pst pdt pt pacific pacific_time san_francisco seattle california",
    "America/Chicago Asia/Shanghai": "cst",
    "America/Denver America/Phoenix": "mst",
    "America/Bahia America/El_Salvador": "salvador",
    "America/New_York Asia/Tbilisi": "georgia",
    "Europe/London UTC": "gmt",
    "Europe/London": "bst manchester edinburgh glasgow birmingham bristol cardiff leeds",
    "Europe/Berlin": "cest mez mesz munich munchen hamburg frankfurt cologne koln",
    "Europe/Madrid": "barcelona",
    "Europe/Rome": "milan",
    "Europe/Zurich": "geneva",
    "Asia/Kolkata": "mumbai bombay delhi new_delhi bangalore bengaluru chennai hyderabad pune",
    "Asia/Shanghai": "beijing shenzhen",
    "America/Sao_Paulo": "rio_de_janeiro brasilia",
}
COUNTRY_NICKNAMES = {
    **dict.fromkeys(("uk", "britain", "great_britain"), "GB"),
    **dict.fromkeys(("usa", "america"), "US"),
    "holland": "NL",
    "korea": "KR",
    "uae": "AE",
}


def key_for(name: str) -> str:
    return unaccented(fold(name)).replace(" / ", "/").replace(" ", "_")


@cache
def _zones() -> dict[str, str]:
    names = sorted((files("tzdata") / "zones").read_text("utf-8").split(), reverse=True)
    names.remove("Factory")
    # Where cities share a name, the old country-named aliases give way.
    names.sort(
        key=lambda name: name.startswith(("Africa", "America", "Asia", "Australia", "Europe"))
    )
    cities = {name.rpartition("/")[2].casefold(): name for name in names if "Etc/" not in name}
    return cities | {name.casefold(): name for name in names}


@cache
def _by_country() -> dict[str, list[str]]:
    zones: dict[str, list[str]] = {}
    for row in (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8").splitlines():
        if not row.startswith("#"):
            zones.setdefault(row[:2], []).append(row.split("\t")[2])
    return zones


@cache
def countries() -> dict[str, str]:
    """Their codes, by every name that we know."""
    named = {
        key_for(name): code
        for language in ("pt", "es", "fr", "de", "en")
        for code, name in Locale(language).territories.items()
        if code in _by_country()
    }
    return {code.lower(): code for code in _by_country()} | named | COUNTRY_NICKNAMES


@cache
def _places() -> dict[str, list[str]]:
    places = {key: _by_country()[code] for key, code in countries().items()}
    places |= dict.fromkeys(("england", "scotland", "wales"), _by_country()["GB"])
    for language in ("en", "de", "fr", "es", "pt"):
        for zone, about in Locale(language).time_zones.items():
            if "city" in about and zone.casefold() in _zones():
                places.setdefault(key_for(about["city"]), [zone])
    return places


@cache
def _clocks() -> dict[str, tuple[tuple[timedelta | None, str | None], ...]]:
    """Each zone's offset and abbreviation, in winter and in summer."""
    zones = [ZoneInfo.no_cache(name) for each in _by_country().values() for name in each]
    return {z.key: tuple((z.utcoffset(at), z.tzname(at)) for at in _SEASONS) for z in zones}


def _distinct(zones: Iterable[str]) -> list[str]:
    """The best known of each that keep the same time."""
    well_known = {*get_global("windows_zone_mapping").values(), "Asia/Kolkata", "Europe/Dublin"}
    by_time: dict[object, str] = {}
    for zone in sorted(zones, key=lambda zone: zone not in well_known):
        by_time.setdefault(tuple(each[0] for each in _clocks().get(zone, ())), zone)
    return list(by_time.values())


def _with_offset(sign: str, hours: int, minutes: int) -> list[str]:
    if not minutes:
        # The Etc zones have their signs the other way round.
        return list(filter(None, [_zones().get(f"etc/gmt{'-' if sign == '+' else '+'}{hours}")]))
    offset = timedelta(hours=hours, minutes=minutes) * (1 if sign == "+" else -1)
    return _distinct(zone for zone, clock in _clocks().items() if offset in dict(clock))


def _candidates(key: str) -> list[str]:
    if offset := _OFFSET.fullmatch(key):
        return _with_offset(offset[1], int(offset[2]), int(offset[3] or 0))
    if usual := next((zones for zones, words in _USUALLY.items() if key in words.split()), None):
        return usual.split()
    if key in _zones():
        return [_zones()[key]]
    if key in _places():
        return _distinct(_places()[key])
    return _distinct(
        z
        for z, clock in _clocks().items()
        if key.upper() in dict(clock).values() or key.upper() == clock[0][1]
    )


def read_zone(text: str) -> str:
    zones = _candidates(key := key_for(text))
    # A country's code is as likely to be a region's.
    if len(zones) == 1 and (key in _zones() or key.upper() not in _by_country()):
        return zones[0]
    if zones:
        raise Unclear(
            _(
                "{typed} could be more than one place.",
                typed=quoted(text),
            ),
            (Meaning(zone, zone) for zone in zones[:_MOST_OFFERED]),
        )
    cities = [each for each in _zones() if "/" in each or _zones()[each].casefold() != each]
    within = (_candidates(word) for word in key.split("_")[:9] if len(word) > 4)
    near = nearest(key, cities, 0.8) if len(key) < 40 else None
    guess = next(chain(*within), near and _zones()[near])
    raise Misspelt(
        _(
            "I don't know the time zone {typed}. {guess}Name a city, a country or an offset, like "
            "London, Japan or UTC+2.",
            typed=quoted(text),
            guess=did_you_mean(guess),
        ),
        [Meaning(guess, guess)] if guess else [],
    )


def read_zone_unasked(text: str) -> str:
    """Where nobody can be asked, a name of tzdata's own is taken as tzdata means it."""
    try:
        return read_zone(text)
    except Unclear as unclear:
        if key_for(text) in _zones() or len(unclear.meanings) == 1:
            return _zones().get(key_for(text), unclear.meanings[0].text)
        names = ", ".join(each.text for each in unclear.meanings)
        raise Misspelt(f"{quoted(text)} could be {names}. Name one.", []) from None


def spell_zone(zone: str) -> str:
    if fixed := re.fullmatch(r"Etc/GMT([-+])(\d+)", zone):
        return f"UTC{'+' if fixed[1] == '-' else '-'}{fixed[2]}"
    return zone


def country_of(zone: str) -> str:
    return next((code for code, zones in _by_country().items() if zone in zones), "")


def zones_like(text: str) -> list[str]:
    key = key_for(text)
    alike = sorted({zone for name, zone in _zones().items() if key in name})
    return list(dict.fromkeys([*(_candidates(key) if key else ()), *alike]))
