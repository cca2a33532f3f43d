"""Calling a whip-round."""

from bot.chat.message import Message
from bot.features.fund import amounts, book
from bot.features.fund.actions import FUND, WHIP_ROUND
from bot.features.fund.views import book as views
from bot.framework import roll_call
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, form
from bot.language import _
from games.refusal import NothingToDo
from games.tea_game import fund
from storage import ledger, members
from storage.clubs import Club


@command(
    "fund whip",
    _("Call a whip-round: so much from each of the kitty's members."),
    amounts.option(_("The amount is what each puts in.")),
    aliases=("whip", "whip round", "whip-round", "whipround", "fund whip-round", "fund whipround"),
    instead=lambda ctx, club, typed: WHIP_ROUND.form(
        draft=amounts.draft(club, {"amount": _so_much_each(typed.get("amount", ""))}), primary=True
    ),
)
@Gate(FUND, Role.TREASURER)
def typed_whip_round(ctx: Context, club: Club, *, amount: str) -> Message:
    each, note = amounts.read_line(ctx, club, _so_much_each(amount))
    return whip_round(ctx, club, amount=each, note=note)


def _so_much_each(text: str) -> str:
    return " ".join(each for each in text.split() if each.casefold() not in ("round", "of", "each"))


def _whip_round(ctx: Context, club: Club) -> list[Field]:
    return [amounts.field(club, _("How much each?")), amounts.note_field(_("What is it for?"))]


@form(WHIP_ROUND, _whip_round)
@Gate(FUND, Role.TREASURER)
def whip_round(ctx: Context, club: Club, *, amount: int, note: str = "") -> Message:
    roll_call.check_on(ctx, members.of(ctx.db, club.id))
    if not (asked := members.of(ctx.db, club.id)):
        raise NothingToDo(views.NOBODY_TO_ASK)
    entry = book.entry(ctx, club, ctx.user, "whip-round", amount, note=note)
    news = book.enter(ctx, entry, fund.whip_round(asked, amount))
    now, (called,) = ledger.book(ctx.db, club.id), ledger.recent(ctx.db, club.id, 1)
    ctx.announce(views.whip_round(news, called, [each for each in asked if now.of(each) < 0]))
    return book.said_back(ctx, club)
