"""Undoing an entry."""

from msgspec.structs import replace

from bot.chat.message import Message, say
from bot.features.fund import book
from bot.features.fund.actions import (
    FUND,
    REFUND,
    UNDO_ENTRY,
)
from bot.features.fund.views import book as views
from bot.features.rounds import results
from bot.framework import options
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import command, press
from bot.language import _
from bot.language.wording import is_person
from games.refusal import NotAllowed, NothingToDo
from games.tea_game import fund, purchases
from storage import duties, ledger, rounds
from storage.clubs import Club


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
    postings = fund.reverse(fund.as_balances(ledger.postings(db, wrong.id)))
    if ledger.book(db, club.id).tin + fund.changes(postings)[fund.TIN] < 0:
        raise NotAllowed(views.SPENT_SINCE)
    reopened = None
    duty = duties.get(db, wrong.duty or 0)
    if duty and (drawn_in := rounds.get(db, duty.round or 0)) and drawn_in.status == "annulled":
        duties.drop(db, duty.id)
    elif duty and is_person(duty.holder):
        duty.bought_at = duty.amount = None
        duties.DUTIES.save(db, duty)
        results.refresh(ctx, rounds.get(db, duty.round or 0))
        reopened = views.DUTY_REOPENED
    undoing = replace(book.entry(ctx, club, ctx.user, "reversed", wrong.amount), reverses=wrong.id)
    ctx.announce(say(book.enter(ctx, undoing, postings), reopened))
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
    postings = ledger.postings(ctx.db, entry)
    if not wrong or (wrong.kind, wrong.author) != ("spent", ctx.user) or fund.is_pairwise(postings):
        raise NotAllowed(views.NOT_A_PURCHASE)
    undo(ctx, club, entry=entry)
    refund = book.entry(ctx, club, ctx.user, "refunded", wrong.amount, wrong.subject, wrong.note)
    postings = fund.reverse(purchases.credit_note(purchases.read(postings)).postings())
    return book.tell(ctx, club, book.enter(ctx, refund, postings))
