"""Dates, stretches of days, and the periods that stats are counted over."""

import re
from calendar import monthrange
from collections.abc import Sized
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from bot.language import _, formats
from bot.reading.calendar import DAYS, MONTHS, place_among
from bot.reading.words import Meaning, Unclear, quoted, unmarked
from games.refusal import BadInput
from games.tea_game.week import Stretch

MOST_STRETCHES = 20
Many = TypeVar("Many", bound=Sized)

_DAY = timedelta(days=1)
_FAR, _FURTHEST = timedelta(days=183), timedelta(days=731)
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_LENGTH = re.compile(rf"(\d{{1,3}}|{'|'.join(_COUNTS)}) ?(d|days?|w|weeks?|fortnight|months?)")
_LENGTHS = {"d": 1, "w": 7, "f": 14, "m": 30}
_ISO = r"(2\d{3})[-/.](\d\d?)[-/.](\d\d?)"
_NUMERIC = re.compile(r"(\d\d?)([-/.])(\d\d?)(?:\2(2\d{3}|\d\d)?)?")
_NAMED = re.compile(r"(\d\d?)(?:st|nd|rd|th|\.)? ?([a-z]+)\.?(?: (2\d{3}))?")
_UNTIL = r"(?:until|untill|till|til|back(?: on)?)"
_THROUGH = r"(?:to|through|thru|including)"
_WHICH = _("Which do you mean?")
# A hyphen between digits is part of a date, except in "3-10 June".
_BETWEEN_ENDS = re.compile(
    rf" (?:{_UNTIL}|{_THROUGH}) | ?[–—] ?| - |(?<=[a-z.])-"
    rf"|(?<=\d)-(?=\d\d?\w* (?:{'|'.join(each[:3] for each in MONTHS)}))"
)


class _Either(Unclear):
    """A part of the text, and the dates that it could be."""

    def __init__(self, question: str, part: str, days: list[date]) -> None:
        super().__init__(question, (Meaning(formats.day(day), str(day)) for day in days))
        self.part = part


class Absence(NamedTuple):
    stretches: list[Stretch]
    # A bare date is the day they are back, but might have meant that day alone.
    or_only_on: date | None = None


def spell_stretch(stretch: Stretch) -> str:
    if stretch.first == stretch.last:
        return formats.day(stretch.first)
    # Translators: two dates. Include any opening word, and list it as typed.
    return _("{first} to {last}", first=formats.day(stretch.first), last=formats.day(stretch.last))


def _tidy(text: str) -> str:
    return " ".join(re.sub(r"\b(?:the|of)\b", " ", unmarked(text)).split())


def read_date(text: str, today: date) -> date:
    day = _date_in(text := _tidy(text).removeprefix("on "), today, today)
    _ask_if_far(Stretch(day, day), text, today)
    return day


def read_absence(text: str, today: date) -> Absence:
    text = _tidy(text)
    if place_among(text, DAYS) is not None:
        day = _date_in(text, today + _DAY, today)
        raise Unclear(
            _("Away on {day} only, or until then?", day=formats.day(day)),
            [Meaning(_("That day only"), f"on {day}"), Meaning(_("Until then"), f"until {day}")],
        )
    stretches = read_stretches(text, today)
    first, last = stretches[0]
    if (
        len(stretches) == 1
        and today < first == last
        and re.search(r"\d", text)
        and not (text.startswith("on ") or _BETWEEN_ENDS.search(text))
    ):
        return Absence([Stretch(today, first - _DAY)], first)
    return Absence(stretches)


def read_stretches(text: str, today: date, *, closures: bool = False) -> list[Stretch]:
    """Days and ranges from today on. "Until" a day ends the day before, except for `closures`."""
    text = re.sub(r"(?i)\b(?:until|till)\b", "to", text) if closures else text
    text = re.sub(r"(?<=\d),(?= \d{4}\b(?![-/.]))", "", _tidy(text))
    text = re.sub(r"\b(\w{3,9})\.?,(?= \d| [a-z]+ \d)", _without_its_comma, text)
    parts = few_enough(re.split(r" ?[,;&] ?(?:and )?| and ", text))
    stretches = []
    for place, part in enumerate(parts):
        try:
            stretches.append(stretch := _stretch_in(part, today))
            # An office plans its year's end long before.
            _ask_if_far(stretch, part, today, expected=closures and stretch.first.month == 12)
        except Unclear as unclear:
            raise _among(unclear, parts, place) from None
        check_ahead(stretch, today)
    return stretches


def few_enough(stretches: Many) -> Many:
    if len(stretches) > MOST_STRETCHES:
        raise BadInput("That takes up to {n} days or ranges at a time.", n=MOST_STRETCHES)
    return stretches


def check_ahead(days: Stretch, today: date) -> None:
    if not today <= days.last <= today + _FURTHEST:
        raise BadInput(
            "That can't end on {day}: pick from today to two years on.", day=formats.day(days.last)
        )
    if days.last < days.first:
        raise BadInput("The last day is before the first.")


def _without_its_comma(found: re.Match[str]) -> str:
    return found[0] if place_among(found[1], DAYS) is None else found[1]


def _among(unclear: Unclear, parts: list[str], place: int) -> Unclear:
    """Has each meaning of one part keep the others."""
    part = parts[place]
    about = getattr(unclear, "part", part)
    alone = isinstance(unclear, _Either) and about == part and not part[0].isdigit()
    for at, each in enumerate(unclear.meanings):
        meant = "on " * alone + part.replace(about, each.text, 1)
        unclear.meanings[at] = each._replace(
            text=", ".join([*parts[:place], meant, *parts[place + 1 :]])
        )
    return unclear


def _meaning(days: Stretch) -> Meaning:
    typed = f"{days.first} to {days.last}" if days.first < days.last else f"on {days.first}"
    return Meaning(spell_stretch(days), typed)


def _ask_if_far(days: Stretch, text: str, today: date, *, expected: bool = False) -> None:
    """With no year, a date that has just gone by would land in the next."""
    if (last := days.last) - today > _FAR and not re.search(
        rf"\d{{4}}|[-/.]\d\d?[-/.]\d|{_LENGTH.pattern}$", text
    ):
        begun = Stretch(today, date(last.year - 1, last.month, 1) + (last.day - 1) * _DAY)
        if (has_begun := begun.last >= today) or not expected:
            question = _("That is more than half a year away. Is it right?")
            raise Unclear(question, map(_meaning, [begun] * has_begun + [days]))


def _stretch_in(text: str, today: date) -> Stretch:
    monday = today - today.weekday() * _DAY
    if week := re.fullmatch(r"(?:for |all |rest )*(?:(next|this) )?week", text):
        monday += 7 * _DAY * (week[1] == "next")
        return Stretch(max(monday, today), monday + 6 * _DAY)
    if length := _length_in(text.removeprefix("for ")):
        return Stretch(today, today + length - _DAY)
    if end := re.fullmatch(rf"(?:({_UNTIL})|{_THROUGH}) (?:on )?(.+)", text):
        return Stretch(
            today, _date_in(end[2], today + _DAY * bool(end[1]), today) - _DAY * bool(end[1])
        )
    open_ended, text = text.startswith("from "), re.sub(r"^(?:from|on|between) ", "", text)
    if len(ends := _BETWEEN_ENDS.split(text, maxsplit=1)) == 1:
        day = _date_in(text, today, today)
        if open_ended:
            raise BadInput("That starts on {day}. When does it end?", day=formats.day(day))
        return Stretch(day, day)
    start, finish = ends
    if bare := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th|\.)?", start):
        # It is in the last day's month, or else the one before.
        last = _date_in(finish, today, today)
        within = last if int(bare[1]) <= last.day else last.replace(day=1) - _DAY
        if int(bare[1]) not in range(1, monthrange(within.year, within.month)[1] + 1):
            raise _unreadable(text)
        first = within.replace(day=int(bare[1]))
    else:
        last = _date_in(finish, first := _date_in(start, today, today), today)
    both = [Stretch(first, last - _DAY), Stretch(first, last)]
    if re.search(f" {_UNTIL} ", text):
        raise Unclear(_WHICH, map(_meaning, both))
    return both[1]


def _length_in(text: str) -> timedelta | None:
    if not (found := _LENGTH.fullmatch(text)):
        return None
    return (_COUNTS.get(found[1]) or int(found[1])) * _LENGTHS[found[2][0]] * _DAY


def _date_in(text: str, earliest: date, today: date) -> date:
    """Where no week or year is given, it is the first such day from `earliest` on."""
    monday = today - today.weekday() * _DAY
    fixed = {"today": today, "now": today, "tomorrow": today + _DAY, "next week": monday + 7 * _DAY}
    if text in fixed:
        return fixed[text]
    if length := _length_in(text):
        return today + length
    text_in_order = re.sub(r"^([a-z]+) next$", r"next \1", text)
    which, name, rest = re.fullmatch(
        r"(?s)(?:(next|this) )?([a-z]*)[., ]*(.*)", text_in_order
    ).groups()  # type: ignore[union-attr]
    if (weekday := place_among(name, DAYS)) is None:
        return _calendar_date(text, earliest)
    earliest = max(earliest, today + _DAY) if which == "next" else earliest
    coming = earliest + (weekday - earliest.weekday()) % 7 * _DAY
    if not rest:
        if which == "next" and coming < monday + 7 * _DAY:
            raise _Either(_WHICH, text, [coming, coming + 7 * _DAY])
        return coming
    if (day := _calendar_date(rest, earliest)).weekday() != weekday:
        closest = day + ((weekday - day.weekday() + 3) % 7 - 3) * _DAY
        raise _Either(_WHICH, text, [day, closest])
    return day


def _calendar_date(text: str, earliest: date) -> date:
    with suppress(ValueError):
        if iso := re.fullmatch(_ISO, text):
            return date(*map(int, iso.groups()))
        # With no year, 10-14 could be some days of this month.
        if (parts := _NUMERIC.fullmatch(text)) and (parts[2] != "-" or parts[4]):
            month, day = sorted((int(parts[1]), int(parts[3])))
            # Whoever writes a date with dots puts the day first.
            if parts[2] == "." and int(parts[3]) <= 12:
                month, day = int(parts[3]), int(parts[1])
            elif month != day <= 12:
                both = [
                    _in_a_year(*pair, parts[4], earliest) for pair in ((month, day), (day, month))
                ]
                raise _Either(
                    _("{typed} could be either way round.", typed=quoted(text)), text, both
                )
            return _in_a_year(month, day, parts[4], earliest)
        if ordinal := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)", text):
            day = int(ordinal[1])
            return _in_a_year(
                (earliest.month - (day >= earliest.day)) % 12 + 1, day, None, earliest
            )
        named = _NAMED.fullmatch(
            re.sub(r"^([a-z]+)\.? (\d\d?)(?:st|nd|rd|th)?\b,?", r"\2 \1", text)
        )
        if named and (place := place_among(named[2], MONTHS)) is not None:
            return _in_a_year(place + 1, int(named[1]), named[3], earliest)
    raise _unreadable(text)


def _in_a_year(month: int, day: int, year: str | None, earliest: date) -> date:
    if year:
        return date(int(year) + 2000 * (len(year) == 2), month, day)
    return date(earliest.year + ((month, day) < (earliest.month, earliest.day)), month, day)


def _unreadable(text: str) -> BadInput:
    return BadInput(
        "I can't read {typed} as a date. Try monday, 3 June or 2027-06-03.", typed=quoted(text)
    )


def read_period(text: str, today: date) -> Stretch | None:
    """A calendar day, week, month or year, if that is what the text is."""
    text = _tidy(text)
    if text in ("today", "yesterday"):
        return Stretch(day := today - _DAY * (text == "yesterday"), day)
    if found := re.fullmatch("(this|last) (week|month|year)", text):
        period = _period_of(found[2], today)
        return _period_of(found[2], period.first - _DAY) if found[1] == "last" else period
    if days := re.fullmatch(r"(?:last|past) ([1-9]\d{0,2}) days", text):
        return Stretch(today - (int(days[1]) - 1) * _DAY, today)
    if re.fullmatch("2[0-9]{3}", text):
        return _period_of("year", date(int(text), 1, 1))
    if iso := re.fullmatch("(2[0-9]{3})-(0[1-9]|1[0-2])", text):
        return _period_of("month", date(int(iso[1]), int(iso[2]), 1))
    name, _gap, year = text.partition(" ")
    if (place := place_among(name, MONTHS)) is None or not re.fullmatch("(2[0-9]{3})?", year):
        return None
    return _period_of("month", date(int(year or today.year - (place >= today.month)), place + 1, 1))


def _period_of(kind: str, day: date) -> Stretch:
    if kind == "week":
        return Stretch(monday := day - day.weekday() * _DAY, monday + 6 * _DAY)
    if kind == "year":
        return Stretch(date(day.year, 1, 1), date(day.year, 12, 31))
    return Stretch(first := day.replace(day=1), (first + 31 * _DAY).replace(day=1) - _DAY)
