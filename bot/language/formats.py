"""Lists, dates, durations and numbers, as Babel writes them."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cache, partial
from typing import Literal

from babel import Locale, dates, lists, numbers, units

from bot.chat.message import Line, Phrase, Text, line
from bot.language import _, spans_in, words_in
from bot.language.catalogues import ENGLISH

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def formatted(write: Callable[[str], str]) -> Phrase:
    """Something that is written afresh for each language."""
    return Phrase((write(ENGLISH),), write)


def listed(parts: Iterable[Text], most: int | None = None) -> Phrase:
    """With commas alone. Past `most`, it says how many more there are."""
    every = list(parts)
    shown = run_on(*[each for part in every[:most] for each in (", ", part)][1:])
    if most is None or len(every) <= most:
        return shown
    return _("{some} and {n} more", some=shown, n=len(every) - most)


def all_of(parts: Iterable[Text]) -> Phrase:
    return _list(list(map(line, parts)), "standard")


def one_of(parts: Iterable[Text]) -> Phrase:
    return _list(list(map(line, parts)), "or")


def run_on(*parts: Text) -> Phrase:
    """Pieces that need no translating between them, as one label."""
    return Phrase(line(parts))


def day(when: date) -> str:
    return _date(when, "EEE d MMM y", "yMMMEd")


def weekday_and_date(when: date) -> str:
    return _date(when, "EEE d MMM", "MMMEd")


def day_in_month(when: date) -> str:
    return _date(when, "d MMM", "MMMd")


def _date(when: date, in_english: str, skeleton: str) -> str:
    def write(language: str) -> str:
        if language == ENGLISH:
            return dates.format_date(when, in_english, language)
        return dates.format_skeleton(skeleton, when, locale=language)

    return formatted(write)


def month(when: date) -> str:
    return formatted(lambda language: dates.format_skeleton("yMMMM", when, locale=language))


def weekday(number: int, width: Literal["abbreviated", "wide"] = "abbreviated") -> str:
    return formatted(lambda language: str(dates.get_day_names(width, locale=language)[number]))


def country(code: str) -> str:
    return formatted(lambda language: str(Locale.parse(language).territories.get(code, code)))


def duration(seconds: int) -> str:
    return formatted(partial(_duration, seconds))


def tenths(number: float) -> str:
    return formatted(
        lambda language: numbers.format_decimal(float(f"{number:.1f}"), "0.0", language)
    )


def capitalised(words: str) -> str:
    return formatted(lambda language: (said := words_in(language, words))[:1].upper() + said[1:])


def _duration(seconds: int, language: str) -> str:
    parts: list[str] = []
    for unit, size in _UNITS.items():
        number, seconds = divmod(seconds, size)
        if number or (unit == "second" and not parts):
            parts.append(units.format_unit(number, f"duration-{unit}", "long", "0", language))
    return " ".join(parts)


def _list(parts: list[Line], style: Literal["standard", "or"]) -> Phrase:
    def write(language: str) -> Line:
        said = (spans_in(language, part) for part in parts)
        return tuple(line(zip(_gaps(len(parts), style, language), said, strict=False)))

    return Phrase(write(ENGLISH), write)


@cache
def _gaps(length: int, style: Literal["standard", "or"], language: str) -> list[str]:
    """What goes before each item. Babel joins only strings, and ours can be mentions."""
    return lists.format_list(
        ["\0"] * length, style, "en_GB" if language == ENGLISH else language
    ).split("\0")
