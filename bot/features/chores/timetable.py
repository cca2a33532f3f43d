"""When a chore is next drawn by the clock."""

from collections.abc import Iterator
from itertools import islice

from bot.features import days_off
from bot.features.chores.actions import SCHEDULE
from bot.framework.context import Context
from games.tea_game.week import at_minute, day_of
from storage import chores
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


def save(ctx: Context, chore: Chore, *, afresh: bool = False) -> None:
    """Saves a chore, and sets its timer. With `afresh`, its schedule counts from now."""
    if afresh:
        chore.drawn_until = ctx.now
    chores.save(ctx.db, chore)
    ctx.cancel_timer(SCHEDULE, chore.id)
    for due in coming(ctx, chore, 1):
        ctx.set_timer(SCHEDULE, chore.id, due)
