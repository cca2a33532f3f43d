"""What follows a daily party: its result, its review and the day's board."""

from collections.abc import Sequence

from bot.chat.message import Message
from bot.features.tables import streaks
from bot.features.tables.actions import DAYS_BOARD, PARTY, REVIEW, SHARE_DAILY
from bot.features.tables.running_game import RunningGame
from bot.features.tables.views import daily as views
from bot.features.tables.views import review as review_views
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import press
from bot.language.wording import is_person
from games.queens_party import review
from games.queens_party.daily import place
from games.queens_party.deals import PLAYER, Deal
from games.queens_party.game import Party
from games.refusal import NotAllowed
from games.table import Move
from storage import dailies, outbox, tables
from storage.dailies import Daily, Day
from storage.tables import Table

_MOST_ON_THE_BOARD = 20


def table_of(ctx: Context, game: Daily) -> Table:
    table = tables.get(ctx.db, game.id)
    assert table is not None
    return table


def deal_of(ctx: Context, day: Day) -> Deal:
    """Takes the deck from the day's first game, as the host may have changed theirs since."""
    first = RunningGame.resume(ctx, table_of(ctx, dailies.on(ctx.db, day.day)[0])).game
    assert isinstance(first, Party)
    return Deal(dailies.seed(ctx.db, day.day), day.deal, first.cards)


def outcome(ctx: Context, table: Table) -> Message:
    game = dailies.get(ctx.db, table.id)
    assert game is not None
    is_todays = game.date >= streaks.today(ctx)
    if table.status == "abandoned":
        return views.given_up(table, is_todays=is_todays)
    running, finishers = RunningGame.resume(ctx, table), _finishers(ctx, game.day)
    mine = _standing(ctx, game, finishers)
    return views.over(mine, len(finishers), running.seats, running.story(), is_todays=is_todays)


@press(REVIEW)
@Gate(PARTY)
def go_over(ctx: Context, table_id: int, page: int) -> Message:
    game = _own_finished(ctx, table_id, views.NOT_YOURS_TO_REVIEW)
    running, day = RunningGame.resume(ctx, table_of(ctx, game)), dailies.day(ctx.db, game.day)
    assert day is not None and isinstance(running.game, Party)
    deal = Deal(dailies.seed(ctx.db, day.day), day.deal, running.game.cards)
    moves = ((each.seat or 0, Move.parse(each.move)) for each in tables.moves(ctx.db, table_id))
    choices = list(review.choices(deal.set_up(), PLAYER, moves))
    return review_views.review(game, choices, running.seating, page)


@press(SHARE_DAILY)
@Gate(PARTY)
def share(ctx: Context, table_id: int) -> Message:
    game, channel = _own_finished(ctx, table_id, views.NOT_YOURS_TO_SHARE), ctx.place.channel
    ctx.must_be_able_to_post()
    dailies.share(ctx.db, game, channel)
    sharers = [each for each in _finishers(ctx, game.day) if channel in each.shared_in]
    key = DAYS_BOARD(game.date.toordinal(), channel)
    if (earlier := outbox.find(ctx.db, key)) and earlier.posts.given_up:
        ctx.remove(key)
        earlier = None
    best = sorted(sharers, key=lambda each: -each.above_par)[:_MOST_ON_THE_BOARD]
    rows = [_standing(ctx, each, sharers) for each in best]
    ctx.show(key, views.board(game.date, rows, more=len(sharers) - len(best)), ctx.place)
    return views.shared(game, earlier)


def _own_finished(ctx: Context, table_id: int, refusal: str) -> Daily:
    game = dailies.get(ctx.db, table_id)
    if game is None or game.status != "finished" or game.host != ctx.user:
        raise NotAllowed(refusal)
    return game


def _finishers(ctx: Context, day: str) -> list[Daily]:
    return [e for e in dailies.on(ctx.db, day) if e.status == "finished" and is_person(e.host)]


def _standing(ctx: Context, game: Daily, among: Sequence[Daily]) -> views.Standing:
    rank = place(game.above_par, (each.above_par for each in among))
    return views.Standing(game, rank, dailies.streak_at(ctx.db, game))
