"""Who shares the kitty's purchases."""

from collections.abc import Sequence

from bot.chat.message import Message
from bot.features.fund.actions import CHANGE_MEMBERS, FUND, MEMBERS_PAGE, MEMBERSHIP
from bot.features.fund.views import membership as views
from bot.framework import fields
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import form, page_of, press
from bot.framework.roll_call import must_be_here
from bot.language import _
from storage import ledger, members
from storage.clubs import Club


@page_of(MEMBERS_PAGE)
@Gate(FUND)
def show(ctx: Context, club: Club, page: int) -> Message:
    book, sharing = ledger.book(ctx.db, club.id), members.of(ctx.db, club.id)
    return views.page(club, ctx.user, book, sharing, page)


@press(MEMBERSHIP)
@Gate(FUND)
def join_or_opt_out(ctx: Context, club: Club, joins: int) -> Message:
    if _change(ctx, club, [ctx.user], shares=bool(joins)):
        ctx.announce(views.joined(ctx.user, shares=bool(joins)))
    return views.yours(shares=bool(joins))


def _who_and_how(ctx: Context, club: Club) -> list[Field]:
    return [
        fields.people("people", _("Who?"), (), optional=False),
        fields.choice("change", _("Which way?"), views.CHANGES, "add"),
    ]


@form(CHANGE_MEMBERS, _who_and_how)
@Gate(FUND, Role.TREASURER)
def add_or_remove(ctx: Context, club: Club, *, people: tuple[str, ...], change: str) -> Message:
    must_be_here(ctx, "people", people)
    news = views.changed(ctx.user, people, shares=change == "add")
    if _change(ctx, club, people, shares=change == "add"):
        ctx.announce(news)
    return news


def _change(ctx: Context, club: Club, people: Sequence[str], *, shares: bool) -> bool:
    """Says whether that made any difference."""
    before = members.of(ctx.db, club.id)
    for person in people:
        members.choose(ctx.db, club.id, person, shares=shares)
    return members.of(ctx.db, club.id) != before
