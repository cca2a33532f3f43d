"""Rounds that the clock raises."""

from bot.chat.request import Place
from bot.features.governance import days_off
from bot.features.rounds import raising
from bot.features.rounds.actions import SCHEDULE
from bot.framework.context import Context
from bot.framework.registry import timer
from bot.reading.calendar import read_schedule
from bot.reading.words import is_no
from storage import clubs, rounds
from storage.clubs import Club
from storage.timers import Timer

_TOO_LATE = 120


def change(ctx: Context, club: Club, text: str) -> None:
    club.schedule = None if is_no(text) else read_schedule(text)
    club.schedule_channel = ctx.place.channel if club.schedule else None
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


@timer(SCHEDULE)
def raise_on_schedule(ctx: Context, due: Timer) -> None:
    club = ctx.get_club(due.subject)
    set_next(ctx, club)
    missed = due.due < ctx.host.started_at or ctx.now - due.due > _TOO_LATE
    channel, allowed = club.schedule_channel, clubs.policy(ctx.db).channels
    if missed or channel is None or (allowed and channel not in allowed):
        return
    if not rounds.open_in(ctx.db, club.id):
        open, to_call = raising.raise_round(
            ctx, club, Place(channel), None, club.window, private=club.schedule_private
        )
        raising.call(ctx, open.round, to_call)
