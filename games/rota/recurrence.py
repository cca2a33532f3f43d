"""When a chore is drawn: by the week, the fortnight or the month, and round the days off."""

from collections.abc import Iterator
from datetime import date, datetime, time, tzinfo
from typing import Literal

from dateutil import rrule
from msgspec import Struct

from games.tea_game.week import Hours, IsOff, at_minute, day_of


class Recurrence(Struct, frozen=True, omit_defaults=True):
    """Days count from Monday as 0, and times are minutes after midnight."""

    days: tuple[int, ...]
    times: tuple[int, ...]
    every: Literal["week", "fortnight", "month"] = "week"
    # Which of a month's Mondays, say, with -1 for the last. With 0, it is the date of `start`.
    nth: int = 0
    # There is no draw before it, and fortnights count from its week.
    start: date | None = None

    @property
    def is_rare(self) -> bool:
        """Says whether it is weekly or rarer, so that a holiday must not swallow it."""
        return self.every != "week" or len(self.days) == 1

    def dates(self, since: date) -> Iterator[date]:
        """Yields its dates as they would be with no days off."""
        start = datetime.combine(self.start or since, time())
        if self.every != "month":
            weeks = 1 if self.every == "week" else 2
            rule = rrule.rrule(rrule.WEEKLY, start, weeks, rrule.MO, byweekday=self.days)
        elif self.nth:
            days = [rrule.weekday(each, self.nth) for each in self.days]
            rule = rrule.rrule(rrule.MONTHLY, start, byweekday=days)
        else:
            # A month that is too short has it on its last day.
            ends = range(min(start.day, 28), start.day + 1)
            rule = rrule.rrule(rrule.MONTHLY, start, bymonthday=ends, bysetpos=-1)
        return (each.date() for each in rule if each.date() >= since)

    def next_date(self, instant: float, zone: tzinfo) -> date:
        """Returns the date of the first later draw, before any move off a day off."""
        dates = self.dates(day_of(instant, zone))
        return next(day for day in dates if at_minute(day, max(self.times), zone) > instant)

    def after(self, instant: float, zone: tzinfo, hours: Hours, is_off: IsOff) -> Iterator[float]:
        """Yields when each later draw is made. From a day off a rare one moves, and others skip."""
        made = instant
        for day in self.dates(day_of(instant, zone)):
            # A date can fall on a weekend, but a weekday was chosen.
            is_shut = is_off(day) or not (self.days or hours.works_on(day, is_off))
            if is_shut and not self.is_rare:
                continue
            moved = hours.first_from(day, is_off) if is_shut else day
            for minute in sorted(self.times):
                slot = at_minute(moved, minute, zone)
                if at_minute(day, minute, zone) > instant and slot > made:
                    yield (made := slot)
