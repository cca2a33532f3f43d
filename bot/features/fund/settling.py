"""Settling up: one payment each, which whoever gets it confirms."""

from collections.abc import Sequence

from bot.chat.message import Message, say
from bot.features.fund import amounts, book, claims, entries, treasurer
from bot.features.fund.actions import (
    ALL_PAID,
    FUND,
    I_HAVE_PAID,
    PAID_ME,
    PAID_PART,
    PAID_THEM,
    REPAYMENT,
    SETTLE_UP,
    TAKE_BACK,
    TO_THE_TIN,
    WHIP_ROUND_PAID,
    WITHDRAWAL,
)
from bot.features.fund.paying_in import pay
from bot.features.fund.views import settling as views
from bot.features.fund.views.book import BOOK_HAS_CHANGED, money
from bot.features.votes import voting
from bot.framework import fields, forms, options, pages
from bot.framework.context import Context, RichRefusal
from bot.framework.fields import Field
from bot.framework.gate import Gate, is_treasurer
from bot.framework.registry import command, form, page_of, press
from bot.language import _, wording
from bot.language.wording import is_person
from games.refusal import Ambiguous, BadInput, NothingToDo
from games.tea_game import fund
from games.tea_game.fund import TIN, Payment
from storage import ledger, members
from storage.clubs import Club


@page_of(SETTLE_UP)
@Gate(FUND)
def show(ctx: Context, club: Club) -> Message:
    mine = standing(ctx, club)
    to_receive, newest = _to_receive(ctx, club), _newest_entry(ctx, club)
    return views.page(club, mine, to_receive, _from_the_tin(ctx, club), newest)


def standing(ctx: Context, club: Club) -> views.Standing:
    to_answer = claims.receipts(ctx, club, asked_of=ctx.user)
    return views.Standing(
        ledger.balance(ctx.db, club.id, ctx.user),
        _to_make(ctx, club),
        [*claims.of(ctx, club, ctx.user), *claims.asked_back(ctx, club)],
        (to_answer[0], voting.describe(ctx, to_answer[0])) if to_answer else None,
        members.treasurer(ctx.db, club.id),
    )


def still_to_pay(ctx: Context, club: Club, person: str) -> int:
    """Returns what someone owes, less what they say that they have paid."""
    owed = -ledger.balance(ctx.db, club.id, person)
    return max(owed - claims.total(claims.of(ctx, club, person)), 0) if owed > 0 else 0


def _to_make(ctx: Context, club: Club) -> Payment | None:
    if not (amount := still_to_pay(ctx, club, ctx.user)):
        return None
    plan = ledger.settling(ctx.db, club.id)
    return next(each for each in plan if each.debtor == ctx.user)._replace(amount=amount)


def _to_receive(ctx: Context, club: Club) -> list[Payment]:
    """Leaves out anyone whose own word on it waits for an answer."""
    payee, plan = _payee(ctx), ledger.settling(ctx.db, club.id)
    apart = {ctx.user, *map(claims.payer, claims.waiting(ctx, club))}
    return [each for each in plan if each.creditor == payee and each.debtor not in apart]


def _payee(ctx: Context) -> str:
    """What is paid to the treasurer is in the tin."""
    return TIN if is_treasurer(ctx) else ctx.user


def _from_the_tin(ctx: Context, club: Club) -> int:
    now, plan = ledger.book(ctx.db, club.id), ledger.settling(ctx.db, club.id)
    coming = sum(each.amount for each in plan if each.creditor == ctx.user)
    return (
        0
        if claims.asked_back(ctx, club)
        else max(min(now.of(ctx.user) - coming, claims.free_cash(ctx, club)), 0)
    )


def _newest_entry(ctx: Context, club: Club) -> int:
    return sum(each.id for each in ledger.recent(ctx.db, club.id, 1))


@press(I_HAVE_PAID)
@Gate(FUND)
def say_paid(ctx: Context, club: Club, to: str, amount: int = 0) -> Message:
    """Enters what the button said, even if they have had a share of something since."""
    to, mine = TIN if to == TO_THE_TIN else to, _to_make(ctx, club)
    if not amount:
        # Release 2's buttons were for a whip-round, or for one debt of several.
        if to == TIN and (whip := ledger.latest_whip_round(ctx.db, club.id)):
            return whip_round_paid(ctx, club, whip.id)
        if not (mine and mine.creditor == to):
            return show(ctx, club)
        amount = mine.amount
    if not mine or amount > mine.amount:
        written = amounts.written(club, amount)
        raise RichRefusal(views.more_than_is_owed(club, Payment(ctx.user, to, amount), written))
    return paid(ctx, club, to, amount=amount)


@form(PAID_PART, lambda ctx, club, to: [amounts.field(club, _("How much?"))])
@Gate(FUND)
def paid(ctx: Context, club: Club, to: str, *, amount: int) -> Message:
    if to == ctx.user:
        raise BadInput(views.NOT_YOURSELF)
    if to in (TIN, TO_THE_TIN) or members.get(ctx.db, club.id, to).is_treasurer:
        return pay(ctx, club, amount=amount)
    if ctx.get_person(to).has_left:
        raise BadInput(views.THEY_HAVE_LEFT)
    voting.put(ctx, voting.motion_by(ctx, club, REPAYMENT, subject=to, amount=amount), [to])
    return views.asked_to_confirm(to)


@press(WHIP_ROUND_PAID)
@Gate(FUND)
def whip_round_paid(ctx: Context, club: Club, entry: int) -> Message:
    """Enters what a whip-round asked for, if they owe that much and have paid nothing since."""
    whip = entries.standing(ctx, club, entry)
    charged = fund.changes(fund.as_balances(ledger.postings(ctx.db, entry)))[ctx.user]
    has_paid = ledger.has_paid_since(ctx.db, whip, ctx.user) or any(
        each.opened_at >= whip.made_at for each in claims.of(ctx, club, ctx.user)
    )
    is_due = charged and still_to_pay(ctx, club, ctx.user) >= whip.amount
    if whip.kind != "whip-round" or has_paid or not is_due:
        return pages.on_top(say(views.NOT_ENTERED_AGAIN), show(ctx, club))
    return pay(ctx, club, amount=whip.amount)


def _payment_to(ctx: Context, club: Club) -> list[Field]:
    return [amounts.field(club, _("How much?")), fields.person("to", _("Whom did you pay?"))]


@form(PAID_THEM, _payment_to)
@Gate(FUND)
def paid_them(ctx: Context, club: Club, *, amount: int, to: str) -> Message:
    with forms.about("to"):
        return paid(ctx, club, to, amount=amount)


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
    asked = claims.receipts(ctx, club, asked_of=ctx.user)
    to_confirm = [e for e in asked if e.kind != WITHDRAWAL and player in (None, e.proposer)]
    if player is None:
        payments = _to_receive(ctx, club)
        payers = {*(each.debtor for each in payments), *(each.proposer for each in to_confirm)}
        if len(payers) > 1:
            # Nobody can mention a player whose data is erased.
            if not (payments := [each for each in payments if not is_person(each.debtor)]):
                raise Ambiguous(views.WHO_HAS_PAID)
            return _received(ctx, club, payments)
        if not payers and ledger.book(ctx.db, club.id).of(ctx.user) < 0:
            # Someone who owes means that they would like to pay.
            return show(ctx, club)
        if not payers:
            raise NothingToDo(views.OWED_NOTHING)
        (player,) = payers
    if to_confirm and amount in (0, claims.total(to_confirm)):
        for claim in to_confirm:
            voting.cast(ctx, claim.id, "yes")
        return say(views.SETTLED, replaces=True)
    amount = _paid_by(ctx, club, player, amount)
    return _received(ctx, club, [Payment(player, _payee(ctx), amount)])


def _paid_by(ctx: Context, club: Club, payer: str, amount: int) -> int:
    """Checks an amount, or finds it: what they owe, as far as the asker is owed."""
    if payer == ctx.user:
        raise BadInput(views.NOT_YOURSELF)
    claims.must_be_answered(ctx, club, payer)
    now = ledger.book(ctx.db, club.id)
    owed = -now.of(payer)
    if amount > (most := max(owed, book.limit(club))):
        raise BadInput(
            "That is more than they owe, and over the limit. The most is {amount}.",
            amount=money(club, most),
        )
    if not (amount or now.of(ctx.user) > 0 or is_treasurer(ctx)):
        raise NothingToDo(views.OWED_NOTHING)
    if not (amount or owed > 0):
        raise NothingToDo(views.OWES_NOTHING)
    return amount or (owed if is_treasurer(ctx) else min(owed, now.of(ctx.user)))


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
        news.append(book.enter_transfer(ctx, entry))
    for page in wording.pages(news):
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
    return book.tell(ctx, club, book.enter_transfer(ctx, entry))
