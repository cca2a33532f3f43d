"""Buying anything for the club."""

import re
from typing import Any

from msgspec.structs import replace

from bot.chat.message import MENU_CHOICES, Message, Text
from bot.features.fund import amounts, book, claims, entries
from bot.features.fund.actions import FUND, PURCHASE, SPEND, SPENDING
from bot.features.fund.views import book as views
from bot.features.votes import voting
from bot.framework import fields, roll_call
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate
from bot.framework.registry import command, form
from bot.framework.roll_call import must_be_here
from bot.language import _
from bot.reading.words import fold
from games.tea_game import fund, purchases
from games.tea_game.fund import COMMON, Book
from games.tea_game.purchases import Purchase
from storage import duties, ledger, members, people
from storage.clubs import Club
from storage.ledger import Entry
from storage.votes import Vote

_BISCUITS = re.compile(
    r"biscuit|bikk?ie|bicc|cookie|hob ?nob|digestive|shortbread|custard cream|bourbon|jaffa"
    r"|rich tea|oreo|keks|plätzchen|galleta|biscoito|bolacha"
)


def is_biscuits(note: str) -> bool:
    return bool(_BISCUITS.search(fold(note)))


@command(
    "fund spend",
    _("Note something that you bought for the club."),
    amounts.option(_("The amount, and what it was for, like 1.45 milk.")),
    aliases=("spend", "spent", "fund spent"),
    instead=lambda ctx, club, typed: SPEND.form(draft=amounts.draft(club, typed), primary=True),
)
@Gate(FUND)
def typed_purchase(ctx: Context, club: Club, *, amount: str) -> Message:
    cost, note = amounts.read_line(ctx, club, amount)
    return spend(ctx, club, amount=cost, note=note)


def form_fields(club: Club, old: Purchase | None = None, note: str = "") -> list[Field]:
    """Gives the fields of a new purchase, or of one that is being corrected."""
    cost = amounts.written(club, old.amount) if old else ""
    source = "collect" if old and not (old.from_tin or old.from_common) else "fund"
    named, hint = (
        list(old.shares if old else ()),
        _("Leave it empty for all of the kitty's members."),
    )
    if len(named) > MENU_CHOICES:
        named, hint = [], _("Leave it empty for the same {n} people.", n=len(named))
    return [
        amounts.field(club, _("What did it cost?"), value=cost),
        amounts.note_field(_("What was it?"), note),
        fields.person("payer", _("Who paid, if not you?"), old.buyer if old else "", optional=True),
        fields.people("sharers", _("Who shares the cost?"), named, hint=hint),
        source_field(source),
    ]


def source_field(value: str = "fund") -> Field:
    return fields.choice("source", _("Use the kitty's money?"), views.SOURCES, value)


@form(SPEND, lambda ctx, club: form_fields(club))
@Gate(FUND)
def spend(ctx: Context, club: Club, **entered: Any) -> Message:
    vote = motion(ctx, club, None, **entered)
    if is_biscuits(vote.reason) and not (vote.subject or vote.people):
        # Or the duty would stay open, and its cost be given a second time.
        owed = (each for each in duties.outstanding(ctx.db, club.id) if each.holder == ctx.user)
        if duty := next((each for each in owed if each.round), None):
            vote = replace(vote, kind=PURCHASE, target=duty.id)
    return book.enter_or_ask(ctx, vote)


def motion(
    ctx: Context,
    club: Club,
    old: Purchase | None,
    *,
    amount: int,
    note: str = "",
    payer: str = "",
    sharers: tuple[str, ...] = (),
    source: str = "fund",
) -> Vote:
    named_before = {old.buyer, *old.shares} if old else set()
    must_be_here(ctx, "payer", {payer} - {"", *named_before})
    must_be_here(ctx, "sharers", {*sharers} - named_before)
    subject = None if payer in ("", ctx.user) else payer
    return voting.motion_by(
        ctx,
        club,
        SPENDING,
        subject=subject,
        amount=amount,
        value=source,
        reason=note,
        people=sharers,
    )


@voting.motion(SPENDING, views.large_purchase)
def enter_spending(ctx: Context, club: Club, vote: Vote) -> Text:
    """Enters a purchase, in place of the entry `vote.target` if there is one."""
    if vote.target is None:
        return enter(ctx, club, vote, "spent")
    wrong = entries.standing(ctx, club, vote.target)
    postings = fund.reverse(ledger.postings(ctx.db, wrong.id))
    undoing = entries.reverse(ctx, club, vote.proposer, wrong, postings, brief=True)
    if duty := duties.get(ctx.db, wrong.duty or 0):
        duty.amount = vote.amount
        duties.DUTIES.save(ctx.db, duty)
    return undoing, enter(ctx, club, vote, wrong.kind, wrong.duty, wrong)


def enter(
    ctx: Context,
    club: Club,
    vote: Vote,
    kind: ledger.Kind,
    duty: int | None = None,
    wrong: Entry | None = None,
) -> Text:
    """Enters the purchase that a motion describes, in place of one that has been undone."""
    buyer, cost = vote.subject or vote.proposer, vote.amount or 0
    roll_call.check_on(ctx, members.of(ctx.db, club.id))
    everyone = members.of(ctx.db, club.id)
    joins = (
        members.get(ctx.db, club.id, buyer).shares is None and not ctx.get_person(buyer).has_left
    )
    sharing = vote.people or sorted({*everyone, *[buyer] * joins}) or [buyer]
    sharers = people.players(ctx.db, club.id, sharing)
    over = ledger.found_since(ctx.db, wrong) if wrong else 0
    # Cash that a count found missing may be what the buyer took.
    tin = claims.free_cash(ctx, club) + max(-over, 0)
    # What is everyone's does not pay for a few people's things.
    is_for_a_few = kind == "spent" and not {*everyone} <= {*sharing}
    common = 0 if is_for_a_few else ledger.balance(ctx.db, club.id, COMMON)
    kitty = Book() if vote.value == "collect" else Book(tin, {COMMON: common})
    explained = None
    if wrong:
        old = purchases.read(ledger.postings(ctx.db, wrong.id))
        purchase = purchases.correct(old, buyer, cost, sharers, kitty)
        found = fund.already_found(old.from_tin - purchase.from_tin, over)
        explained = entries.explain(ctx, club, vote.proposer, found)
    else:
        purchase = purchases.buy(buyer, cost, sharers, kitty)
    people.PLAYERS.save_all(ctx.db, sharers, club.id)
    entry = book.entry(ctx, club, vote.proposer, kind, cost, buyer, vote.reason)
    return explained, book.enter(ctx, replace(entry, duty=duty), purchase.postings())
