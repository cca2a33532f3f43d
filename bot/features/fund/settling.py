"""Settling up."""

from bot.chat.message import Message, Text, say
from bot.features.fund import book
from bot.features.fund.actions import (
    ALL_PAID,
    FUND,
    I_HAVE_PAID,
    PAID_ME,
    PAYMENT,
    REPAYMENT,
)
from bot.features.fund.views import book as views
from bot.features.votes import voting
from bot.framework import fields, options
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import command, form, press
from bot.language import _
from bot.language.wording import is_person, pages
from games.refusal import Ambiguous, NotAllowed, NothingToDo
from games.tea_game import fund
from storage import ledger
from storage.clubs import Club
from storage.ledger import Debt
from storage.votes import Vote


@press(I_HAVE_PAID)
@Gate(FUND)
def say_paid(ctx: Context, club: Club, creditor: str) -> Message:
    creditor = fund.TIN if creditor == views.TO_THE_TIN else creditor
    if not (amount := book.owed(ctx, club, ctx.user, creditor)):
        raise NothingToDo(views.YOU_OWE_NOTHING)
    if creditor == fund.TIN:
        return book.enter_or_ask(ctx, voting.motion_by(ctx, club, PAYMENT, amount=amount))
    if not voting.not_barred(ctx, [creditor]):
        raise NotAllowed(views.AN_ADMIN_SETTLES)
    vote = voting.motion_by(ctx, club, REPAYMENT, subject=creditor, amount=amount)
    voting.put(ctx, vote, [creditor])
    return views.asked_to_confirm(creditor)


@command(
    "fund settle",
    _("Mark what someone owed you as paid."),
    options.person("player", _("Name who has paid you."), required=False),
    aliases=("settle", "fund settled"),
    instead=lambda ctx, club, typed: PAID_ME.form(primary=True),
)
@form(PAID_ME, lambda ctx, club: [fields.person("player", _("Who has paid you?"))])
@Gate(FUND)
def settle(ctx: Context, club: Club, *, player: str | None = None) -> Message:
    owed = _owed_to_user(ctx, club)
    if player is None and len(owed) > 1:
        # Nobody can mention a player whose data is erased.
        owed = [debt for debt in owed if not is_person(debt.debtor)]
        if not owed:
            raise Ambiguous(views.WHO_HAS_PAID)
    if not (owed := [debt for debt in owed if player in (None, debt.debtor)]):
        raise NothingToDo(views.NO_SUCH_DEBT)
    return _settle(ctx, club, owed)


@press(ALL_PAID)
@Gate(FUND)
def all_paid(ctx: Context, club: Club, newest_entry: int) -> Message:
    if [entry.id for entry in ledger.recent(ctx.db, club.id, 1)] != [newest_entry]:
        raise NothingToDo(views.BOOK_HAS_CHANGED)
    if not (owed := _owed_to_user(ctx, club)):
        raise NothingToDo(views.OWED_NOTHING)
    return _settle(ctx, club, owed)


@voting.motion(REPAYMENT, views.repayment)
def _confirm_repayment(ctx: Context, club: Club, vote: Vote) -> Text:
    debtor, creditor, amount = vote.proposer, vote.subject or "", vote.amount or 0
    if book.owed(ctx, club, debtor, creditor) < amount:
        raise NothingToDo(views.SETTLED_ALREADY)
    postings = fund.settle(debtor, creditor, amount)
    return book.enter(ctx, club, creditor, "settled", amount, postings, subject=debtor)


def _owed_to_user(ctx: Context, club: Club) -> list[Debt]:
    return [debt for debt in ledger.debts(ctx.db, club.id) if debt.creditor == ctx.user]


def _settle(ctx: Context, club: Club, debts: list[Debt]) -> Message:
    news = [
        book.enter(
            ctx, club, ctx.user, "settled", debt.amount, fund.settle(*debt), subject=debt.debtor
        )
        for debt in debts
    ]
    for page in pages(news):
        ctx.announce(say(*page))
    return say(views.SETTLED, replaces=True, quiet=True) if news[1:] else book.said_back(ctx, club)
