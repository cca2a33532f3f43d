"""The kitty's panel, its lines on the home, and joining it."""

from bot.chat.message import Control, Message
from bot.features.fund import leftovers, settling
from bot.features.fund.actions import FUND, FUND_PAGE, MEMBERS_PAGE, MEMBERSHIP
from bot.features.fund.views import panel as views
from bot.framework.context import Context
from bot.framework.events import DOORS, WAITING_FOR_YOU, Waiting
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, page_of, press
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
        has_leftovers=leftovers.first(ctx, club) is not None,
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


@page_of(MEMBERS_PAGE)
@Gate(FUND)
def show_members(ctx: Context, club: Club, page: int) -> Message:
    book, sharing = ledger.book(ctx.db, club.id), members.of(ctx.db, club.id)
    return views.members(club, ctx.user, book, sharing, page)


@press(MEMBERSHIP)
@Gate(FUND)
def join_or_opt_out(ctx: Context, club: Club, joins: int) -> Message:
    member, shares = members.get(ctx.db, club.id, ctx.user), bool(joins)
    if shares != (ctx.user in members.of(ctx.db, club.id)):
        ctx.announce(views.joined(ctx.user, shares=shares))
    member.shares = shares
    members.MEMBERS.save(ctx.db, member, club.id)
    return views.membership(shares=shares)
