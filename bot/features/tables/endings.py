"""What a press finds at a table that has ended."""

from bot.chat.message import Message
from bot.features.tables import daily_results
from bot.features.tables.running_game import RunningGame
from bot.features.tables.views import lobby as views
from bot.features.tables.views import table as table_views
from bot.framework.context import Context, RichRefusal
from games.refusal import NothingToDo
from storage import tables
from storage.tables import Table


def table_of(ctx: Context, table_id: int) -> Table:
    """Somebody else's daily party is not found, as its deal is everyone's."""
    table = tables.get(ctx.db, table_id)
    if table is None or (table.daily and ctx.asked and table.host != ctx.user):
        raise NothingToDo(views.NO_SUCH_TABLE)
    return table


def unfinished_table(ctx: Context, table_id: int) -> Table:
    if (table := table_of(ctx, table_id)).ended_at is not None:
        raise RichRefusal(how_it_ended(ctx, table))
    return table


def how_it_ended(ctx: Context, table: Table) -> Message:
    if table.daily:
        return daily_results.outcome(ctx, table)
    story = RunningGame.resume(ctx, table).story() if table.status == "finished" else []
    return table_views.game_over(table, tables.seats(ctx.db, table.id), story)
