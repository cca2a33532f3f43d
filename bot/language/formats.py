"""Lists, dates, durations and numbers, as Babel writes them."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Literal

from babel import dates, lists, numbers, units

from bot.chat.message import Phrase, Text, line
from bot.language import _

_Style = Literal["standard", "or", "unit-short", "unit-narrow"]
_DATES, _LISTS = "en", "en_GB"
_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def listed(parts: Iterable[Text], most: int | None = None) -> Phrase:
    """With commas alone. Past `most`, it says how many more there are."""
    every = list(parts)
    shown = _list(every[:most], "unit-short")
    if most is None or len(every) <= most:
        return shown
    return _("{some} and {n} more", some=shown, n=len(every) - most)


def all_of(parts: Iterable[Text]) -> Phrase:
    return _list(list(parts), "standard")


def one_of(parts: Iterable[Text]) -> Phrase:
    return _list(list(parts), "or")


def run_on(*parts: Text) -> Phrase:
    """Pieces that need no translating between them, as one label."""
    return Phrase(line(parts))


def day(when: date) -> str:
    return dates.format_date(when, "EEE d MMM y", _DATES)


def weekday(number: int) -> str:
    return str(dates.get_day_names("abbreviated", locale=_DATES)[number])


def duration(seconds: int) -> str:
    parts = []
    for unit, size in _UNITS.items():
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(_amount_of(number, unit))
    return " ".join(parts) or _amount_of(0, "second")


def tenths(number: float) -> str:
    return numbers.format_decimal(float(f"{number:.1f}"), "0.0", _DATES)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _amount_of(number: int, unit: str) -> str:
    return units.format_unit(number, f"duration-{unit}", "long", "0", _DATES)


def _list(parts: list[Text], style: _Style) -> Phrase:
    return Phrase(line(zip(_gaps(len(parts), style), parts, strict=False)))


@cache
def _gaps(length: int, style: _Style) -> list[str]:
    """What goes before each item. Babel joins only strings, and ours can be mentions."""
    return lists.format_list(["\0"] * length, style, _LISTS).split("\0")
