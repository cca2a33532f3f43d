"""`/tea fund`: the balance, paying in, settling debts and undoing mistakes."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bot.chat.message import Control, Message, Text, say
from bot.chat.request import Typed
from bot.features.fund import amounts, book, leftovers
from bot.features.fund.actions import (
    ALL_PAID,
    FUND,
    FUND_PAGE,
    I_HAVE_PAID,
    INTO_THE_TIN,
    PAID_ME,
    PAY_IN,
    PAYMENT,
    REFUND,
    REPAYMENT,
    UNDO_ENTRY,
)
from bot.features.fund.views import book as views
from bot.features.rounds import results
from bot.features.votes import voting
from bot.framework import fields, options
from bot.framework.context import Context, RichRefusal
from bot.framework.events import DOORS, WAITING_FOR_YOU, Waiting
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, form, page_of, press
from bot.language import _
from bot.language.wording import is_person, pages
from bot.reading.languages import in_english
from bot.reading.money import LARGEST
from bot.reading.words import fold, tagged
from games.refusal import Ambiguous, NotAllowed, NothingToDo
from games.tea_game import fund
from storage import duties, ledger, rounds
from storage.clubs import Club
from storage.erasure import FORMER
from storage.ledger import Debt
from storage.votes import Vote

_RECENT = 8
# In a note, these may mean that the money went to a colleague, or came out of the tin.
_WHICH_WAY = re.compile(
    r"\b(?:to|from|back|out|owe[sd]?|not|refund\w*|an|aus|zurück|para|pra|rembours\w+|dev[ou]\w+)\b"
)
# A payment's value, where the money is a shop's and so pays no debt.
_REFUND = "refund"


@command(
    "fund show",
    _("The biscuit fund: its balance, who owes whom, and recent entries."),
    aliases=("fund",),
)
@page_of(FUND_PAGE)
@Gate(FUND)
def show(ctx: Context, club: Club, page: int = 1) -> Message:
    debts, entries = ledger.debts(ctx.db, club.id), ledger.recent(ctx.db, club.id, _RECENT)
    in_fund, unsettled = ledger.in_fund(ctx.db, club.id), leftovers.first(ctx, club) is not None
    # A typed look at the fund does not wait for Slack to say who is an admin.
    whip = ctx.request.admin is not None or not isinstance(ctx.request.act, Typed)
    return views.overview(
        club, ctx.user, in_fund, debts, entries, page, leftovers=unsettled, whip=whip
    )


@DOORS.listen
def door(ctx: Context, club: Club) -> list[Control]:
    return [FUND_PAGE.button(_("Kitty"), 1)]


@WAITING_FOR_YOU.listen
def my_debts(ctx: Context, club: Club) -> list[Waiting]:
    mine = ledger.debts_of(ctx.db, club.id, ctx.user)
    return [views.owing(club, mine)] if mine else []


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


@command(
    "fund undo",
    _("Reverse a mistaken entry: your own, or anyone's if you are an admin."),
    options.number("entry", _("The entry is its number; by default, your latest."), 1, 10**9),
    aliases=("fund reverse",),
)
@Gate(FUND)
def undo(ctx: Context, club: Club, *, entry: int | None = None) -> Message:
    db = ctx.db
    if entry is None:
        entry = ledger.latest_by(ctx.db, club.id, ctx.user)
    wrong = ledger.get(db, entry)
    if wrong is None or wrong.club != club.id:
        raise NothingToDo(views.NO_SUCH_ENTRY)
    if wrong.author != ctx.user and not ctx.is_admin:
        raise NotAllowed(views.NOT_THE_AUTHOR)
    if wrong.kind == "reversed":
        raise NothingToDo(views.is_an_undoing(wrong))
    if ledger.reversal_of(db, wrong.id):
        raise NothingToDo(views.undone_already(wrong))
    if wrong.money != club.money:
        raise NotAllowed(views.in_an_old_currency(wrong))
    postings = fund.reverse(ledger.postings(db, wrong.id), ledger.balances(db, club.id))
    if any(each.owed_to.startswith(FORMER) and each.amount < 0 for each in postings):
        raise NotAllowed(views.CREDITOR_IS_GONE)
    reopened = None
    duty = duties.get(db, wrong.duty or 0)
    if duty and (drawn_in := rounds.get(db, duty.round or 0)) and drawn_in.status == "annulled":
        duties.drop(db, duty.id)
    elif duty and is_person(duty.holder):
        duty.bought_at = duty.amount = None
        duties.DUTIES.save(db, duty)
        results.refresh(ctx, rounds.get(db, duty.round or 0))
        reopened = views.DUTY_REOPENED
    news = book.enter(
        ctx, club, ctx.user, "reversed", wrong.amount, postings, reopened, reverses=wrong.id
    )
    ctx.announce(say(news))
    return say(views.undone(wrong), quiet=True)


@press(UNDO_ENTRY)
@Gate(FUND)
def undo_this(ctx: Context, club: Club, entry: int) -> Message:
    return replace(undo(ctx, club, entry=entry), replaces=True)


@press(REFUND)
@Gate(FUND)
def make_it_a_refund(ctx: Context, club: Club, entry: int) -> Message:
    """Takes back a purchase, and puts its amount into the tin."""
    wrong = ledger.get(ctx.db, entry)
    if not wrong or wrong.kind != "spent" or wrong.author != ctx.user:
        raise NotAllowed(views.NOT_A_PURCHASE)
    undo(ctx, club, entry=entry)
    vote = voting.motion_by(
        ctx, club, PAYMENT, amount=wrong.amount, value=_REFUND, reason=wrong.note
    )
    return book.enter_or_ask(ctx, vote)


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


@voting.motion(PAYMENT, views.large_payment)
def _enter_payment(ctx: Context, club: Club, vote: Vote) -> Text:
    payer, amount = vote.subject or vote.proposer, vote.amount or 0
    owed = 0 if vote.value == _REFUND else book.owed(ctx, club, payer, fund.TIN)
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
