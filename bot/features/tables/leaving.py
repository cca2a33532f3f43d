"""Leaving a table, and ending its game early."""

from contextlib import suppress

from msgspec.structs import replace

from bot.chat.message import Message
from bot.features.tables import lobby, lobby_message
from bot.features.tables.actions import (
    END,
    STAND,
    UNSIT,
)
from bot.features.tables.endings import how_it_ended, unfinished_table
from bot.features.tables.running_game import RunningGame, TooNew
from bot.features.tables.views import lobby as views
from bot.features.tables.views import table as table_views
from bot.features.tables.views.presenter import is_present
from bot.framework.context import Context
from bot.framework.events import PERSON_LEFT
from bot.framework.gate import Gate
from bot.framework.registry import press
from bot.language.wording import HOUSE
from games.refusal import NotAllowed, NothingToDo
from storage import tables
from storage.tables import Seat, Table

_TIME_TO_AGREE = 120


@press(STAND)
@Gate(None)
def stand_up(ctx: Context, table_id: int) -> Message:
    table = _in_a_channel(ctx, table_id)
    if not _vacate(ctx, table, ctx.user):
        raise NothingToDo(views.NOT_PLAYING)
    return how_it_ended(ctx, table) if table.ended_at else table_views.stood_up(table)


@press(UNSIT)
@Gate(None)
def take_back_reaction(ctx: Context, table_id: int) -> Message:
    """Leaves only a lobby, because the reaction may be taken back just as the game starts."""
    lobby.find(ctx, table_id)
    return stand_up(ctx, table_id)


@press(END)
@Gate(None)
def end_game(ctx: Context, table_id: int) -> Message:
    table = _in_a_channel(ctx, table_id)
    seats = tables.seats(ctx.db, table.id)
    me = next((each for each in seats if each.player == ctx.user and not each.away), None)
    if not (table.host == ctx.user if table.status == "waiting" else me) and not ctx.is_admin:
        raise NotAllowed(views.may_not_end(table))
    if me and table.status == "playing":
        with suppress(TooNew):
            running = RunningGame.resume(ctx, table)
            _ask_to_end(running, running.seats[me.number])
            if table.ended_at is None:
                return table_views.asked_to_end(running.seating)
            return replace(how_it_ended(ctx, table), quiet=True)
    lobby_message.abandon(ctx, table, seats, "ended")
    return replace(how_it_ended(ctx, table), quiet=True)


def _ask_to_end(running: RunningGame, me: Seat) -> None:
    """To end a game without a colleague's consent is to walk out of it."""
    ctx, timers = running.ctx, running.timers
    running.hear_from(me)
    if timers.ending_until <= ctx.now:
        timers.ending = []
        timers.ending_until = ctx.now + max(_TIME_TO_AGREE, running.game.wait().seconds)
    colleagues = [e for e in running.seats if e is not me and not e.player.startswith(HOUSE)]
    was_stood_up = bool(colleagues) and all(each.never_came for each in colleagues)
    # An admin's first press on a colleague's question is only their consent.
    consents = bool(timers.ending) and me.number not in timers.ending
    if not was_stood_up and (running.lone or (not consents and ctx.is_admin)):
        running.walk_out(me)
        lobby_message.abandon(ctx, running.table, running.seats, "ended")
    else:
        timers.ending = sorted({*timers.ending, me.number})
        running.settle()


@PERSON_LEFT.listen
def stand_up_everywhere(ctx: Context, player: str) -> None:
    for table in tables.unfinished(ctx.db):
        with suppress(TooNew):
            _vacate(ctx, table, player)


def _in_a_channel(ctx: Context, table_id: int) -> Table:
    if (table := unfinished_table(ctx, table_id)).daily:
        raise NothingToDo(views.DAILY_WAITS)
    return table


def _vacate(ctx: Context, table: Table, player: str) -> bool:
    if table.status == "playing":
        running = RunningGame.resume(ctx, table)
        seat = next(
            (each for each in running.seats if each.player == player and not each.away), None
        )
        if seat:
            running.walk_out(seat)
            running.settle()
        return seat is not None
    seats = tables.seats(ctx.db, table.id)
    staying = [seat for seat in seats if seat.player != player]
    if len(staying) == len(seats):
        return False
    if any(map(is_present, staying)):
        lobby_message.keep_a_host(ctx, table, staying)
        lobby.reseat(ctx, table, staying)
    else:
        lobby_message.abandon(ctx, table, staying, "deserted")
    return True
