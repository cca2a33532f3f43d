"""The club's week: its working hours and its scheduled rounds, in its own zone."""

from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from msgspec import Struct

WEEKDAYS = (0, 1, 2, 3, 4)
_BEFORE_HOME_TIME = 1800


IsOff = Callable[[date], bool]


class Stretch(NamedTuple):
    """Days running, both ends included."""

    first: date
    last: date

    def has(self, day: date) -> bool:
        return self.first <= day <= self.last

    def instants(self, zone: tzinfo) -> tuple[float, float]:
        return at_minute(self.first, 0, zone), at_minute(self.last, 1440, zone)


def still_ahead(stretches: Iterable[Stretch], today: date) -> tuple[Stretch, ...]:
    """In order, with those that touch made one."""
    kept: list[Stretch] = []
    for each in sorted(each for each in stretches if each.last >= today):
        if kept and (each.first - kept[-1].last).days <= 1:
            kept[-1] = Stretch(kept[-1].first, max(kept[-1].last, each.last))
        else:
            kept.append(each)
    return tuple(kept)


def _never(day: date) -> bool:
    return False


def day_of(instant: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(instant, zone).date()


def at_minute(day: date, minute: int, zone: tzinfo) -> float:
    """A time that the clocks skip comes an hour on; one that they repeat counts the first time."""
    midnight = datetime(day.year, day.month, day.day, tzinfo=zone)
    return (midnight + timedelta(minutes=minute)).timestamp()


class Hours(Struct, frozen=True):
    """Days count from Monday as 0, and times are minutes after midnight."""

    days: tuple[int, ...] = WEEKDAYS
    opens: int = 9 * 60
    closes: int = 17 * 60

    def works_on(self, day: date, is_off: IsOff) -> bool:
        return day.weekday() in self.days and not is_off(day)

    def first_from(self, day: date, is_off: IsOff) -> date:
        """`day` if it is a working day, or else the next that is."""
        while not self.works_on(day, is_off):
            day += timedelta(days=1)
        return day

    def latest(self, instant: float, zone: tzinfo, is_off: IsOff = _never) -> float:
        """`instant` if it is in working hours, or else shortly before they last ended."""
        day = day_of(instant, zone)
        while not self.works_on(day, is_off) or at_minute(day, self.opens, zone) > instant:
            day -= timedelta(days=1)
        opens, closes = at_minute(day, self.opens, zone), at_minute(day, self.closes, zone)
        return instant if instant < closes else max(opens, closes - _BEFORE_HOME_TIME)

    def earliest(self, instant: float, zone: tzinfo, is_off: IsOff = _never) -> float:
        """`instant` if it is in working hours, or else when they next begin."""
        day = day_of(instant, zone)
        while not self.works_on(day, is_off) or at_minute(day, self.closes, zone) <= instant:
            day += timedelta(days=1)
        return max(instant, at_minute(day, self.opens, zone))

    def after(self, instant: float, days: int, zone: tzinfo, is_off: IsOff = _never) -> float:
        """The same time of day, so many working days on. From a day off, it is their end."""
        began = datetime.fromtimestamp(instant, zone)
        day, time = began.date(), began.timetz()
        if not self.works_on(day, is_off):
            time = time.replace(hour=23, minute=59, second=0, microsecond=0)
        for _ in range(days):
            day = self.first_from(day + timedelta(days=1), is_off)
        return datetime.combine(day, time).timestamp()

    def reminders(
        self, now: float, due: float, zone: tzinfo, is_off: IsOff = _never
    ) -> tuple[float, float]:
        """A day before `due` and at it, moved earlier into working hours where any are left."""
        second = self.latest(due, zone, is_off)
        second = second if second > now else due
        first = self.latest(min(due - 86400, second - 3600), zone, is_off)
        return (first if first > now else min(due - 86400, (now + second) / 2)), second


class Schedule(Struct, frozen=True):
    days: tuple[int, ...]
    times: tuple[int, ...]

    def next_after(self, instant: float, zone: tzinfo, is_off: IsOff = _never) -> float:
        day = day_of(instant, zone)
        while True:
            if day.weekday() in self.days and not is_off(day):
                slots = (at_minute(day, at, zone) for at in self.times)
                if ahead := [slot for slot in slots if slot > instant]:
                    return min(ahead)
            day += timedelta(days=1)
