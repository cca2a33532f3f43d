"""Today's party: one private game a day, on the same deal for the whole server."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from bot.chat.message import Message
from bot.features.tables import daily_results, lobby, lobby_message, streaks
from bot.features.tables.actions import DAILY, PARTY
from bot.features.tables.decks import standard_deck
from bot.features.tables.running_game import RunningGame
from bot.features.tables.views import daily as views
from bot.framework.context import Context, LongRead, Reply, RichRefusal
from bot.framework.events import PERSON_LEFT
from bot.framework.gate import Gate
from bot.framework.registry import press
from games.queens_party import deals
from games.queens_party.deck import Deck
from storage import dailies, notes, tables
from storage.clubs import Club
from storage.connection import Db
from storage.dailies import Daily, Day
from storage.tables import Seat, Table, TableTimers


@press(DAILY)
@Gate(PARTY)
def play(ctx: Context, club: Club) -> Reply:
    """An unfinished game comes first, or anyone could drop one that was going badly."""
    today = streaks.today(ctx)
    mine = dailies.latest(ctx.db, ctx.user, str(today))
    if unfinished := next((each for each in mine if each.status == "playing"), None):
        running = RunningGame.resume(ctx, daily_results.table_of(ctx, unfinished))
        note = views.finish_first(unfinished.date) if unfinished.date < today else None
        return running.panel(running.seats[deals.PLAYER], note)
    if played := next((each for each in mine if _stands_for(ctx, each, today)), None):
        return daily_results.outcome(ctx, daily_results.table_of(ctx, played))
    if day := dailies.day(ctx.db, str(today)):
        return _begin(ctx, daily_results.deal_of(ctx, day), day)
    if notes.get(ctx.db, dailies.SECRET) is None:
        notes.put(ctx.db, dailies.SECRET, f"{ctx.rng.getrandbits(128):032x}")
    return LongRead(partial(_choose, day=str(today), deck=ctx.host.deck or standard_deck()))


def _stands_for(ctx: Context, game: Daily, today: date) -> bool:
    """A change of zone must not bring back an earlier day."""
    return game.date == today or not ctx.is_from_the_future(game.opened_at)


def _choose(db: Db, day: str, deck: Deck) -> Callable[[Context], Reply]:
    """Plays dozens of games, so it runs outside any transaction."""
    chosen = None if dailies.day(db, day) else deals.choose(dailies.seed(db, day), deck)

    def begin(ctx: Context) -> Reply:
        # A colleague may have got there first, or midnight come.
        if chosen is None or dailies.day(ctx.db, day) or day != str(streaks.today(ctx)):
            return play(ctx, ctx.found_club())
        deal, par = chosen
        dailies.DAYS.save(ctx.db, dealt := Day(day, deal.number, par))
        return _begin(ctx, deal, dealt)

    return begin


def _begin(ctx: Context, deal: deals.Deal, day: Day) -> Message:
    db = ctx.db
    if day.marks is None:
        # A change of zone has brought it back.
        raise RichRefusal(views.DAY_IS_OVER)
    if dailies.mark(db, day.day, ctx.user) in day.marks:
        raise RichRefusal(views.PLAYED_BEFORE_ERASING)
    club = streaks.main_club(ctx).id
    table = Table(0, PARTY, club, *ctx.place, ctx.user, {"daily": day.day}, ctx.now, "playing")
    table = tables.TABLES.add(db, table)
    seats = lobby.with_house([Seat(0, ctx.user, "")], deals.SEATS - 1)
    tables.reseat(db, table.id, seats)
    dailies.add(db, table.id, day.day)
    streaks.settle_when_it_ends(ctx, date.fromisoformat(day.day))
    running = RunningGame(ctx, table, seats, deal.set_up(), TableTimers())
    running.settle()
    return running.panel(seats[deals.PLAYER], views.WELCOME)


@PERSON_LEFT.listen
def close_their_games(ctx: Context, player: str) -> None:
    # After a change of zone, yesterday may not be settled yet.
    for game in dailies.latest(ctx.db, player, str(streaks.today(ctx) - timedelta(days=1))):
        if game.status == "playing":
            lobby_message.abandon(ctx, daily_results.table_of(ctx, game), [], "deserted")
        if (day := dailies.day(ctx.db, game.day)) and day.marks is not None:
            day.marks = sorted({*day.marks, dailies.mark(ctx.db, game.day, player)})
            dailies.DAYS.save(ctx.db, day)
