"""Rounds that the clock raises."""

from bot.chat.message import ChannelName, Text
from bot.chat.request import Place
from bot.commands import raising
from bot.framework.context import Context
from bot.framework.registry import timer
from bot.reading.calendar import read_schedule, spell_schedule
from bot.reading.words import is_no
from storage import clubs, rounds
from storage.timers import Timer

_TOO_LATE = 120


def describe(ctx: Context) -> Text:
    club = ctx.club
    if club.schedule is None or club.schedule_channel is None:
        return "off"
    return f"{spell_schedule(club.schedule)} ({club.zone}) in ", ChannelName(club.schedule_channel)


def change(ctx: Context, text: str) -> None:
    club = ctx.club
    club.schedule = None if is_no(text) else read_schedule(text)
    club.schedule_channel = ctx.place.channel if club.schedule else None
    club.schedule_private = ctx.request.private
    set_next(ctx)


def set_next(ctx: Context) -> None:
    if ctx.club.schedule:
        ctx.set_timer("schedule", ctx.club.id, ctx.club.schedule.next_after(ctx.now, ctx.zone))
    else:
        ctx.cancel_timer("schedule", ctx.club.id)


@timer("schedule")
def raise_on_schedule(ctx: Context, due: Timer) -> None:
    club = ctx.enter(due.subject)
    set_next(ctx)
    missed = due.due < ctx.host.started_at or ctx.now - due.due > _TOO_LATE
    channel, allowed = club.schedule_channel, clubs.policy(ctx.db).channels
    if (
        missed
        or channel is None
        or (allowed and channel not in allowed)
        or rounds.open_in(ctx.db, club.id)
    ):
        return
    open, to_call = raising.raise_round(
        ctx, Place(channel), None, club.window, private=club.schedule_private
    )
    raising.call(ctx, open.round, to_call)
