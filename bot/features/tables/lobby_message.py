"""Keeping a table's one message in the channel up to date, to the table's end."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.chat.message import Message, Text
from bot.chat.request import Place
from bot.features.tables.actions import LOBBY_EXPIRES, TABLE, TICK
from bot.features.tables.views import lobby as views
from bot.features.tables.views import table as table_views
from bot.features.tables.views.presenter import is_present
from bot.framework.context import Context
from bot.language.wording import is_person
from games.table_host import host_among
from storage import outbox, tables
from storage.tables import Seat, Table


def key(table: Table, part: str = "lobby") -> str:
    return TABLE(table.id, part)


def place_of(table: Table) -> Place:
    return Place(table.channel, table.thread)


def has_own_thread(ctx: Context, table: Table) -> bool:
    lobby = outbox.find(ctx.db, key(table))
    return table.thread is None and not (lobby and lobby.own_thread == "")


def show(ctx: Context, table: Table, seats: Sequence[Seat], expires_at: float = 0.0) -> None:
    if table.daily:
        return
    if table.status != "waiting":
        ctx.remove(key(table, "call"))
    if table.status == "waiting":
        message = views.waiting(table, seats, expires_at)
    elif table.status == "playing":
        message = table_views.playing(table, seats, threaded=has_own_thread(ctx, table))
    else:
        message = table_views.ended(table, seats)
    if table.ended_by in ("expired", "unposted", "restored"):
        ctx.amend(key(table), message)
    else:
        ctx.show(key(table), message, place_of(table), live=table.ended_at is None)


def hand(
    ctx: Context, table: Table, seat: Seat, panel: Callable[[], Message], *, quiet: bool
) -> None:
    """Sends a player their panel, unless it is they who are asking and will get a reply."""
    if not (ctx.asked and ctx.user == seat.player):
        board = outbox.find(ctx.db, key(table, "board"))
        place = Place(table.channel, board.thread if board else None)
        ctx.whisper(place, seat.player, replace(panel(), quiet=quiet))


def keep_a_host(ctx: Context, table: Table, seats: Sequence[Seat]) -> None:
    table.host = host_among(table.host, [seat.player for seat in seats if is_present(seat)])
    tables.TABLES.save(ctx.db, table)


def abandon(ctx: Context, table: Table, seats: Sequence[Seat], why: str) -> None:
    was_a_lobby, table.status = table.status == "waiting", "abandoned"
    close(ctx, table, seats, why, was_a_lobby=was_a_lobby)


def close(
    ctx: Context,
    table: Table,
    seats: Sequence[Seat],
    ended_by: str,
    story: Sequence[Text] = (),
    *,
    was_a_lobby: bool = False,
) -> None:
    table.ended_at, table.ended_by = ctx.now, ended_by
    tables.TABLES.save(ctx.db, table)
    ctx.cancel_timer(LOBBY_EXPIRES, table.id)
    ctx.cancel_timer(TICK, table.id)
    over = table_views.game_over(table, seats, story)
    if was_a_lobby:
        over = replace(over, panel=views.lobby_panel(table))
    for seat in () if table.daily else [each for each in seats if is_person(each.player)]:
        hand(ctx, table, seat, lambda: over, quiet=True)
    for part in ("board", "notice", "ending"):
        ctx.remove(key(table, part))
    show(ctx, table, seats)
