"""Correcting a purchase, and a shop's refund for one."""

from typing import Any

from msgspec.structs import replace

from bot.chat.message import MENU_CHOICES, Message
from bot.features.fund import amounts, book, entries
from bot.features.fund.actions import CORRECT, FUND, REFUND, REFUND_PART, UNDO_ENTRY
from bot.features.fund.purchases import form_fields, motion
from bot.features.fund.views import entries as views
from bot.features.fund.views.book import money
from bot.framework import forms, pages
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate
from bot.framework.registry import form, press
from bot.language import _
from bot.language.wording import is_person
from games.refusal import NotAllowed, NothingToDo
from games.tea_game import fund, purchases
from games.tea_game.purchases import Purchase
from storage import ledger, members
from storage.clubs import Club
from storage.ledger import Entry


def _purchase(ctx: Context, club: Club, number: int) -> tuple[Entry, Purchase]:
    """Returns a purchase that the asker may change, and what its refunds leave of it."""
    entry, postings = entries.theirs_to_change(ctx, club, number), ledger.postings(ctx.db, number)
    if not views.is_a_purchase(entry, postings):
        raise NotAllowed(views.ONLY_UNDONE)
    for refund in ledger.refunds_of(ctx.db, number):
        postings += ledger.postings(ctx.db, refund.id)
    return entry, purchases.read(postings)


def _as_entered(ctx: Context, club: Club, entry: int) -> list[Field]:
    wrong, old = _purchase(ctx, club, entry)
    if refunds := ledger.refunds_of(ctx.db, entry):
        raise NotAllowed(views.has_a_refund(refunds[-1]))
    if not all(map(is_person, [old.buyer, *old.shares])):
        raise NotAllowed(views.NAMES_THE_ERASED)
    return form_fields(club, old, wrong.note)


@form(CORRECT, _as_entered)
@Gate(FUND)
def correct(ctx: Context, club: Club, entry: int, **entered: Any) -> Message:
    old = _purchase(ctx, club, entry)[1]
    if len(old.shares) > MENU_CHOICES:
        entered.setdefault("sharers", tuple(old.shares))
    vote = replace(motion(ctx, club, old, **entered), target=entry)
    is_for_the_same = (vote.subject or ctx.user, {*vote.people}) == (old.buyer, {*old.shares})
    # "Undo" would read as going back to the old entry, and would leave neither.
    return pages.with_controls(
        book.enter_or_ask(ctx, vote, nodded=old.amount * is_for_the_same),
        lambda control: None if control.action.startswith(UNDO_ENTRY.verb) else control,
    )


def _refundable(ctx: Context, club: Club, entry: int) -> list[Field]:
    if not (left := _purchase(ctx, club, entry)[1].amount):
        raise NothingToDo(views.ALL_REFUNDED)
    return [amounts.field(club, _("How much came back?"), value=amounts.written(club, left))]


@form(REFUND_PART, _refundable)
@Gate(FUND)
def refund(ctx: Context, club: Club, entry: int, *, amount: int) -> Message:
    bought, left = _purchase(ctx, club, entry)
    if amount > left.amount:
        why = _(
            "Only {amount} of that purchase is left to refund.", amount=money(club, left.amount)
        )
        raise forms.fault("amount", why)
    return _enter_refund(ctx, club, bought, purchases.refund(left, amount), entry)


@press(REFUND)
@Gate(FUND)
def make_it_a_refund(ctx: Context, club: Club, entry: int) -> Message:
    """Takes back a purchase that was really a refund, and puts its amount in the tin."""
    wrong, purchase = _purchase(ctx, club, entry)
    entries.undo(ctx, club, entry=entry)
    return _enter_refund(ctx, club, wrong, purchase._replace(from_tin=purchase.amount), None)


def _enter_refund(ctx: Context, club: Club, like: Entry, part: Purchase, of: int | None) -> Message:
    holder = members.treasurer(ctx.db, club.id)
    if holder and holder.player != part.buyer:
        # The buyer has the cash, and owes it until the treasurer confirms a payment.
        part = part._replace(from_tin=0)
    entry = book.entry(ctx, club, ctx.user, "refunded", part.amount, part.buyer, like.note)
    news = book.enter(ctx, replace(entry, refunds=of), fund.reverse(part.postings()))
    return book.tell(ctx, club, news)
