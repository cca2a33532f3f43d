"""Paying into the tin."""

import re
from collections.abc import Mapping

from bot.chat.message import Control, Message, Text
from bot.features.fund import amounts, book
from bot.features.fund.actions import (
    FUND,
    INTO_THE_TIN,
    PAY_IN,
    PAYMENT,
)
from bot.features.fund.entries import SHOP_REFUND
from bot.features.fund.views import book as views
from bot.features.votes import voting
from bot.framework import fields, options
from bot.framework.context import Context, RichRefusal
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, form, press
from bot.language import _
from bot.reading.languages import in_english
from bot.reading.money import LARGEST
from bot.reading.words import fold, tagged
from games.refusal import NothingToDo
from games.tea_game import fund
from storage import ledger
from storage.clubs import Club
from storage.votes import Vote

# In a note, these may mean that the money went to a colleague, or came out of the tin.
_WHICH_WAY = re.compile(
    r"\b(?:to|from|back|out|owe[sd]?|not|refund\w*|an|aus|zurück|para|pra|rembours\w+|dev[ou]\w+)\b"
)


def _payment_instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    whose = "".join(tagged(typed.get("player", ""), "@")[:1])
    return PAY_IN.form(draft=amounts.draft(club, typed) | {"player": whose}, primary=True)


@command(
    "fund pay",
    _("Note that you have put money in the tin."),
    options.words(
        "amount",
        _("The amount is like 5, 3,50 or £3.50."),
        takes="loose",
        required=True,
        preview=amounts.preview,
    ),
    options.person("player", _("An admin can name whose cash it is."), required=False),
    aliases=("pay",),
    instead=_payment_instead,
)
@Gate(FUND)
def typed_payment(ctx: Context, club: Club, *, amount: str, player: str | None = None) -> Message:
    paid, note = amounts.read_line(ctx, club, amount)
    if _WHICH_WAY.search(f"{fold(note)} {in_english(note, club.language)}"):
        raise amounts.unsure(amount)
    mine = [e for e in ledger.debts_of(ctx.db, club.id, ctx.user) if e.creditor != fund.TIN]
    in_all = sum(each.amount for each in mine)
    if player and player != ctx.user:
        to_them = [each for each in mine if each.creditor == player]
        if not ctx.is_admin or any(each.amount == paid for each in to_them):
            raise RichRefusal(views.not_for_another(club, to_them))
    elif likely := [each for each in mine if paid in (each.amount, in_all)]:
        latest = ledger.latest_by(ctx.db, club.id, ctx.user)
        raise RichRefusal(views.tin_or_debt(club, paid, likely, latest))
    return pay(ctx, club, amount=paid, note=note, player=player)


def _payment(ctx: Context, club: Club) -> list[Field]:
    whose = fields.person("player", _("Whose cash, if not yours?"), optional=True)
    mine = [amounts.field(club, _("How much?")), amounts.note_field(_("What is it for?"))]
    return mine + [whose] * Gate(None, Role.ADMIN).admits(ctx, {})


@form(PAY_IN, _payment)
@Gate(FUND)
def pay(
    ctx: Context, club: Club, *, amount: int, note: str = "", player: str | None = None
) -> Message:
    payer = None if player == ctx.user else player
    vote = voting.motion_by(ctx, club, PAYMENT, subject=payer, amount=amount, reason=note)
    return book.enter_or_ask(ctx, vote)


@press(INTO_THE_TIN)
@Gate(FUND)
def into_the_tin(ctx: Context, club: Club, amount: int, latest: int) -> Message:
    if latest != ledger.latest_by(ctx.db, club.id, ctx.user) or not 0 < amount <= LARGEST * 1000:
        raise NothingToDo(views.BOOK_HAS_CHANGED)
    return book.enter_or_ask(ctx, voting.motion_by(ctx, club, PAYMENT, amount=amount))


@voting.motion(PAYMENT, views.large_payment)
def _enter_payment(ctx: Context, club: Club, vote: Vote) -> Text:
    payer, amount = vote.subject or vote.proposer, vote.amount or 0
    owed = 0 if vote.value == SHOP_REFUND else book.owed(ctx, club, payer, fund.TIN)
    postings = fund.pay_in(payer, amount, owed)
    return book.enter(
        ctx,
        club,
        vote.proposer,
        "paid in",
        amount,
        postings,
        subject=vote.subject,
        note=vote.reason,
    )
