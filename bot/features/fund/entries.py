"""Opening an entry, and undoing it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat.message import Message, Text, say
from bot.features.fund import book, claims
from bot.features.fund.actions import (
    ENTRY_PAGE,
    FUND,
    UNDO_ENTRY,
)
from bot.features.fund.views import entries as views
from bot.features.rounds import results
from bot.framework import options
from bot.framework.context import Context, RichRefusal
from bot.framework.gate import Gate, Role, has_role
from bot.framework.registry import command, page_of, press
from bot.language import _
from bot.language.wording import is_person
from games.refusal import NotAllowed, NothingToDo
from games.tea_game import fund
from games.tea_game.fund import Posting
from storage import duties, ledger, rounds
from storage.clubs import Club
from storage.ledger import Entry


@page_of(ENTRY_PAGE)
@Gate(FUND)
def show(ctx: Context, club: Club, entry: int) -> Message:
    found = _find(ctx, club, entry)
    later = [*ledger.refunds_of(ctx.db, entry), *filter(None, [ledger.reversal_of(ctx.db, entry)])]
    may_change = _is_theirs(ctx, found) or Gate(None, Role.TREASURER).admits(ctx, {})
    postings = ledger.postings(ctx.db, entry)
    return views.page(club, found, postings, later, may_change=may_change)


@command(
    "fund undo",
    _("Reverse a mistaken entry: your own, or anyone's as an admin or treasurer."),
    options.number("entry", _("The entry is its number; by default, your latest."), 1, 10**9),
    aliases=("fund reverse",),
)
@Gate(FUND)
def undo(ctx: Context, club: Club, *, entry: int | None = None) -> Message:
    db = ctx.db
    if entry is None and (waiting := claims.of(ctx, club, ctx.user)):
        raise RichRefusal(views.still_waiting(club, waiting[-1]))
    wrong = theirs_to_change(ctx, club, entry or ledger.latest_by(db, club.id, ctx.user))
    news, reopened = _take_back(ctx, club, wrong), None
    duty = duties.get(db, wrong.duty or 0)
    if duty and (drawn_in := rounds.get(db, duty.round or 0)) and drawn_in.status == "annulled":
        duties.drop(db, duty.id)
    elif duty and is_person(duty.holder):
        duty.bought_at = duty.amount = None
        duties.DUTIES.save(db, duty)
        results.refresh(ctx, rounds.get(db, duty.round or 0))
        reopened = views.DUTY_REOPENED
    ctx.announce(say(news, reopened))
    return say(views.undone(wrong), quiet=True)


@press(UNDO_ENTRY)
@Gate(FUND)
def undo_this(ctx: Context, club: Club, entry: int) -> Message:
    return replace(undo(ctx, club, entry=entry), replaces=True)


def _take_back(ctx: Context, club: Club, wrong: Entry) -> Text:
    """Reverses an entry. Cash that a count has since put right does not move a second time."""
    postings = fund.reverse(fund.as_balances(ledger.postings(ctx.db, wrong.id)))
    cash, over = fund.changes(postings)[fund.TIN], ledger.found_since(ctx.db, wrong)
    if wrong.kind == "counted":
        if ledger.is_counted_since(ctx.db, wrong):
            raise NotAllowed(views.COUNTED_AGAIN)
        return reverse(ctx, club, ctx.user, wrong, fund.found(-fund.already_found(-cash, over)))
    if cash < 0:
        explained = explain(ctx, club, ctx.user, fund.already_found(cash, over))
        return explained, reverse(ctx, club, ctx.user, wrong, postings)
    news = reverse(ctx, club, ctx.user, wrong, postings, brief=min(cash, over) > 0)
    return news, explain(ctx, club, ctx.user, fund.already_found(cash, over), brief=False)


def reverse(
    ctx: Context,
    club: Club,
    author: str,
    wrong: Entry,
    postings: Sequence[Posting],
    *,
    brief: bool = False,
) -> Text:
    if refunds := ledger.refunds_of(ctx.db, wrong.id):
        raise NotAllowed(views.has_a_refund(refunds[-1]))
    if ledger.book(ctx.db, club.id).tin + fund.changes(postings)[fund.TIN] < 0:
        raise NotAllowed(views.SPENT_SINCE)
    undoing = book.entry(ctx, club, author, "reversed", abs(wrong.amount))
    return book.enter(ctx, replace(undoing, reverses=wrong.id), postings, brief=brief)


def explain(ctx: Context, club: Club, author: str, over: int, *, brief: bool = True) -> Text:
    """Takes back as much of a count's difference as a mistaken entry accounts for."""
    if not over:
        return None
    entry = book.entry(ctx, club, author, "explained", abs(over))
    return book.enter(ctx, entry, fund.found(-over), brief=brief)


def theirs_to_change(ctx: Context, club: Club, number: int) -> Entry:
    if not _is_theirs(ctx, _find(ctx, club, number)) and not has_role(ctx, Role.TREASURER):
        raise NotAllowed(views.NOT_THE_AUTHOR)
    return standing(ctx, club, number)


def standing(ctx: Context, club: Club, number: int) -> Entry:
    """Returns an entry, unless it is past changing."""
    entry = _find(ctx, club, number)
    if entry.is_an_undoing:
        raise NothingToDo(
            "Entry {n} is itself an undoing. Make the entry afresh instead.", n=number
        )
    if ledger.reversal_of(ctx.db, entry.id):
        raise NothingToDo("Entry {n} has been undone already.", n=number)
    if entry.money != club.money:
        raise NotAllowed(
            "Entry {n} is in {currency}, which the kitty no longer uses.",
            n=number,
            currency=entry.currency,
        )
    return entry


def _find(ctx: Context, club: Club, number: int) -> Entry:
    if (entry := ledger.get(ctx.db, number)) is None or entry.club != club.id:
        raise NothingToDo(views.NO_SUCH_ENTRY)
    return entry


def _is_theirs(ctx: Context, entry: Entry) -> bool:
    """What was entered as the treasurer or an admin stays with that job."""
    if entry.kind in ("bought", "spent", "refunded"):
        return ctx.user in (entry.author, entry.person)
    if entry.kind in ("paid in", "paid out"):
        return entry.author == entry.person == ctx.user
    is_personal = entry.is_an_undoing or entry.kind in ("settled", "handed on")
    return is_personal and entry.author == ctx.user
