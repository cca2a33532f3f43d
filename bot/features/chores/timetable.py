"""When a chore is next drawn by the clock."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from msgspec.structs import replace

from bot.features import days_off
from bot.features.chores.actions import SCHEDULE
from bot.framework.context import Context
from games.rota.recurrence import Recurrence
from games.tea_game.week import at_minute, day_of
from storage import chores, clubs
from storage.chores import Chore
from storage.clubs import Club


def _after(chore: Chore, club: Club, instant: float) -> Iterator[float]:
    if chore.schedule and chore.removed_at is None:
        yield from chore.schedule.after(instant, club.tz, club.hours, days_off.of(club))


def coming(ctx: Context, chore: Chore, most: int = 3) -> list[float]:
    """Lists the next draws. One that is owed from an earlier day waits for working hours."""
    club = ctx.get_club(chore.club)
    draws = list(islice(_after(chore, club, chore.drawn_until), most))
    if not draws or draws[0] > ctx.now:
        return draws
    todays = _after(chore, club, at_minute(ctx.day_in(club), 0, club.tz) - 1)
    late = max(ctx.now, min(days_off.next_opening(club, ctx.now), next(todays)))
    if day_of(draws[0], club.tz) == ctx.day_in(club):
        late = ctx.now
    return [late, *islice(_after(chore, club, _stands_until(chore, club, late)), most - 1)]


def _stands_until(chore: Chore, club: Club, drawn_at: float) -> float:
    """A draw stands for its whole day, where a day has only one."""
    if chore.schedule and chore.schedule.times[1:]:
        return drawn_at
    return at_minute(day_of(drawn_at, club.tz), 1440, club.tz) - 1


def is_due_today(ctx: Context, chore: Chore) -> bool:
    """Says whether today's one draw is still to come."""
    club = ctx.get_club(chore.club)
    return any(each <= _stands_until(chore, club, ctx.now) for each in coming(ctx, chore, 1))


def note_drawn(ctx: Context, chore: Chore) -> None:
    chore.drawn_until = _stands_until(chore, ctx.get_club(chore.club), ctx.now)
    save(ctx, chore)


def carry_over(ctx: Context, chore: Chore, was: Recurrence | None) -> None:
    """Has a changed schedule neither repeat today's draw, nor lose one to a change of time."""
    zone, new = ctx.get_club(chore.club).tz, chore.schedule
    if (
        was
        and new
        and not (was.times[1:] or new.times[1:])
        and replace(was, times=new.times) == new
    ):
        dawn = at_minute(was.next_date(chore.drawn_until, zone), 0, zone)
        if dawn <= ctx.now:
            chore.drawn_until = dawn - 1
            return
    chore.drawn_until = max(chore.drawn_until, ctx.now)


def follow(ctx: Context, chore: Chore) -> None:
    """Has it follow a change to its club's zone, hours or days off."""
    club, owner = ctx.get_club(chore.club), ctx.get_club(chore.id)
    if owner.zone != club.zone:
        # The same day and time by the clock, or a day could be drawn twice or not at all.
        by_the_clock = datetime.fromtimestamp(chore.drawn_until, owner.tz)
        chore.drawn_until, owner.zone = by_the_clock.replace(tzinfo=club.tz).timestamp(), club.zone
        clubs.save(ctx.db, owner)
    elif chore.schedule and not chore.schedule.is_rare:
        # A day off that has passed can be forgotten, and the draw that it skipped is not owed.
        chore.drawn_until = max(chore.drawn_until, ctx.now)
    save(ctx, chore)


def save(ctx: Context, chore: Chore) -> None:
    """Saves a chore, and sets its timer."""
    chores.save(ctx.db, chore)
    ctx.cancel_timer(SCHEDULE, chore.id)
    for due in coming(ctx, chore, 1):
        ctx.set_timer(SCHEDULE, chore.id, due)
