"""Opening a table, and its lobby until the game starts."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.chat.message import Message, Text
from bot.features.rounds import raising
from bot.features.rounds.views import replies
from bot.features.tables import lobby_message
from bot.features.tables.actions import (
    ADD_HOUSE,
    AGAIN,
    DROP_HOUSE,
    HOW,
    LOBBY_EXPIRES,
    OPTION,
    SIT,
    START,
    START_WITH_HOUSE,
    TABLE,
    TICK,
)
from bot.features.tables.endings import table_of, unfinished_table
from bot.features.tables.games import game_of
from bot.features.tables.running_game import RunningGame
from bot.features.tables.views import lobby as views
from bot.features.tables.views.presenter import is_present
from bot.framework.context import Context, RichRefusal
from bot.framework.events import NAMES_LEARNED, WOKEN
from bot.framework.gate import Gate, Given, Role
from bot.framework.registry import press, timer, undeliverable, unthreaded
from bot.language.wording import HOUSE, HOUSE_NAMES, is_person
from bot.reading.words import printable
from games.refusal import BadInput, IllegalMove, NotAllowed, NothingToDo
from games.table_host import may_run_the_lobby
from storage import names, outbox, people, tables
from storage.clubs import Club
from storage.rewinding import SPOILT
from storage.tables import Options, Seat, Table
from storage.timers import Timer

MOST_IN_A_CHANNEL = 10
MOST_TABLES_EACH = 5
_UNNAMED, _LONGEST_NAME = "Player", 40


def open_table(
    ctx: Context,
    club: Club,
    game: str,
    options: Options,
    house: int,
    like: Table | None = None,
    invite: Sequence[str] = (),
) -> Message:
    ctx.must_be_able_to_post()
    if ctx.request.cannot_thread:
        raise NotAllowed(ctx.request.cannot_thread)
    running = tables.unfinished(ctx.db)
    here = (each for each in running if each.channel == ctx.place.channel)
    if sum(_is_busy(ctx, each) for each in here) >= MOST_IN_A_CHANNEL:
        raise NotAllowed(views.too_many_tables(MOST_IN_A_CHANNEL))
    if sum(each.host == ctx.user for each in running) >= MOST_TABLES_EACH:
        raise NotAllowed(views.too_many_of_theirs(MOST_TABLES_EACH))
    seats = with_house([_own_seat(ctx)], house)
    place = lobby_message.place_of(like) if like else ctx.place
    table = tables.TABLES.add(ctx.db, Table(0, game, club.id, *place, ctx.user, options, ctx.now))
    if like:
        like.rematch = table.id
        tables.TABLES.save(ctx.db, like)
    reseat(ctx, table, seats)
    if not ctx.request.has_threads:
        outbox.thread_opened(ctx.db, lobby_message.key(table), "")
    notes = _invite(ctx, club, table, invite, again=bool(like))
    return own_panel(ctx, table, *notes, views.OPENED, has_invited=bool(invite))


def _is_busy(ctx: Context, table: Table) -> bool:
    """A game with one person in it can wait a week, and must not keep others from a table."""
    return table.status == "waiting" or sum(map(is_present, tables.seats(ctx.db, table.id))) > 1


def _invite(
    ctx: Context, club: Club, table: Table, named: Sequence[str], *, again: bool
) -> list[Text]:
    try:
        invited, ping = raising.invite(ctx, club, named) if named else [], True
    except NotAllowed:
        if not again:
            raise
        # The limit on pings must not stop a second game.
        present = people.present(ctx.db, named, str(ctx.day_in(club)))
        invited, ping = [each.id for each in present], False
    if invited:
        call = views.invitation(table, invited, ping=ping)
        ctx.show(lobby_message.key(table, "call"), call, lobby_message.place_of(table))
    return replies.invited(named, invited)


def _switch_of_the_table(ctx: Context, given: Given) -> Gate | None:
    table = tables.get(ctx.db, given["table_id"])
    return Gate(table.game) if table else None


@press(SIT)
@Gate(None, then=_switch_of_the_table)
def sit(ctx: Context, table_id: int) -> Message:
    table, seats = find(ctx, table_id)
    if any(seat.player == ctx.user for seat in seats):
        raise NothingToDo(views.SEATED_ALREADY)
    if len(seats) == game_of(table).seats[-1] and not _drop_house(seats):
        raise RichRefusal(views.full(table))
    reseat(ctx, table, [*seats, _own_seat(ctx)])
    threaded = lobby_message.has_own_thread(ctx, table)
    return own_panel(ctx, table, views.SEATED_FOR_A_THREAD if threaded else views.SEATED)


@press(ADD_HOUSE)
@Gate(None, then=_switch_of_the_table)
def add_house(ctx: Context, table_id: int) -> Message:
    table, seats = _as_host(ctx, table_id, views.ONLY_THE_HOST_SEATS)
    if len(seats) == game_of(table).seats[-1]:
        raise IllegalMove(views.FULL)
    reseat(ctx, table, with_house(seats, 1))
    return own_panel(ctx, table)


@press(OPTION)
@Gate(None, then=_switch_of_the_table)
def set_option(ctx: Context, table_id: int, choice: str) -> Message:
    table, seats = _as_host(ctx, table_id, views.ONLY_THE_HOST_SETS)
    known = {f"{name}={value}": (name, value) for _, name, value in game_of(table).option_choices}
    unwanted = [
        seat for seat in seats if views.removal(seat) == choice and seat.player != table.host
    ]
    if unwanted:
        seats.remove(unwanted[0])
        ctx.whisper(ctx.place, unwanted[0].player, views.removed(table, ctx.user))
    elif choice in known:
        table.options.update([known[choice]])
        tables.TABLES.save(ctx.db, table)
    elif choice != DROP_HOUSE or not _drop_house(seats):
        raise BadInput(views.NO_SUCH_OPTION)
    reseat(ctx, table, seats)
    return own_panel(ctx, table)


@press(START)
@Gate(None, then=_switch_of_the_table)
def start(ctx: Context, table_id: int) -> Message:
    table, seats = _as_host(ctx, table_id, views.ONLY_THE_HOST_STARTS)
    if len(seats) < game_of(table).seats[0]:
        raise IllegalMove(views.TAKES_TWO)
    ctx.cancel_timer(LOBBY_EXPIRES, table.id)
    RunningGame.begin(ctx, table, seats).settle()
    dealt = views.dealt(table, threaded=lobby_message.has_own_thread(ctx, table))
    for seat in filter(is_present, seats):
        lobby_message.hand(ctx, table, seat, lambda: dealt, quiet=True)
    return dealt


@press(START_WITH_HOUSE)
@Gate(None, then=_switch_of_the_table)
def start_with_house(ctx: Context, table_id: int) -> Message:
    """Seats house players only if nobody has joined since they were offered."""
    table, seats = _as_host(ctx, table_id, views.ONLY_THE_HOST_STARTS)
    if len(seats) == 1:
        tables.reseat(ctx.db, table.id, with_house(seats, game_of(table).house_for_one))
    return start(ctx, table_id)


@press(AGAIN)
@Gate(None, then=_switch_of_the_table)
def play_again(ctx: Context, club: Club, table_id: int) -> Message:
    table = tables.get(ctx.db, table_id)
    if table is None or table.ended_at is None or table.daily:
        raise NothingToDo(views.NOT_OVER)
    if (rematch := tables.get(ctx.db, table.rematch or 0)) and rematch.status == "waiting":
        return sit(ctx, rematch.id)
    players = [seat.player for seat in tables.seats(ctx.db, table.id)]
    house = sum(each.startswith(HOUSE) for each in players)
    others = [each for each in players if is_person(each) and each != ctx.user]
    return open_table(ctx, club, table.game, table.options, house, like=table, invite=others)


@press(HOW)
@Gate(None, Role.EVEN_THE_BARRED)
def how_to_play(ctx: Context, table_id: int) -> Message:
    game = game_of(table := table_of(ctx, table_id))
    return views.how_to_play(game, game.defaults | table.options)


@timer(LOBBY_EXPIRES)
def expire(ctx: Context, due: Timer) -> None:
    table, seats = find(ctx, due.subject)
    if due.due < ctx.host.started_at:
        reseat(ctx, table, seats)
    else:
        lobby_message.abandon(ctx, table, seats, "expired")


@WOKEN.listen
def restart_waits_from_the_future(ctx: Context) -> None:
    for table in tables.unfinished(ctx.db):
        if table.status == "waiting" and ctx.is_from_the_future(table.opened_at):
            reseat(ctx, table, tables.seats(ctx.db, table.id))
        elif (saved := tables.snapshot(ctx.db, table.id)) and ctx.is_from_the_future(
            saved.timers.waiting_since
        ):
            ctx.set_timer(TICK, table.id, ctx.now)


@timer(SPOILT)
def abandon_restored(ctx: Context, due: Timer) -> None:
    table = unfinished_table(ctx, due.subject)
    lobby_message.abandon(ctx, table, tables.seats(ctx.db, table.id), "restored")


@undeliverable(TABLE)
def abandon_unseen(ctx: Context, table_id: int) -> None:
    if (table := tables.get(ctx.db, table_id)) and table.ended_at is None:
        lobby_message.abandon(ctx, table, tables.seats(ctx.db, table.id), "unposted")


@unthreaded(TABLE)
def play_in_the_channel(ctx: Context, table_id: int) -> None:
    if (table := tables.get(ctx.db, table_id)) and table.status == "playing":
        lobby_message.show(ctx, table, tables.seats(ctx.db, table.id))


@NAMES_LEARNED.listen
def name_the_unnamed(ctx: Context, learned: Mapping[str, str]) -> None:
    for table in tables.unfinished(ctx.db):
        seats = tables.seats(ctx.db, table.id)
        if late := [each for each in seats if each.name == _UNNAMED and each.player in learned]:
            for seat in late:
                seat.name = printable(learned[seat.player])[:_LONGEST_NAME] or _UNNAMED
            tables.SEATS.save_all(ctx.db, late, table.id)


def own_panel(ctx: Context, table: Table, *notes: Text, has_invited: bool = False) -> Message:
    seats = tables.seats(ctx.db, table.id)
    # What is shown does not wait to learn who is an admin.
    ends = table.host == ctx.user or bool(ctx.request.admin)
    runs = ends or _may_run(ctx, table, seats)
    return views.in_the_lobby(
        table, seats, notes, ctx.user, may_run=runs, may_end=ends, has_invited=has_invited
    )


def _may_run(ctx: Context, table: Table, seats: list[Seat]) -> bool:
    seated = [seat.player for seat in seats]
    return may_run_the_lobby(ctx.user, table.host, seated, ctx.now - table.opened_at)


def find(ctx: Context, table_id: int) -> tuple[Table, list[Seat]]:
    table, seats = unfinished_table(ctx, table_id), tables.seats(ctx.db, table_id)
    if table.status != "waiting":
        seated = bool(ctx.asked) and any(seat.player == ctx.user for seat in seats)
        raise RichRefusal(views.started(table, seated=seated))
    return table, seats


def _as_host(ctx: Context, table_id: int, refusal: str) -> tuple[Table, list[Seat]]:
    table, seats = find(ctx, table_id)
    if not (_may_run(ctx, table, seats) or ctx.is_admin):
        raise NotAllowed(refusal)
    return table, seats


def reseat(ctx: Context, table: Table, seats: list[Seat]) -> None:
    tables.reseat(ctx.db, table.id, seats)
    expires_at = ctx.now + game_of(table).lobby_time(table.options)
    ctx.set_timer(LOBBY_EXPIRES, table.id, expires_at)
    lobby_message.show(ctx, table, seats, expires_at)
    if ctx.asked and ctx.user != table.host:
        panel = views.in_the_lobby(table, seats, (), table.host, may_run=True, may_end=True)
        ctx.whisper(lobby_message.place_of(table), table.host, replace(panel, quiet=True))


def _own_seat(ctx: Context) -> Seat:
    """Waits for no name. One that is missing is looked up for the lobby's message."""
    name = ctx.request.name or "".join(each.name for each in names.of(ctx.db, [ctx.user]))
    return Seat(0, ctx.user, printable(name)[:_LONGEST_NAME] or _UNNAMED)


def with_house(seats: Sequence[Seat], more: int) -> list[Seat]:
    """Adds house players, each under the first name that is free."""
    free = [name for name in HOUSE_NAMES if all(seat.player != HOUSE + name for seat in seats)]
    added = enumerate(free[:more], len(seats))
    return [*seats, *(Seat(number, HOUSE + name, name) for number, name in added)]


def _drop_house(seats: list[Seat]) -> bool:
    if house := [seat for seat in seats if not is_person(seat.player)]:
        seats.remove(house[-1])
    return bool(house)
