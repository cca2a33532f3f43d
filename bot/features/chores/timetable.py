"""When a chore is next drawn by the clock."""

from itertools import islice

from bot.features import days_off
from bot.features.chores.actions import SCHEDULE
from bot.framework.context import Context
from games.tea_game.week import Stretch
from storage import rounds
from storage.chores import Chore


def after(ctx: Context, chore: Chore, instant: float, most: int = 1) -> list[float]:
    if chore.schedule is None or chore.removed_at is not None:
        return []
    club = ctx.get_club(chore.club)
    return list(islice(chore.schedule.after(instant, club.tz, club.hours, days_off.of(club)), most))


def coming(ctx: Context, chore: Chore, most: int = 3) -> list[float]:
    """Lists the next draws. A late one stands for its day's, where a day has only one."""
    club = ctx.get_club(chore.club)
    dawn, midnight = Stretch(today := ctx.day_in(club), today).instants(club.tz)
    is_daily_at_most = chore.schedule and not chore.schedule.times[1:]
    is_drawn = is_daily_at_most and rounds.was_scheduled(ctx.db, chore.id, dawn, midnight)
    return after(ctx, chore, midnight - 1 if is_drawn else ctx.now, most)


def set_next(ctx: Context, chore: Chore) -> None:
    ctx.cancel_timer(SCHEDULE, chore.id)
    for due in coming(ctx, chore, 1):
        ctx.set_timer(SCHEDULE, chore.id, due)
