"""Rounds that the clock raises."""

from functools import partial

from bot.chat.request import Place
from bot.features import days_off
from bot.features.rounds import raising
from bot.features.rounds.actions import SCHEDULE, TEA
from bot.framework.context import Context
from bot.framework.events import WOKEN
from bot.framework.gate import is_on
from bot.framework.registry import timer
from bot.reading.calendar import read_schedule
from bot.reading.words import is_no
from games.tea_game.week import WEEKDAYS, Schedule
from storage import rounds, timers
from storage.clubs import Club
from storage.timers import Timer

_TOO_LATE = 120


def read_for(club: Club, text: str) -> Schedule | None:
    """Times alone keep the days that it has."""
    days = club.schedule.days if club.schedule else WEEKDAYS
    return None if is_no(text) else read_schedule(text, days)


def change(ctx: Context, club: Club, text: str) -> None:
    club.schedule = ctx.read(club, partial(read_for, club), text)
    club.schedule_channel, club.schedule_thread = ctx.place if club.schedule else (None, None)
    club.schedule_private = ctx.request.private
    set_next(ctx, club)


def next_after(club: Club, instant: float) -> float:
    assert club.schedule
    return club.schedule.next_after(instant, club.tz, days_off.of(club))


def set_next(ctx: Context, club: Club) -> None:
    if club.schedule:
        ctx.set_timer(SCHEDULE, club.id, next_after(club, ctx.now))
    else:
        ctx.cancel_timer(SCHEDULE, club.id)


@WOKEN.listen
def bring_back_rounds(ctx: Context) -> None:
    """Resets each timer that passes over a time in its schedule, as a wrong clock's would."""
    for timer_set in timers.of_kind(ctx.db, SCHEDULE):
        club = ctx.get_club(timer_set.subject)
        if club.schedule and next_after(club, ctx.now + timers.CLOCK_SLACK) < timer_set.due:
            set_next(ctx, club)


@timer(SCHEDULE)
def raise_on_schedule(ctx: Context, due: Timer) -> None:
    club = ctx.get_club(due.subject)
    set_next(ctx, club)
    missed = due.due < ctx.host.started_at or ctx.now - due.due > _TOO_LATE
    place = Place(club.schedule_channel or "", club.schedule_thread)
    allowed = place.channel and ctx.policy.allows(place.channel) and is_on(ctx, TEA)
    if allowed and not missed and not rounds.open_in(ctx.db, club.id):
        open, to_call = raising.raise_round(
            ctx, club, place, None, club.window, private=club.schedule_private
        )
        raising.call(ctx, open.round, to_call)
