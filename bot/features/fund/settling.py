"""Settling up: one payment each, which whoever gets it confirms."""

from collections.abc import Sequence

from bot.chat.message import Message, Text, say
from bot.features.fund import amounts, book, treasurer
from bot.features.fund.actions import (
    ALL_PAID,
    DEPOSIT,
    FUND,
    I_HAVE_PAID,
    PAID_ME,
    PAID_THEM,
    PAYMENT,
    REPAYMENT,
    SETTLE_UP,
    TAKE_BACK,
    TO_THE_TIN,
    WITHDRAWAL,
)
from bot.features.fund.paying_in import pay
from bot.features.fund.views import settling as views
from bot.features.fund.views.book import BOOK_HAS_CHANGED, ENTERED_ALREADY
from bot.features.fund.views.treasurer import withdrawal
from bot.features.votes import voting
from bot.framework import fields, forms, options
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate, is_treasurer
from bot.framework.registry import command, form, page_of, press
from bot.language import _
from bot.language.wording import is_person, pages
from games.refusal import Ambiguous, BadInput, NothingToDo
from games.tea_game import fund
from games.tea_game.fund import TIN, Payment
from storage import ledger, members, votes
from storage.clubs import Club
from storage.votes import Vote


@page_of(SETTLE_UP)
@Gate(FUND)
def show(ctx: Context, club: Club) -> Message:
    mine = to_make(ctx, club)
    standing = views.Standing(
        ledger.book(ctx.db, club.id).of(ctx.user),
        mine,
        amounts.written(club, mine.amount) if mine else "",
        unconfirmed(ctx, club, ctx.user),
        _to_receive(ctx, club),
        _from_the_tin(ctx, club),
        _newest_entry(ctx, club),
        members.treasurer(ctx.db, club.id),
    )
    return views.page(club, standing)


def still_to_pay(ctx: Context, club: Club, person: str) -> int:
    """Returns what someone owes, less what they say that they have paid."""
    if (owed := -ledger.book(ctx.db, club.id).of(person)) <= 0:
        return 0
    return max(owed - _total(unconfirmed(ctx, club, person)), 0)


def unconfirmed(ctx: Context, club: Club, person: str) -> list[Vote]:
    return [
        each
        for each in votes.open_in(ctx.db, club.id)
        if each.proposer == person
        and (each.kind in (REPAYMENT, DEPOSIT) or (each.kind == PAYMENT and not each.subject))
    ]


def _claims(ctx: Context, club: Club, payer: str) -> list[Vote]:
    """Lists what someone says that they have paid the asker."""
    return [each for each in unconfirmed(ctx, club, payer) if each.subject == ctx.user]


def _total(payments: Sequence[Vote]) -> int:
    return sum(each.amount or 0 for each in payments)


def to_make(ctx: Context, club: Club) -> Payment | None:
    amount = still_to_pay(ctx, club, ctx.user)
    mine = (each for each in ledger.settling(ctx.db, club.id) if each.debtor == ctx.user)
    return next(mine)._replace(amount=amount) if amount else None


def _to_receive(ctx: Context, club: Club) -> list[Payment]:
    payee, plan = _payee(ctx), ledger.settling(ctx.db, club.id)
    return [each for each in plan if each.creditor == payee and each.debtor != ctx.user]


def _payee(ctx: Context) -> str:
    """What is paid to the treasurer is in the tin."""
    return TIN if is_treasurer(ctx) else ctx.user


def _from_the_tin(ctx: Context, club: Club) -> int:
    now, plan = ledger.book(ctx.db, club.id), ledger.settling(ctx.db, club.id)
    coming = sum(each.amount for each in plan if each.creditor == ctx.user)
    return max(min(now.of(ctx.user) - coming, now.tin), 0)


def _newest_entry(ctx: Context, club: Club) -> int:
    return sum(each.id for each in ledger.recent(ctx.db, club.id, 1))


@press(I_HAVE_PAID)
@Gate(FUND)
def say_paid(ctx: Context, club: Club, to: str, amount: int = 0) -> Message:
    """Enters what the button said, even if they have had a share of something since."""
    to, mine = TIN if to == TO_THE_TIN else to, to_make(ctx, club)
    if mine and not amount:
        whip = ledger.latest_whip_round(ctx.db, club.id) if to == TIN else None
        # Without an amount it means all that they owe, unless that is more than was asked.
        is_plain = mine.amount <= whip.amount if whip else mine.creditor == to
        amount = mine.amount * is_plain
    if not (mine and 0 < amount <= mine.amount):
        return show(ctx, club)
    return (
        pay(ctx, club, amount=amount) if to == TIN else paid_them(ctx, club, amount=amount, to=to)
    )


def _payment_to(ctx: Context, club: Club) -> list[Field]:
    return [amounts.field(club, _("How much?")), fields.person("to", _("Whom did you pay?"))]


@form(PAID_THEM, _payment_to)
@Gate(FUND)
def paid_them(ctx: Context, club: Club, *, amount: int, to: str) -> Message:
    with forms.about("to"):
        if to == ctx.user or not voting.not_barred(ctx, [to]):
            raise BadInput(views.NOT_YOURSELF if to == ctx.user else views.THEY_HAVE_LEFT)
    if members.get(ctx.db, club.id, to).is_treasurer:
        return pay(ctx, club, amount=amount)
    voting.put(ctx, voting.motion_by(ctx, club, REPAYMENT, subject=to, amount=amount), [to])
    return views.asked_to_confirm(to)


@voting.motion(REPAYMENT, views.repayment)
def _confirm(ctx: Context, club: Club, vote: Vote) -> Text:
    entry = book.confirmed(ctx, club, vote, "settled")
    return book.enter(ctx, entry, fund.transfer(entry.person, entry.author, entry.amount))


def _payment_from(ctx: Context, club: Club) -> list[Field]:
    return [
        fields.person("player", _("Who has paid you?")),
        amounts.field(club, _("How much, if not all that they owe?"), optional=True),
    ]


@command(
    "fund settle",
    _("Note that someone has paid you what they owe."),
    options.person("player", _("Name who has paid you."), required=False),
    aliases=("settle", "fund settled"),
    instead=lambda ctx, club, typed: PAID_ME.form(primary=True),
)
@form(PAID_ME, _payment_from)
@Gate(FUND)
def settle(ctx: Context, club: Club, *, player: str | None = None, amount: int = 0) -> Message:
    if player is None:
        payments = _to_receive(ctx, club)
        # Nobody can mention a player whose data is erased.
        if payments[1:] and not (payments := [e for e in payments if not is_person(e.debtor)]):
            raise Ambiguous(views.WHO_HAS_PAID)
        return _received(ctx, club, payments)
    if player == ctx.user:
        raise BadInput(views.NOT_YOURSELF)
    if not amount:
        now = ledger.book(ctx.db, club.id)
        owed = -now.of(player)
        room = max(owed, 1) if is_treasurer(ctx) else now.of(ctx.user)
        if (amount := _total(_claims(ctx, club, player)) or min(owed, room)) <= 0:
            raise NothingToDo(views.OWES_NOTHING if room > 0 else views.OWED_NOTHING)
    return _received(ctx, club, [Payment(player, _payee(ctx), amount)])


@press(ALL_PAID)
@Gate(FUND)
def all_paid(ctx: Context, club: Club, newest_entry: int) -> Message:
    if _newest_entry(ctx, club) != newest_entry:
        raise NothingToDo(BOOK_HAS_CHANGED)
    return _received(ctx, club, _to_receive(ctx, club))


def _received(ctx: Context, club: Club, payments: Sequence[Payment]) -> Message:
    if not payments:
        raise NothingToDo(views.OWED_NOTHING)
    news = []
    for payment in payments:
        kind: ledger.Kind = "paid in" if payment.creditor == TIN else "settled"
        entry = book.entry(ctx, club, ctx.user, kind, payment.amount, payment.debtor)
        news.append(book.enter(ctx, entry, fund.transfer(*payment)))
        claims = _claims(ctx, club, payment.debtor)
        for vote in claims if _total(claims) <= payment.amount else ():
            voting.end(ctx, vote, "overtaken", ENTERED_ALREADY)
    for page in pages(news):
        ctx.announce(say(*page))
    return say(views.SETTLED, replaces=True) if news[1:] else book.said_back(ctx, club)


@press(TAKE_BACK)
@Gate(FUND)
def take_back(ctx: Context, club: Club, amount: int) -> Message:
    if not 0 < amount <= _from_the_tin(ctx, club):
        raise NothingToDo(BOOK_HAS_CHANGED)
    if asked := treasurer.ask(ctx, club, WITHDRAWAL, amount):
        return asked
    entry = book.entry(ctx, club, ctx.user, "paid out", amount)
    return book.tell(ctx, club, book.enter(ctx, entry, fund.transfer(TIN, ctx.user, amount)))


@voting.motion(WITHDRAWAL, withdrawal)
def _pay_out(ctx: Context, club: Club, vote: Vote) -> Text:
    entry = book.confirmed(ctx, club, vote, "paid out")
    return book.enter(ctx, entry, fund.transfer(TIN, entry.person, entry.amount))
