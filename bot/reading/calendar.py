"""Days of the week, times of day, working hours and schedules. Every word is used or named."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.language import _, formats
from bot.reading.words import Meaning, Unclear, quoted, unmarked
from games.refusal import BadInput
from games.tea_game.week import WEEKDAYS, Hours, Schedule

MOST_SCHEDULED = 12

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_EVERY_DAY, _NOON = tuple(range(7)), 720
_GROUPS = {
    **dict.fromkeys(("weekday", "workday"), WEEKDAYS),
    **dict.fromkeys(("daily", "day", "everyday"), _EVERY_DAY),
    "weekend": (5, 6),
}
_FILLERS = {"and", "at", "on", "every", "each", "from", "between", "&", "+"}
_TO = r" ?(?:[-–—]| (?:to|through|thru|till|until) ) ?"
_TIME = re.compile(
    r"(?<![\w:])(\d{1,2})(?:[:.h]?(\d\d)(?::(\d\d))?)?(?!\d)"
    r"(?: ?([ap])\.?m\b\.?| ?(h|hrs|o['’]?clock)\b)?"
)
_DATE = re.compile(
    r"\d{4}-\d\d?-\d\d?|(?<![\d:.])\d\d?(?:/\d\d?(?![:.\d])|\.\d\d?\.\d+|st|nd|rd|th)"
)
_INTERVAL = re.compile(
    r"\b(?:\d+|other|second) ?(?:day|week|month|hour|min)\w*|fortnight|monthly|hourly"
    r"|\b(?:other|first|second|third|fourth|last) (?:mon|tue|wed|thu|fri|sat|sun)\w*"
)


class NotWeekly(BadInput):
    """A schedule that names a date or an interval."""


class _Time(NamedTuple):
    minute: int
    # "a" or "p" if it was typed.
    half: str | None
    typed: re.Match[str]

    @property
    def could_be_pm(self) -> bool:
        return not self.half and self.minute < _NOON and not self.typed[1].startswith("0")

    @property
    def is_early(self) -> bool:
        return self.could_be_pm and self.minute < 7 * 60


def place_among(word: str, names: Sequence[str]) -> int | None:
    """Which name it is, or is short for."""
    for stem in (word.rstrip("."), word.removesuffix("s")):
        for place, name in enumerate(names):
            if len(stem) >= 3 and name.startswith(stem):
                return place
    return None


def read_days(text: str) -> tuple[int, ...]:
    text = re.sub(r"\b(?:work(?:ing)?|week|business) day", "weekday", unmarked(text))
    wanted, *unwanted = re.split(r"\b(?:except(?: for)?|but not|but|not|excluding)\b", text)
    days = _days_in(wanted)
    if unwanted and not (days := (days or set(WEEKDAYS)) - _days_in(" ".join(unwanted))):
        raise BadInput("That leaves no day at all.")
    return tuple(sorted(days))


def _days_in(text: str) -> set[int]:
    days: set[int] = set()
    for word in re.split(r"[\s,;/]+", re.sub(_TO, "-", text)):
        if not word.strip("-.") or word in _FILLERS:
            continue
        if group := _GROUPS.get(word.removesuffix("s")):
            days.update(group)
            continue
        named = [_weekday(part) for part in word.split("-")]
        if len(named) == 2:
            first, last = named
            named = [(first + ahead) % 7 for ahead in range((last - first) % 7 + 1)]
        days.update(named)
    return days


def _weekday(word: str) -> int:
    if (day := place_among(word, DAYS)) is None:
        raise BadInput(
            "{typed} isn't a day. Try weekdays, daily, mon-thu or tue fri.",
            typed=quoted(word or "-"),
        )
    return day


def _tidy(text: str) -> str:
    return re.sub(r"\b(?:noon|midday)\b", "12:00", unmarked(text)).replace("midnight", "00:00")


def _days_and_times(text: str, latest: int = 1439) -> tuple[tuple[int, ...], list[_Time]]:
    times = []
    for found in _TIME.finditer(text):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[4]
        at = (hour % 12 + 12 * (half == "p") if half else hour) * 60 + minute
        if minute > 59 or int(found[3] or 0) or (half and hour > 12) or at > latest:
            raise BadInput(
                "{typed} isn't a time of day. Write it like 10:30 or 3pm.", typed=quoted(found[0])
            )
        times.append(_Time(at, half, found))
    rest = re.sub(rf"(?:{_TO})?\0(?:{_TO})?", " ", _TIME.sub("\0", text).replace("\0", " \0 "))
    # Each time leaves a gap, and the next pattern is quadratic in a gap's length.
    rest = re.sub(" {4,}", "   ", rest)
    rest = re.sub(r"(?<![a-z.]) +(?:[-–—]|to|till|until) +(?![a-z])", " ", f" {rest} ")
    return read_days(rest), times


def read_time(text: str) -> int:
    if not _TIME.fullmatch(text := _tidy(text)):
        raise BadInput(
            "{typed} isn't a time of day. Write it like 10:30 or 3pm.", typed=quoted(text)
        )
    return read_schedule(text).times[0]


def read_schedule(text: str, usual: tuple[int, ...] = WEEKDAYS) -> Schedule:
    text = _tidy(text)
    month = next((word for word in text.split() if place_among(word, MONTHS) is not None), None)
    if part := next(
        (each[0] for each in (_DATE.search(text), _INTERVAL.search(text)) if each), month
    ):
        raise NotWeekly(
            "I can't schedule {typed}. A schedule repeats every week, like: weekdays 10:30.",
            typed=quoted(part),
        )
    days, times = _days_and_times(text)
    if not 1 <= len(times) <= MOST_SCHEDULED:
        raise BadInput(
            "A schedule has 1 to {n} times a day, like: weekdays 10:30 and 15:00.",
            n=MOST_SCHEDULED,
        )
    gaps = [text[a.typed.end() : b.typed.start()] for a, b in pairwise(times)]
    if any(re.search("mon|tue|wed|thu|fri|sat|sun|day|week", gap) for gap in gaps):
        raise BadInput("A schedule has the same times on each of its days: days first, then times.")
    readings = [
        Schedule(days or usual, tuple(sorted(set(each)))) for each in _readings(times, gaps)
    ]
    if len(readings) == 1:
        return readings[0]
    raise Unclear(
        _("Is that {meanings}?", meanings=formats.one_of(map(_spell_times, readings))),
        (Meaning(_spell_times(each), as_typed(each.days, each.times)) for each in readings),
    )


def _readings(times: list[_Time], gaps: list[str]) -> list[list[int]]:
    def doubtful(place: int) -> bool:
        time, later = times[place], times[place + 1 :]
        shares_a_pm = any(each.half == "p" and each.minute > time.minute + _NOON for each in later)
        return time.is_early or (time.could_be_pm and shares_a_pm)

    typed = [each.minute for each in times]
    likely = [minute + _NOON * doubtful(place) for place, minute in enumerate(typed)]
    for place, gap in enumerate(gaps, 1):
        if re.fullmatch(_TO, gap):
            return [likely[:place] + likely[place + 1 :], likely]
        # "11 y 20" and "15 Uhr 10" can be one time.
        if re.fullmatch(
            r"\d\d?(?:,| +(?:and +)?)(?:5|10|15|20)",
            times[place - 1].typed[0] + gap + times[place].typed[0],
        ):
            one = likely[place - 1] + int(times[place].typed[0])
            return [[*likely[: place - 1], one, *likely[place + 1 :]], likely]
        for at in (place, place - 1):
            if re.fullmatch(r"\d\d?", times[at].typed[0]) and not re.search("[,;/&+]|and", gap):
                return [likely[:at] + likely[at + 1 :], likely]
    return [typed] if likely == typed else [typed, likely]


def read_hours(text: str, usual: tuple[int, ...] = WEEKDAYS) -> Hours:
    days, times = _days_and_times(_tidy(text), latest=1440)
    if len(times) == 2:
        start, end = times
        opens, closes = start.minute, end.minute or 1440
        if closes <= opens and end.could_be_pm and (opens <= _NOON or end.is_early):
            closes += _NOON
        if start.could_be_pm and end.half == "p" and opens + _NOON < closes:
            opens += _NOON
        # 1-5 could be either half of the day.
        if opens < closes and not (start.is_early and end.could_be_pm and closes < _NOON):
            return Hours(days or usual, opens, closes)
    raise BadInput("Working hours are days, a start and a later end, like: mon-fri 9:00-17:00.")


def as_typed(days: tuple[int, ...], times: Sequence[int]) -> str:
    named = {WEEKDAYS: "weekdays", _EVERY_DAY: "daily"}.get(days)
    clock = ",".join(spell_time(each).replace(":", "") for each in times)
    return f"{named or ' '.join(DAYS[day][:3] for day in days)} {clock}"


def spell_time(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def _spell_times(schedule: Schedule) -> str:
    return formats.all_of(map(spell_time, schedule.times))


def spell_days(days: tuple[int, ...]) -> str:
    named: dict[tuple[int, ...], str] = {WEEKDAYS: _("weekdays"), _EVERY_DAY: _("every day")}
    return named.get(days) or formats.listed(map(formats.weekday, days))


def spell_schedule(schedule: Schedule) -> str:
    return formats.run_on(spell_days(schedule.days), " ", _spell_times(schedule))


def spell_hours(hours: Hours) -> str:
    return formats.run_on(
        spell_days(hours.days), f" {spell_time(hours.opens)}–{spell_time(hours.closes)}"
    )
