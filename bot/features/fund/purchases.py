"""Buying anything for the club."""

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
from games.tea_game import fund
from games.tea_game.players import DAY, VOTING_DAYS
from storage import ledger, people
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


@voting.motion(SPENDING, views.large_spending)
def _enter_spending(ctx: Context, club: Club, vote: Vote) -> Text:
    buyer, cost = vote.proposer, vote.amount or 0
    sharers = people.players(ctx.db, club.id, regulars(ctx, club) or [buyer])
    postings = fund.buy(buyer, cost, ledger.in_fund(ctx.db, club.id), sharers)
    people.PLAYERS.save_all(ctx.db, sharers, club.id)
    details = views.who_pays(club, buyer, postings, forfeit=False)
    return book.enter(ctx, club, buyer, "spent", cost, postings, details, note=vote.reason)


def regulars(ctx: Context, club: Club) -> list[str]:
    lately = people.played_since(ctx.db, club.id, ctx.now - VOTING_DAYS * DAY)
    return voting.not_barred(ctx, [each.id for each in lately])
