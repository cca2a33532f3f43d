"""A person's statement, and the club's by month."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice

from bot.chat.controls import unknown_control
from bot.features.fund.actions import ACCOUNTS, FUND, STATEMENT, THEIR_STATEMENT
from bot.features.fund.views import statements as views
from bot.framework import fields
from bot.framework.context import Context, LongRead, Work
from bot.framework.gate import Gate
from bot.framework.registry import form, page_of
from bot.language import _
from games.tea_game.week import Stretch, day_of
from storage import ledger, statements
from storage.clubs import Club
from storage.connection import Db
from storage.statements import Line

_IN_A_PAGE = 8


def _page(lines: Iterator[Line], number: int) -> views.Page:
    start = (max(number, 1) - 1) * _IN_A_PAGE
    found = list(islice(lines, start, start + _IN_A_PAGE + 1))
    return views.Page(found[:_IN_A_PAGE], max(number, 1), has_more=len(found) > _IN_A_PAGE)


@page_of(STATEMENT)
@Gate(FUND)
def of_person(ctx: Context, club: Club, person: str, page: int) -> LongRead:
    def read(db: Db) -> Work:
        lines = _page(statements.of_person(db, club, person), page)
        return lambda ctx: views.of_person(club, person, lines)

    return LongRead(read)


@form(THEIR_STATEMENT, lambda ctx, club: [fields.person("player", _("Whose statement?"))])
@Gate(FUND)
def of_another(ctx: Context, club: Club, *, player: str) -> LongRead:
    return of_person(ctx, club, player, 1)


@page_of(ACCOUNTS)
@Gate(FUND)
def of_club(ctx: Context, club: Club, month: int, page: int) -> LongRead:
    newest = [each.made_at for each in ledger.recent(ctx.db, club.id, 1)]
    first = day_of(min([ctx.now, *newest]), club.tz).replace(day=1)
    if month:
        if not (1970 < month // 100 < 9000 and 1 <= month % 100 <= 12):
            raise unknown_control()
        first = date(month // 100, month % 100, 1)
    last = (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    start, end = Stretch(first, last).instants(club.tz)

    def read(db: Db) -> Work:
        lines = _page(statements.of_tin(db, club, start, end), page)
        spent, near = (
            statements.spent(db, club, start, end),
            statements.either_side(db, club.id, start, end),
        )
        others = [day_of(each, club.tz) for each in near if each]
        return lambda ctx: views.of_club(club, first, spent, lines, others)

    return LongRead(read)
