"""Presses and timers during a table game."""

from bot.chat.message import Message
from bot.features.tables import daily
from bot.features.tables.actions import CHOOSE, MOVE, TICK
from bot.features.tables.lobby import unfinished_table
from bot.features.tables.running_game import RunningGame, TooNew
from bot.features.tables.views import lobby as views
from bot.features.tables.views.presenter import AIM, CARDS, CARRY_ON
from bot.framework.context import Context, RichRefusal
from bot.framework.gate import Gate
from bot.framework.registry import press, timer
from games.refusal import NotAllowed, NothingToDo, Refusal
from games.table import Move
from storage.timers import Timer

# A timer this late means that the bot, or its clock, was not running properly.
_OUTAGE = 60


@press(MOVE)
@Gate(None)
def move(ctx: Context, table_id: int, text: str) -> Message:
    table, move = unfinished_table(ctx, table_id), Move.parse(text)
    if table.status != "playing":
        raise NothingToDo(views.NOT_STARTED)
    running = RunningGame.resume(ctx, table)
    if (seat := next((each for each in running.seats if each.player == ctx.user), None)) is None:
        raise NotAllowed(views.no_seat(table))

    if move.verb in (CARDS.verb, AIM):
        note = views.WELCOME_BACK if seat.away else None
        if seat.away:
            running.set_away(seat, False)
            running.settle()
        return running.panel(seat, note, move.args if move.verb == AIM else ())
    try:
        if move == CARRY_ON:
            running.carry_on(seat)
        else:
            running.push_in_person(
                seat, running.presenter.meant(running.game.view(seat.number), move)
            )
    except Refusal as refusal:
        raise RichRefusal(
            running.panel(seat, views.refused(refusal, running.seating, seat.number))
        ) from None
    running.settle()
    return daily.outcome(ctx, table) if table.daily and table.ended_at else running.panel(seat)


@press(CHOOSE)
@Gate(None)
def choose(ctx: Context, table_id: int, menu: int, text: str) -> Message:
    return move(ctx, table_id, text)


@timer(TICK)
def tick(ctx: Context, due: Timer) -> None:
    try:
        running = RunningGame.resume(ctx, unfinished_table(ctx, due.subject))
    except TooNew:
        ctx.set_timer(due.kind, due.subject, ctx.now + 3600)
        return
    if ctx.now - max(due.due, ctx.host.started_at) > _OUTAGE:
        running.start_timers_afresh(ctx.now)
    running.tick()
    running.settle()
