"""Presses and timers during a table game."""

from bot.chat.message import Message, Text
from bot.framework.context import Context, Explained
from bot.framework.registry import press, timer
from bot.tables.kit import AIM, CARDS
from bot.tables.lobby import unfinished_table
from bot.tables.sitting import Sitting, TooNew
from games.refusal import NotAllowed, NothingToDo, Refusal, TooLate
from games.table import Move
from storage.timers import Timer

# A timer this late means that the bot, or its clock, was not running properly.
_OUTAGE = 60


@press("move")
def move(ctx: Context, table_id: int, text: str) -> Message:
    table, move = unfinished_table(ctx, table_id), Move.parse(text)
    if table.status != "playing":
        raise NothingToDo("That game hasn't started yet.")
    sitting = Sitting.resume(ctx, table)
    if (seat := next((each for each in sitting.seats if each.player == ctx.user), None)) is None:
        raise NotAllowed(f"You have no seat at this table. `/tea {table.game}` opens another.")

    if move.verb in (CARDS.verb, AIM):
        note = "Welcome back: the seat is yours again." if seat.away else None
        if seat.away:
            sitting.set_away(seat, False)
            sitting.settle()
        return sitting.panel(seat, note, move.args if move.verb == AIM else ())
    try:
        sitting.push_in_person(seat, sitting.kit.meant(sitting.game.view(seat.number), move))
    except Refusal as refusal:
        raise Explained(sitting.panel(seat, _why(sitting, seat.number, refusal))) from None
    sitting.settle()
    return sitting.panel(seat)


@press("choose")
def choose(ctx: Context, table_id: int, menu: int, text: str) -> Message:
    """`menu` only keeps apart the ids of a panel's menus."""
    return move(ctx, table_id, text)


@timer("table")
def tick(ctx: Context, due: Timer) -> None:
    try:
        sitting = Sitting.resume(ctx, unfinished_table(ctx, due.subject))
    except TooNew:
        ctx.set_timer(due.kind, due.subject, ctx.now + 3600)
        return
    if ctx.now - max(due.due, ctx.host.started_at) > _OUTAGE:
        sitting.start_timers_afresh(ctx.now)
    sitting.tick()
    sitting.settle()


def _why(sitting: Sitting, seat: int, refusal: Refusal) -> Text:
    first = refusal.beaten_by if isinstance(refusal, TooLate) else None
    beaten = (
        (sitting.seating.who(first), " got there first. ")
        if first is not None and first != seat
        else None
    )
    away = (
        " A house player has your seat: Refresh takes it back."
        if sitting.seats[seat].away
        else None
    )
    return "⚠️ ", beaten, str(refusal), away
