"""Paying into the tin."""

import re
from collections.abc import Mapping

from bot.chat.message import Control, Message, Text
from bot.features.fund import amounts, book, claims, treasurer
from bot.features.fund.actions import (
    DEPOSIT,
    FUND,
    INTO_THE_TIN,
    PAY_IN,
    PAYMENT,
)
from bot.features.fund.views import book as views
from bot.features.fund.views.settling import not_for_another, tin_or_colleague
from bot.features.votes import voting
from bot.framework import fields, options
from bot.framework.context import Context, RichRefusal
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role, has_role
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
    amounts.option(_("The amount is like 5, 3,50 or £3.50.")),
    options.person(
        "player", _("An admin or the treasurer can name whose cash it is."), required=False
    ),
    aliases=("pay",),
    instead=_payment_instead,
)
@Gate(FUND)
def typed_payment(ctx: Context, club: Club, *, amount: str, player: str | None = None) -> Message:
    paid, note = amounts.read_line(ctx, club, amount)
    if _WHICH_WAY.search(f"{fold(note)} {in_english(note, club.language)}"):
        raise amounts.unsure(amount)
    plan = ledger.settling(ctx.db, club.id)
    due = next((e for e in plan if (e.debtor, e.amount) == (ctx.user, paid)), None)
    if player and player != ctx.user:
        if not has_role(ctx, Role.TREASURER) or (due and due.creditor == player):
            raise RichRefusal(not_for_another(player, amounts.written(club, paid)))
    elif due and due.creditor != fund.TIN:
        raise RichRefusal(tin_or_colleague(club, due, ledger.latest_by(ctx.db, club.id, ctx.user)))
    return pay(ctx, club, amount=paid, note=note, player=player)


def _payment(ctx: Context, club: Club) -> list[Field]:
    whose = fields.person("player", _("Whose cash, if not yours?"), optional=True)
    mine = [amounts.field(club, _("How much?")), amounts.note_field(_("What is it for?"))]
    return mine + [whose] * Gate(None, Role.TREASURER).admits(ctx, {})


@form(PAY_IN, _payment)
@Gate(FUND)
def pay(
    ctx: Context, club: Club, *, amount: int, note: str = "", player: str | None = None
) -> Message:
    payer = None if player == ctx.user else player
    if payer:
        claims.must_be_answered(ctx, club, payer)
    elif asked := treasurer.ask(ctx, club, DEPOSIT, amount, note):
        return asked
    vote = voting.motion_by(ctx, club, PAYMENT, subject=payer, amount=amount, reason=note)
    return book.enter_or_ask(ctx, vote)


@press(INTO_THE_TIN)
@Gate(FUND)
def into_the_tin(ctx: Context, club: Club, amount: int, latest: int) -> Message:
    if latest != ledger.latest_by(ctx.db, club.id, ctx.user) or not 0 < amount <= LARGEST * 1000:
        raise NothingToDo(views.BOOK_HAS_CHANGED)
    return pay(ctx, club, amount=amount)


@voting.motion(PAYMENT, views.large_payment)
def _enter_payment(ctx: Context, club: Club, vote: Vote) -> Text:
    payer = vote.subject or vote.proposer
    entry = book.entry(ctx, club, vote.proposer, "paid in", vote.amount or 0, payer, vote.reason)
    return book.enter_transfer(ctx, entry)
