"""A table's one message in the channel: the lobby, then a signpost, then the final score."""

from collections.abc import Sequence

from bot.chat.message import Bold, Button, Menu, Message, Text, When, say
from bot.chat.request import Place
from bot.chat.wording import is_person, joined, names, who
from bot.framework.context import Context
from bot.tables.kits import KITS
from storage import outbox, tables
from storage.tables import Seat, Table

JOIN = "🍵"
DROP_HOUSE = "house=fewer"
_WHY_ABANDONED = {
    "expired": "Nobody started it.",
    "deserted": "Nobody was left playing.",
    "ended": "It was ended early.",
    "restored": "I was restored from a backup, and its cards have been seen.",
    "unposted": "I couldn't post in its channel or thread.",
}


def key(table: Table, part: str = "lobby") -> str:
    return f"table:{table.id}:{part}"


def place_of(table: Table) -> Place:
    return Place(table.channel, table.thread)


def has_own_thread(ctx: Context, table: Table) -> bool:
    lobby = outbox.find(ctx.db, key(table))
    return table.thread is None and not (lobby and lobby.own_thread == "")


def lobby_time(table: Table) -> int:
    """A slow game gets a slow lobby."""
    return max(600, int(table.options.get("timer", 0)))


def show(ctx: Context, table: Table, seats: Sequence[Seat], expires_at: float = 0.0) -> None:
    kit = KITS[table.game]
    head = ("🫖 ", Bold(kit.title))
    how = Button("How to play", f"how:{table.id}")
    players = names(seat.player for seat in seats)
    if table.status == "waiting":
        message = _lobby(table, seats, head, how, expires_at)
    elif table.status == "playing":
        where = "in this message's thread" if has_own_thread(ctx, table) else "here"
        end = Button("End game", f"end:{table.id}")
        message = say(
            (head, f" is being played {where}."), players, rows=[[how, end]], title=kit.title
        )
    else:
        again = Button("Play again", f"again:{table.id}", primary=True)
        ending = (
            [(head, " is off. ", _WHY_ABANDONED[table.ended_by or "ended"])]
            if table.status == "abandoned"
            else [(head, ": ", winners(seats)), scores(seats)]
        )
        message = say(*ending, rows=[[again]], title=kit.title)
    if table.ended_by in ("expired", "unposted", "restored"):
        ctx.amend(key(table), message)
    else:
        ctx.show(key(table), message, place_of(table), live=table.ended_at is None)


def winners(seats: Sequence[Seat], *, ping: bool = False) -> Text:
    won = [who(seat.player, ping=ping) for seat in seats if seat.won]
    return joined(won, " and "), " wins." if len(won) == 1 else " share the win."


def scores(seats: Sequence[Seat]) -> Text:
    ranked = sorted(seats, key=lambda seat: -(seat.score or 0))
    return joined(((who(seat.player), f" {seat.score}") for seat in ranked), " · ")


def abandon(ctx: Context, table: Table, seats: Sequence[Seat], why: str) -> None:
    table.status = "abandoned"
    close(ctx, table, seats, why)


def close(ctx: Context, table: Table, seats: Sequence[Seat], ended_by: str) -> None:
    table.ended_at, table.ended_by = ctx.now, ended_by
    tables.TABLES.save(ctx.db, table)
    ctx.cancel_timer("lobby", table.id)
    ctx.cancel_timer("table", table.id)
    ctx.remove(key(table, "board"))
    ctx.remove(key(table, "notice"))
    show(ctx, table, seats)


def _lobby(
    table: Table, seats: Sequence[Seat], head: Text, how: Button, expires_at: float
) -> Message:
    kit, id = KITS[table.game], table.id
    choices = [
        (label, f"{name}={value}")
        for label, name, value in kit.option_choices
        if table.options[name] != value
    ]
    if not all(is_person(seat.player) for seat in seats):
        choices.append(("One house player fewer", DROP_HOUSE))
    return say(
        (head, f": {kit.pitch}"),
        (f"Seated ({len(seats)} of {kit.seats[-1]}): ", names(seat.player for seat in seats)),
        kit.describe(table.options),
        (who(table.host), " starts it. The lobby closes ", When(expires_at, "soon"), "."),
        rows=[
            [
                Button("Join", f"sit:{id}", primary=True),
                Button("Start", f"start:{id}"),
                Button("Add house player", f"house:{id}") if len(seats) < kit.seats[-1] else None,
            ],
            [how, Button("Leave", f"stand:{id}"), Button("End game", f"end:{id}")],
            [Menu("Options", f"option:{id}", tuple(choices))],
        ],
        reactions={JOIN: (f"sit:{id}", f"unsit:{id}")},
        title=kit.title,
    )
