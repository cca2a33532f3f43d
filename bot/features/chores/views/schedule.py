"""A chore's schedule in words."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import TYPE_CHECKING

from bot.chat.message import Message, say
from bot.language import _, formats
from bot.language.formats import all_of, listed
from bot.language.wording import who
from bot.reading.calendar import spell_days, spell_time
from games.rota.recurrence import Recurrence

if TYPE_CHECKING:
    from storage.chores import Chore


SAY_WHEN = _("Say when, or off.")
DAYS_AND_A_TIME = _("A schedule needs both its days and a time.")
NEEDS_A_DATE = _("Pick the first date. It is drawn on that day of each month.")
IN_THE_FORM = _("A typed schedule is weekly. The form has every other week, and monthly.")
REPEATS = {
    "week": _("Every week"),
    "fortnight": _("Every other week"),
    "month": _("Monthly, on a date"),
    "1": _("Monthly, on the first such day"),
    "2": _("Monthly, on the second such day"),
    "3": _("Monthly, on the third such day"),
    "4": _("Monthly, on the fourth such day"),
    "-1": _("Monthly, on the last such day"),
    "never": _("Only by hand"),
}


def repeat(schedule: Recurrence | None) -> str:
    """Returns its key in `REPEATS`. With no schedule, someone has come to make one."""
    return str(schedule.nth or schedule.every) if schedule else "week"


def spell(schedule: Recurrence) -> str:
    days, times = spell_days(schedule.days), all_of(map(spell_time, schedule.times))
    if schedule.every == "week":
        return formats.run_on(days, " ", times)
    if schedule.every == "fortnight":
        return _("every other week, {days} {times}", days=days, times=times)
    if schedule.start and not schedule.nth:
        return _("day {n} of each month, {times}", n=schedule.start.day, times=times)
    return {
        1: _("the first {days} of each month, {times}", days=days, times=times),
        2: _("the second {days} of each month, {times}", days=days, times=times),
        3: _("the third {days} of each month, {times}", days=days, times=times),
        4: _("the fourth {days} of each month, {times}", days=days, times=times),
        -1: _("the last {days} of each month, {times}", days=days, times=times),
    }[schedule.nth]


def next_draws(instants: Sequence[float], zone: tzinfo) -> str:
    """It is in words alone, so that a form can show it."""
    coming = [datetime.fromtimestamp(each, zone) for each in instants]
    is_twice_a_day = len({each.date() for each in coming}) < len(coming)
    said = (
        formats.run_on(formats.weekday_and_date(each.date()), f" {each:%H:%M}" * is_twice_a_day)
        for each in coming
    )
    return _("Next draws: {days}", days=listed(said)) if coming else ""


def changed(chore: Chore, by: str, coming: str) -> Message:
    if chore.schedule is None:
        return say(_("🃏 {name} took “{chore}” off the schedule.", name=who(by), chore=chore.name))
    return say(
        _(
            "🃏 {name} scheduled “{chore}” for {schedule}.",
            name=who(by),
            chore=chore.name,
            schedule=spell(chore.schedule),
        ),
        coming,
    )
