"""The kitty's panel, and its lines on the home."""

from bot.chat.message import Control, Message
from bot.chat.request import Typed
from bot.features.fund import leftovers
from bot.features.fund.actions import (
    FUND,
    FUND_PAGE,
)
from bot.features.fund.views import book as views
from bot.framework.context import Context
from bot.framework.events import DOORS, WAITING_FOR_YOU, Waiting
from bot.framework.gate import Gate
from bot.framework.registry import command, page_of
from bot.language import _
from storage import ledger
from storage.clubs import Club

_RECENT = 8


@command(
    "fund show",
    _("The biscuit fund: its balance, who owes whom, and recent entries."),
    aliases=("fund",),
)
@page_of(FUND_PAGE)
@Gate(FUND)
def show(ctx: Context, club: Club, page: int = 1) -> Message:
    debts, entries = ledger.debts(ctx.db, club.id), ledger.recent(ctx.db, club.id, _RECENT)
    in_fund, unsettled = ledger.in_fund(ctx.db, club.id), leftovers.first(ctx, club) is not None
    # A typed look at the fund does not wait for Slack to say who is an admin.
    whip = ctx.request.admin is not None or not isinstance(ctx.request.act, Typed)
    return views.overview(
        club, ctx.user, in_fund, debts, entries, page, leftovers=unsettled, whip=whip
    )


@DOORS.listen
def door(ctx: Context, club: Club) -> list[Control]:
    return [FUND_PAGE.button(_("Kitty"), 1)]


@WAITING_FOR_YOU.listen
def my_debts(ctx: Context, club: Club) -> list[Waiting]:
    mine = ledger.debts_of(ctx.db, club.id, ctx.user)
    return [views.owing(club, mine)] if mine else []
