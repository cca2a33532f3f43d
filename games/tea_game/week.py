"""The club's week: its working hours and its scheduled rounds, in its own zone."""

from datetime import date, datetime, timedelta, tzinfo

from msgspec import Struct

WEEKDAYS = (0, 1, 2, 3, 4)
_BEFORE_HOME_TIME = 1800


def day_of(instant: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(instant, zone).date()


def _at(day: date, minute: int, zone: tzinfo) -> float:
    """A time that the clocks skip comes an hour on; one that they repeat counts the first time."""
    midnight = datetime(day.year, day.month, day.day, tzinfo=zone)
    return (midnight + timedelta(minutes=minute)).timestamp()


class Hours(Struct, frozen=True):
    """Days count from Monday as 0, and times are minutes after midnight."""

    days: tuple[int, ...] = WEEKDAYS
    opens: int = 9 * 60
    closes: int = 17 * 60

    def latest(self, instant: float, zone: tzinfo) -> float:
        """`instant` if it is in working hours, or else shortly before they last ended."""
        day = day_of(instant, zone)
        while day.weekday() not in self.days or _at(day, self.opens, zone) > instant:
            day -= timedelta(days=1)
        opens, closes = _at(day, self.opens, zone), _at(day, self.closes, zone)
        return instant if instant < closes else max(opens, closes - _BEFORE_HOME_TIME)

    def reminders(self, now: float, due: float, zone: tzinfo) -> tuple[float, float]:
        """A day before `due` and at it, moved earlier into working hours where any are left."""
        second = self.latest(due, zone)
        second = second if second > now else due
        first = self.latest(min(due - 86400, second - 3600), zone)
        return (first if first > now else min(due - 86400, (now + second) / 2)), second


class Schedule(Struct, frozen=True):
    days: tuple[int, ...]
    times: tuple[int, ...]

    def next_after(self, instant: float, zone: tzinfo) -> float:
        days = (day_of(instant, zone) + timedelta(days=ahead) for ahead in range(9))
        slots = (
            _at(day, at, zone) for day in days if day.weekday() in self.days for at in self.times
        )
        return min(slot for slot in slots if slot > instant)
