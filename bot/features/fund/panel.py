"""The kitty's panel, and its lines on the home."""

from bot.chat.message import Control, Message
from bot.features.fund import leftovers, settling
from bot.features.fund.actions import FUND, FUND_PAGE
from bot.features.fund.views import panel as views
from bot.framework.context import Context
from bot.framework.events import DOORS, WAITING_FOR_YOU, Waiting
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, page_of
from bot.language import _
from games.tea_game.fund import COMMON
from storage import ledger, members
from storage.clubs import Club

_RECENT = 10


@command("fund show", _("The kitty: your balance, the tin, and recent entries."), aliases=("fund",))
@page_of(FUND_PAGE)
@Gate(FUND)
def show(ctx: Context, club: Club, page: int = 1) -> Message:
    book = ledger.book(ctx.db, club.id)
    others_owe = any(
        held < 0 for who, held in book.balances.items() if who not in (ctx.user, COMMON)
    )
    is_owed = book.of(ctx.user) > 0 or Gate(None, Role.TREASURER).admits(ctx, {})
    kitty = views.Kitty(
        book,
        members.of(ctx.db, club.id),
        ledger.recent(ctx.db, club.id, _RECENT),
        settling.standing(ctx, club),
        has_leftovers=bool(leftovers.every(ctx, club)),
        may_remind=others_owe and is_owed,
    )
    return views.panel(club, ctx.user, kitty)


@DOORS.listen
def door(ctx: Context, club: Club) -> list[Control]:
    return [FUND_PAGE.button(_("Kitty"), 1)]


@WAITING_FOR_YOU.listen
def my_debt(ctx: Context, club: Club) -> list[Waiting]:
    owed = settling.still_to_pay(ctx, club, ctx.user)
    return [views.owing(club, owed)] if owed else []
