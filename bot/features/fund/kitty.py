"""The fund as a kitty: buying anything from it, and a whip-round to fill it."""

from bot.chat.message import Message, Text
from bot.features.fund import amounts, book
from bot.features.fund.actions import FUND, SPEND, SPENDING, WHIP_ROUND
from bot.features.fund.views import book as views
from bot.features.votes import voting
from bot.framework import options
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, form
from bot.language import _
from games.refusal import NothingToDo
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
    sharers = people.players(ctx.db, club.id, _regulars(ctx, club) or [buyer])
    postings = fund.buy(buyer, cost, ledger.in_fund(ctx.db, club.id), sharers)
    people.PLAYERS.save_all(ctx.db, sharers, club.id)
    details = views.who_pays(club, buyer, postings, forfeit=False)
    return book.enter(ctx, club, buyer, "spent", cost, postings, details, note=vote.reason)


@command(
    "fund whip",
    _("Call a whip-round: so much each from the last 30 days' players."),
    options.words(
        "amount",
        _("The amount is what each puts in."),
        takes="loose",
        required=True,
        preview=amounts.preview,
    ),
    aliases=("whip", "whip round", "whip-round", "whipround", "fund whip-round", "fund whipround"),
    instead=lambda ctx, club, typed: WHIP_ROUND.form(
        draft=amounts.draft(club, {"amount": _so_much_each(typed.get("amount", ""))}), primary=True
    ),
)
@Gate(FUND, Role.ADMIN)
def typed_whip_round(ctx: Context, club: Club, *, amount: str) -> Message:
    each, note = amounts.read_line(ctx, club, _so_much_each(amount))
    return whip_round(ctx, club, amount=each, note=note)


def _so_much_each(text: str) -> str:
    return " ".join(each for each in text.split() if each.casefold() not in ("round", "of", "each"))


def _whip_round(ctx: Context, club: Club) -> list[Field]:
    return [amounts.field(club, _("How much each?")), amounts.note_field(_("What is it for?"))]


@form(WHIP_ROUND, _whip_round)
@Gate(FUND, Role.ADMIN)
def whip_round(ctx: Context, club: Club, *, amount: int, note: str = "") -> Message:
    if not (players := _regulars(ctx, club)):
        raise NothingToDo(views.NOBODY_TO_ASK)
    postings, details = fund.whip_round(players, amount), views.asked_of(players)
    news = book.enter(ctx, club, ctx.user, "whip-round", amount, postings, details, note=note)
    ctx.announce(views.whip_round(news))
    return book.said_back(ctx, club)


def _regulars(ctx: Context, club: Club) -> list[str]:
    lately = people.played_since(ctx.db, club.id, ctx.now - VOTING_DAYS * DAY)
    return voting.not_barred(ctx, [each.id for each in lately])
