"""Days of the week, times of day, dates, working hours and schedules."""

import re
from contextlib import suppress
from datetime import date, timedelta

from bot.language import _, formats
from bot.reading.words import fold, quoted
from games.refusal import Ambiguous, BadInput
from games.tea_game.week import WEEKDAYS, Hours, Schedule

MOST_SCHEDULED = 12
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = "january february march april may june july august september october november december"
_EVERY_DAY = tuple(range(7))
_GROUPS = {"weekday": WEEKDAYS, "weekend": (5, 6), "daily": _EVERY_DAY, "day": _EVERY_DAY}
_GROUPS["everyday"] = _EVERY_DAY
_TIME = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))? ?(am|pm)?")
_FILLERS = {"and", "at", "on", "every", "from", "&"}


def _starts(word: str, names: tuple[str, ...] | list[str]) -> int | None:
    for stem in (word, word.removesuffix("s")):
        for place, name in enumerate(names):
            if len(stem) >= 3 and name.startswith(stem):
                return place
    return None


def read_days(text: str) -> tuple[int, ...]:
    days: set[int] = set()
    for word in re.split(r"[\s,;/]+", re.sub(r" ?(?:[-–—]| to ) ?", "-", fold(text))):
        if not word.strip("-") or word in _FILLERS:
            continue
        if group := _GROUPS.get(word.removesuffix("s")):
            days.update(group)
            continue
        first, last = (_starts(word.split("-")[end], _DAYS) for end in (0, -1))
        if first is None or last is None:
            raise BadInput(f"{quoted(word)} isn't a day. Try weekdays, daily, mon-thu or tue fri.")
        days.update((first + ahead) % 7 for ahead in range((last - first) % 7 + 1))
    return tuple(sorted(days))


def _days_and_times(text: str) -> tuple[tuple[int, ...], list[tuple[int, bool]]]:
    """Each time is minutes after midnight, and whether it could have meant the afternoon."""
    text = fold(text).replace("noon", "12:00")
    times = []
    for found in _TIME.finditer(text):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute > 59 or hour > (12 if half else 23):
            raise BadInput(f"{quoted(found[0])} isn't a time of day. Write it like 10:30 or 3pm.")
        unsure = not half and 1 <= hour <= 6 and not found[1].startswith("0")
        times.append(((hour % 12 + 12 * (half == "pm") if half else hour) * 60 + minute, unsure))
    rest = re.sub(r"(?<![a-z]) +(?:[-–—]|to) +(?![a-z])", " ", f" {_TIME.sub(' ', text)} ")
    return read_days(rest) or WEEKDAYS, times


def read_schedule(text: str) -> Schedule:
    days, times = _days_and_times(text)
    if not 1 <= len(times) <= MOST_SCHEDULED:
        raise BadInput(
            f"A schedule has 1 to {MOST_SCHEDULED} times a day, like “weekdays 10:30 and 15:00”."
        )
    for minute, unsure in times:
        if unsure:
            raise Ambiguous(f"Is that {spell_time(minute)} or {spell_time(minute + 720)}?")
    if re.search(
        r"\d[^a-z]*(?:(?:am|pm|and)[^a-z]*)*(?:mon|tue|wed|thu|fri|sat|sun|week).*\d", fold(text)
    ):
        raise BadInput("A schedule has the same times on each of its days: days first, then times.")
    return Schedule(days, tuple(sorted({minute for minute, _ in times})))


def read_hours(text: str) -> Hours:
    days, times = _days_and_times(text)
    if len(times) == 2:
        (opens, _), (closes, unsure) = times
        closes += 720 if unsure and closes <= opens else 0
        if opens < closes:
            return Hours(days, opens, closes)
    raise BadInput("Working hours are days, a start and a later end, like “mon-fri 9:00-17:00”.")


def read_date(text: str, today: date) -> date:
    """A day after today, and within two years."""
    text = re.sub(r"^(?:(?:until|till|to|for|next|on) )+", "", fold(text))
    day = None
    with suppress(ValueError):
        day = _date_in(text, today)
    if day is None:
        raise BadInput(f"I can't read {quoted(text)} as a date. Try monday, 3 June or 2027-06-03.")
    if not today < day <= today + timedelta(days=731):
        raise BadInput(f"{spell_date(day)} won't do: give a day after today, within two years.")
    return day


def _date_in(text: str, today: date) -> date | None:
    if text == "tomorrow":
        return today + timedelta(days=1)
    if (weekday := _starts(text, _DAYS)) is not None:
        return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
    if span := re.fullmatch(r"(\d{1,3}) ?(d|days?|w|weeks?)", text):
        return today + timedelta(days=int(span[1]) * (7 if span[2][0] == "w" else 1))
    if iso := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
        return date(*map(int, iso.groups()))

    if parts := re.fullmatch(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}))?", text):
        month, day = sorted(map(int, parts.groups()[:2]))
        if month != day <= 12:
            raise Ambiguous(f"{quoted(text)} could be either way round. Name the month: 3 June.")
    elif parts := re.fullmatch(
        r"(\d\d?)(?:st|nd|rd|th)? (?:of )?([a-z]+),?(?: (\d{4}))?",
        re.sub(r"^([a-z]+) (\d\d?)(?:st|nd|rd|th)?\b", r"\2 \1", text),
    ):
        if (place := _starts(parts[2], _MONTHS.split())) is None:
            return None
        month, day = place + 1, int(parts[1])
    else:
        return None
    passed = (month, day) < (today.month, today.day)
    return date(int(parts[3] or today.year + passed), month, day)


def spell_time(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def spell_date(day: date) -> str:
    return formats.day(day)


def spell_days(days: tuple[int, ...]) -> str:
    named: dict[tuple[int, ...], str] = {WEEKDAYS: _("weekdays"), _EVERY_DAY: _("every day")}
    return named.get(days) or formats.listed(map(formats.weekday, days))


def spell_schedule(schedule: Schedule) -> str:
    return f"{spell_days(schedule.days)} {' and '.join(map(spell_time, schedule.times))}"


def spell_hours(hours: Hours) -> str:
    return f"{spell_days(hours.days)} {spell_time(hours.opens)}–{spell_time(hours.closes)}"
