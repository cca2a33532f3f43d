"""The kitty's panel."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import Message, Text, say
from bot.features.fund.actions import (
    BISCUITS_PAGE,
    COUNT,
    FUND_PAGE,
    LEFTOVERS,
    MEMBERS_PAGE,
    PAY_IN,
    REMIND,
    SETTLE_UP,
    SPEND,
    STATEMENT,
    TREASURER,
    WHIP_ROUND,
)
from bot.features.fund.views import membership
from bot.features.fund.views.book import describe, in_the_tin, money
from bot.features.fund.views.entries import menu
from bot.features.fund.views.settling import Standing, lead
from bot.features.fund.views.treasurer import holds_the_tin
from bot.framework.events import Waiting
from bot.framework.pages import way_back
from bot.language import _, ngettext
from games.tea_game.fund import COMMON, Book

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.ledger import Entry

_MOST_RECENT = 3


class Kitty(NamedTuple):
    book: Book
    members: Sequence[str]
    recent: Sequence[Entry]
    mine: Standing
    has_leftovers: bool
    may_remind: bool


def panel(club: Club, me: str, kitty: Kitty) -> Message:
    lines, first = lead(club, kitty.mine)
    holder = None if kitty.mine.to_make else kitty.mine.treasurer
    controls = [
        *first,
        SETTLE_UP.button(_("Settle up")),
        SPEND.form(primary=not first),
        PAY_IN.form(),
        STATEMENT.button(_("Statement"), me, 1),
        MEMBERS_PAGE.button(_("Members"), 1),
        None if me in kitty.members else membership.button(is_member=False),
        BISCUITS_PAGE.button(_("Biscuit duties"), 1),
        COUNT.form(),
        REMIND.button(_("Remind")) if kitty.may_remind else None,
        WHIP_ROUND.form(),
        TREASURER.form(),
        LEFTOVERS.button(_("Settle for leavers"), 0) if kitty.has_leftovers else None,
    ]
    return say(
        *lines,
        in_the_tin(club, kitty.book.tin),
        *holds_the_tin(holder),
        _common(club, kitty.book),
        _sharing(me, kitty.members),
        *(("• ", describe(club, each)) for each in kitty.recent[:_MOST_RECENT]),
        rows=[[*controls, way_back(), menu(club, kitty.recent)]],
        page=FUND_PAGE(1),
    )


def _common(club: Club, book: Book) -> Text:
    amount = money(club, abs(common := book.of(COMMON)))
    if common > book.tin:
        return _(
            "Once everyone has paid, the kitty has {amount} of its own to spend.", amount=amount
        )
    if common > 0:
        return _(
            "The kitty has {amount} of its own, to spend before it charges anyone.", amount=amount
        )
    if common < 0:
        return _("The kitty is {amount} short. A whip-round would make that up.", amount=amount)
    return None


def _sharing(me: str, members: Sequence[str]) -> Text:
    if me not in members:
        return _("You aren't a member, so you share only what names you.")
    if len(members) == 1:
        return _("You are the only member so far. Anyone can join from their own panel.")
    return ngettext(
        "You share purchases with {n} other member.",
        "You share purchases with {n} other members.",
        len(members) - 1,
    )


def owing(club: Club, amount: int) -> Waiting:
    words = _("🍪 You owe the kitty {amount}.", amount=money(club, amount))
    return Waiting(words, [SETTLE_UP.button(_("Settle up"))])
