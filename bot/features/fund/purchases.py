"""Buying anything for the club."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat.message import Message, Text
from bot.features.fund import amounts, book
from bot.features.fund.actions import FUND, SPEND, SPENDING
from bot.features.fund.views import book as views
from bot.features.votes import voting
from bot.framework import options
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate
from bot.framework.registry import command, form
from bot.language import _
from games.tea_game import purchases
from games.tea_game.fund import Book
from storage import ledger, members, people
from storage.clubs import Club
from storage.votes import Vote


@command(
    "fund spend",
    _("Note something that you bought for the club."),
    options.words(
        "amount",
        _("The amount, and what it was for, like 1.45 milk."),
        takes="loose",
        required=True,
        preview=amounts.preview,
    ),
    aliases=("spend", "spent", "fund spent"),
    instead=lambda ctx, club, typed: SPEND.form(draft=amounts.draft(club, typed), primary=True),
)
@Gate(FUND)
def typed_purchase(ctx: Context, club: Club, *, amount: str) -> Message:
    cost, note = amounts.read_line(ctx, club, amount)
    return spend(ctx, club, amount=cost, note=note)


def _purchase(ctx: Context, club: Club) -> list[Field]:
    return [amounts.field(club, _("What did it cost?")), amounts.note_field(_("What was it?"))]


@form(SPEND, _purchase)
@Gate(FUND)
def spend(ctx: Context, club: Club, *, amount: int, note: str = "") -> Message:
    return book.enter_or_ask(ctx, voting.motion_by(ctx, club, SPENDING, amount=amount, reason=note))


@voting.motion(SPENDING, views.large_purchase)
def _enter_spending(ctx: Context, club: Club, vote: Vote) -> Text:
    members.enrol(ctx.db, club.id, vote.proposer)
    return enter(ctx, club, vote, members.of(ctx.db, club.id))


def enter(
    ctx: Context, club: Club, vote: Vote, sharing: Sequence[str], duty: int | None = None
) -> Text:
    """Enters the purchase that a motion describes."""
    buyer, cost = vote.proposer, vote.amount or 0
    sharers = people.players(ctx.db, club.id, sharing or [buyer])
    kitty = Book() if vote.value == "collect" else ledger.book(ctx.db, club.id)
    purchase = purchases.buy(buyer, cost, sharers, kitty)
    people.PLAYERS.save_all(ctx.db, sharers, club.id)
    entry = book.entry(ctx, club, buyer, "bought" if duty else "spent", cost, note=vote.reason)
    return book.enter(ctx, replace(entry, duty=duty), purchase.postings())
