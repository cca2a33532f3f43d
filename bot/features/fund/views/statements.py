"""Statements, with the newest entry first."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import Control, Message, Text, say
from bot.features.fund.actions import ACCOUNTS, FUND_PAGE, STATEMENT, THEIR_STATEMENT
from bot.features.fund.views.book import describe, money
from bot.features.fund.views.entries import menu
from bot.framework.pages import way_back
from bot.language import _, formats
from bot.language.wording import turning, who
from games.tea_game.week import day_of

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.statements import Line

_NOTHING = _("There's nothing here yet.")


class Page(NamedTuple):
    lines: Sequence[Line]
    number: int
    has_more: bool


def of_person(club: Club, person: str, page: Page) -> Message:
    lines: list[Text] = [
        _("Statement for {name}, newest first. A balance with a minus is owed.", name=who(person))
    ]
    for month, entries in groupby(page.lines, lambda each: _day(club, each).replace(day=1)):
        lines.append(formats.capitalised(formats.month(month)))
        for each in entries:
            balance = money(club, each.balance_after, each.entry.money)
            sums = _("{change}, balance *{balance}*", change=_change(club, each), balance=balance)
            lines += [_entry(club, each), ("↳ ", sums)]
    others: list[Control] = [ACCOUNTS.button(_("Club statement"), 0, 1), THEIR_STATEMENT.form()]
    return _paged(club, lines, page, STATEMENT.begun(person), others)


def of_club(club: Club, month: date, spent: int, page: Page, others: Sequence[date]) -> Message:
    lines: list[Text] = [
        _(
            "*The club's statement for {month}.* Purchases came to {amount}.",
            month=formats.month(month),
            amount=money(club, spent),
        )
    ]
    for each in page.lines:
        tin = money(club, each.balance_after, each.entry.money)
        sums = _("{change}, in the tin *{tin}*", change=_change(club, each), tin=tin)
        lines += [_entry(club, each), ("↳ ", sums) if each.change else None]
    months = [
        ACCOUNTS.button(formats.capitalised(formats.month(each)), _number(each), 1)
        for each in others
    ]
    return _paged(club, lines, page, ACCOUNTS.begun(_number(month)), months)


def _paged(
    club: Club, lines: list[Text], page: Page, action: str, controls: Sequence[Control]
) -> Message:
    turn = turning(action, page.number, has_more=page.has_more)
    entries = menu(club, [each.entry for each in page.lines])
    return say(
        *lines,
        None if page.lines else _NOTHING,
        rows=[[*turn, *controls, way_back(FUND_PAGE(1)), entries]],
        page=f"{action}:{page.number}",
    )


def _number(month: date) -> int:
    return month.year * 100 + month.month


def _day(club: Club, line: Line) -> date:
    return day_of(line.entry.made_at, club.tz)


def _entry(club: Club, line: Line) -> Text:
    return formats.day_in_month(_day(club, line)), " · ", describe(club, line.entry)


def _change(club: Club, line: Line) -> Text:
    return "+" if line.change > 0 else None, money(club, line.change, line.entry.money)
