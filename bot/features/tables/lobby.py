"""Opening a table, sitting down, starting, standing up and ending."""

from contextlib import suppress

from bot.chat.message import Button, Message, say
from bot.chat.wording import HOUSE, HOUSE_NAMES, is_person
from bot.framework.context import Context
from bot.framework.registry import press, timer, undeliverable, unthreaded
from bot.reading.words import printable
from bot.tables import poster
from bot.tables.kits import KITS
from bot.tables.sitting import Sitting, TooNew
from games.refusal import BadInput, IllegalMove, NotAllowed, NothingToDo
from storage import outbox, tables
from storage.rewinding import SPOILT
from storage.tables import Options, Seat, Table
from storage.timers import Timer

MOST_IN_A_CHANNEL = 10
MOST_LOBBIES_EACH = 5
# After this long, a host who has not started is taken to have vanished.
HOST_TIME = 180


def open_table(
    ctx: Context, game: str, options: Options, house: int, like: Table | None = None
) -> Message:
    ctx.must_be_able_to_post()
    if ctx.request.cannot_thread:
        raise NotAllowed(ctx.request.cannot_thread)
    running = tables.unfinished(ctx.db)
    if sum(each.channel == ctx.place.channel for each in running) >= MOST_IN_A_CHANNEL:
        raise NotAllowed(f"{MOST_IN_A_CHANNEL} tables are open here, which is the limit. Join one!")
    if (
        sum(each.host == ctx.user and each.status == "waiting" for each in running)
        >= MOST_LOBBIES_EACH
    ):
        raise NotAllowed(f"You have {MOST_LOBBIES_EACH} lobbies open. Start or end one first.")
    seats = [_own_seat(ctx)]
    for _ in range(house):
        seats.append(_house_seat(seats))
    place = poster.place_of(like) if like else ctx.place
    table = tables.TABLES.add(
        ctx.db, Table(0, game, ctx.club.id, *place, ctx.user, options, ctx.now)
    )
    if like:
        like.rematch = table.id
        tables.TABLES.save(ctx.db, like)
    _reseat(ctx, table, seats)
    if not ctx.request.has_threads:
        outbox.thread_opened(ctx.db, poster.key(table), "")
    return say(
        "Your table is open in the channel. Start it when everyone is seated.",
        rows=[[Button("Start", f"start:{table.id}", primary=True)]] if house else [],
    )


@press("sit")
def sit(ctx: Context, table_id: int) -> Message:
    table, seats = _lobby(ctx, table_id)
    if any(seat.player == ctx.user for seat in seats):
        raise NothingToDo("You have a seat already.")
    if len(seats) == KITS[table.game].seats[-1] and not _drop_house(seats):
        raise IllegalMove(f"The table is full. `/tea {table.game}` opens another.")
    _reseat(ctx, table, [*seats, _own_seat(ctx)])
    where = " The game will be in the lobby's thread." * poster.has_own_thread(ctx, table)
    return say(f"You have a seat.{where}")


@press("house")
def add_house(ctx: Context, table_id: int) -> None:
    table, seats = _as_host(ctx, table_id, "add house players")
    if len(seats) == KITS[table.game].seats[-1]:
        raise IllegalMove("The table is full.")
    _reseat(ctx, table, [*seats, _house_seat(seats)])


@press("option")
def set_option(ctx: Context, table_id: int, choice: str) -> None:
    table, seats = _as_host(ctx, table_id, "change the options")
    known = {f"{name}={value}": (name, value) for _, name, value in KITS[table.game].option_choices}
    if choice in known:
        table.options.update([known[choice]])
        tables.TABLES.save(ctx.db, table)
    elif choice != poster.DROP_HOUSE or not _drop_house(seats):
        raise BadInput("That isn't an option at this table.")
    _reseat(ctx, table, seats)


@press("start")
def start(ctx: Context, table_id: int) -> Message:
    table, seats = _as_host(ctx, table_id, "start the game")
    if len(seats) < KITS[table.game].seats[0]:
        raise IllegalMove("It takes two. Wait for a colleague, or press “Add house player”.")
    ctx.cancel_timer("lobby", table.id)
    Sitting.begin(ctx, table, seats).settle()
    return say(
        "Dealt. Open the lobby's thread to play." if poster.has_own_thread(ctx, table) else "Dealt."
    )


@press("stand")
def stand_up(ctx: Context, table_id: int) -> Message:
    table = unfinished_table(ctx, table_id)
    playing = table.status == "playing"
    if not _vacate(ctx, table, ctx.user):
        raise NothingToDo("You aren't playing at this table.")
    if playing and table.ended_at is None:
        return say("A house player has your seat. “My cards” takes it back.")
    return say("You've left the table.")


@press("unsit")
def take_back_reaction(ctx: Context, table_id: int) -> Message:
    """Only in the lobby: the reaction may be taken back just as the game starts."""
    _lobby(ctx, table_id)
    return stand_up(ctx, table_id)


@press("end")
def end_game(ctx: Context, table_id: int) -> Message:
    table = unfinished_table(ctx, table_id)
    if table.host != ctx.user and not ctx.is_admin:
        raise NotAllowed("Only the host or a server admin can end the game. You can Leave it.")
    poster.abandon(ctx, table, tables.seats(ctx.db, table.id), "ended")
    return say("Ended.")


@press("again")
def play_again(ctx: Context, table_id: int) -> Message:
    table = tables.get(ctx.db, table_id)
    if table is None or table.ended_at is None:
        raise NothingToDo("That game isn't over yet.")
    if (rematch := tables.get(ctx.db, table.rematch or 0)) and rematch.status == "waiting":
        return sit(ctx, rematch.id)
    house = sum(seat.player.startswith(HOUSE) for seat in tables.seats(ctx.db, table.id))
    return open_table(ctx, table.game, table.options, house, like=table)


@press("how")
def how_to_play(ctx: Context, table_id: int) -> Message:
    if (table := tables.get(ctx.db, table_id)) is None:
        raise NothingToDo("I can't find that table.")
    return KITS[table.game].how_to_play(table.options)


@timer("lobby")
def expire(ctx: Context, due: Timer) -> None:
    table, seats = _lobby(ctx, due.subject)
    if due.due < ctx.host.started_at:
        _reseat(ctx, table, seats)
    else:
        poster.abandon(ctx, table, seats, "expired")


@timer(SPOILT)
def abandon_restored(ctx: Context, due: Timer) -> None:
    table = unfinished_table(ctx, due.subject)
    poster.abandon(ctx, table, tables.seats(ctx.db, table.id), "restored")


@undeliverable("table")
def abandon_unseen(ctx: Context, table_id: int) -> None:
    if (table := tables.get(ctx.db, table_id)) and table.ended_at is None:
        poster.abandon(ctx, table, tables.seats(ctx.db, table.id), "unposted")


@unthreaded("table")
def play_in_the_channel(ctx: Context, table_id: int) -> None:
    if (table := tables.get(ctx.db, table_id)) and table.status == "playing":
        poster.show(ctx, table, tables.seats(ctx.db, table.id))


def stand_up_everywhere(ctx: Context, player: str) -> None:
    for table in tables.unfinished(ctx.db):
        with suppress(TooNew):
            _vacate(ctx, table, player)


def unfinished_table(ctx: Context, table_id: int) -> Table:
    table = tables.get(ctx.db, table_id)
    if table is None or table.ended_at is not None:
        raise NothingToDo("That game is over. “Play again” starts another.")
    return table


def _vacate(ctx: Context, table: Table, player: str) -> bool:
    if table.status == "playing":
        sitting = Sitting.resume(ctx, table)
        seat = next(
            (each for each in sitting.seats if each.player == player and not each.away), None
        )
        if seat:
            sitting.set_away(seat, True)
            sitting.settle()
        return seat is not None
    seats = tables.seats(ctx.db, table.id)
    staying = [seat for seat in seats if seat.player != player]
    if len(staying) == len(seats):
        return False
    if people := [seat.player for seat in staying if is_person(seat.player)]:
        table.host = table.host if table.host in people else people[0]
        tables.TABLES.save(ctx.db, table)
        _reseat(ctx, table, staying)
    else:
        poster.abandon(ctx, table, staying, "deserted")
    return True


def _lobby(ctx: Context, table_id: int) -> tuple[Table, list[Seat]]:
    if (table := unfinished_table(ctx, table_id)).status != "waiting":
        raise NothingToDo(f"That game has started. `/tea {table.game}` opens another table.")
    return table, tables.seats(ctx.db, table.id)


def _as_host(ctx: Context, table_id: int, to: str) -> tuple[Table, list[Seat]]:
    table, seats = _lobby(ctx, table_id)
    stepping_in = ctx.now >= table.opened_at + HOST_TIME and any(
        s.player == ctx.user for s in seats
    )
    if not (table.host == ctx.user or stepping_in or ctx.is_admin):
        raise NotAllowed(
            f"Only the host can {to}, or anyone seated once the lobby is 3 minutes old."
        )
    return table, seats


def _reseat(ctx: Context, table: Table, seats: list[Seat]) -> None:
    tables.reseat(ctx.db, table.id, seats)
    expires_at = ctx.now + poster.lobby_time(table)
    ctx.set_timer("lobby", table.id, expires_at)
    poster.show(ctx, table, seats, expires_at)


def _own_seat(ctx: Context) -> Seat:
    return Seat(0, ctx.user, printable(ctx.name)[:40] or "Player")


def _house_seat(seats: list[Seat]) -> Seat:
    name = next(each for each in HOUSE_NAMES if all(seat.player != HOUSE + each for seat in seats))
    return Seat(0, HOUSE + name, name)


def _drop_house(seats: list[Seat]) -> bool:
    if house := [seat for seat in seats if not is_person(seat.player)]:
        seats.remove(house[-1])
    return bool(house)
