"""Presses and timers during a table game."""

from bot.chat.message import Message
from bot.features.tables import daily_results, lobby
from bot.features.tables.actions import CHOOSE, MORE, MOVE, TICK
from bot.features.tables.endings import how_it_ended, table_of, unfinished_table
from bot.features.tables.running_game import RunningGame, TooNew
from bot.features.tables.views import lobby as views
from bot.features.tables.views import table as table_views
from bot.features.tables.views.presenter import AIM, CARDS, CARRY_ON
from bot.framework.context import Context, RichRefusal
from bot.framework.gate import Gate
from bot.framework.registry import press, timer
from games.refusal import NothingToDo, Refusal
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
        raise RichRefusal(views.no_seat(table))

    was_away = seat.away
    must_settle = running.hear_from(seat)
    if move.verb in (CARDS.verb, AIM):
        if must_settle:
            running.settle()
        note = views.WELCOME_BACK if was_away else None
        return running.panel(seat, note, move.args if move.verb == AIM else ())
    try:
        if move == CARRY_ON:
            running.carry_on(seat)
        else:
            running.push_in_person(
                seat, running.presenter.meant(running.game.view(seat.number), move)
            )
    except Refusal as refusal:
        # The refusal undoes their return too.
        seat.away = was_away
        raise RichRefusal(
            running.panel(seat, table_views.refused(refusal, running.seating, seat.number))
        ) from None
    running.settle()
    return (
        daily_results.outcome(ctx, table) if table.daily and table.ended_at else running.panel(seat)
    )


@press(MORE)
@Gate(None)
def more(ctx: Context, table_id: int) -> Message:
    if (table := table_of(ctx, table_id)).ended_at is not None:
        return how_it_ended(ctx, table)
    if table.host != ctx.user:
        ctx.learn_profile()
    if table.status == "waiting":
        return lobby.own_panel(ctx, table)
    running = RunningGame.resume(ctx, table)
    seating, me = running.seating, next((e for e in running.seats if e.player == ctx.user), None)
    details = running.presenter.details(running.game.view(me.number), seating) if me else []
    return table_views.at_the_table(table, details, seating, me, is_admin=bool(ctx.request.admin))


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
