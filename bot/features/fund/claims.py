"""Payments that someone says they have made, and that wait for a yes."""

from collections.abc import Sequence

from bot.chat.message import Text
from bot.features.fund import book
from bot.features.fund.actions import DEPOSIT, PAYMENT, PURCHASE, REPAYMENT, SPENDING, WITHDRAWAL
from bot.features.fund.views.settling import repayment
from bot.features.fund.views.treasurer import deposit, withdrawal
from bot.features.votes import voting
from bot.framework.context import Context
from bot.framework.events import PERSON_LEFT
from bot.language import _
from bot.language.wording import who
from games.refusal import NotAllowed, NothingToDo
from storage import clubs, ledger, votes
from storage.clubs import Club
from storage.votes import Vote

_ENTERED_AS: dict[str, ledger.Kind] = {
    REPAYMENT: "settled",
    DEPOSIT: "paid in",
    WITHDRAWAL: "paid out",
}


def _open(ctx: Context, club: Club, *kinds: str) -> list[Vote]:
    return [each for each in votes.open_in(ctx.db, club.id) if each.kind in kinds]


def waiting(ctx: Context, club: Club) -> list[Vote]:
    return _open(ctx, club, REPAYMENT, DEPOSIT, PAYMENT)


def receipts(ctx: Context, club: Club, *, asked_of: str) -> list[Vote]:
    return [each for each in _open(ctx, club, *_ENTERED_AS) if each.subject == asked_of]


def asked_back(ctx: Context, club: Club) -> list[Vote]:
    return [each for each in _open(ctx, club, WITHDRAWAL) if each.proposer == ctx.user]


def payer(claim: Vote) -> str:
    return (claim.kind == PAYMENT and claim.subject) or claim.proposer


def of(ctx: Context, club: Club, person: str) -> list[Vote]:
    return [each for each in waiting(ctx, club) if payer(each) == person]


def total(claims: Sequence[Vote]) -> int:
    return sum(each.amount or 0 for each in claims)


def free_cash(ctx: Context, club: Club) -> int:
    """Returns what is in the tin, less what the treasurer has been asked for and may have paid."""
    return max(ledger.book(ctx.db, club.id).tin - total(_open(ctx, club, WITHDRAWAL)), 0)


def must_be_answered(ctx: Context, club: Club, person: str) -> None:
    """Stops anyone else from entering a payment that may be the one that waits."""
    if of(ctx, club, person):
        raise NotAllowed(
            "A payment by {name} is waiting for a yes or no. Have that answered first, or it could "
            "count twice.",
            name=who(person),
        )


def tin_must_be_settled(ctx: Context, club: Club) -> None:
    if _open(ctx, club, PAYMENT, DEPOSIT, WITHDRAWAL, PURCHASE, SPENDING):
        raise NotAllowed(
            "A payment or a purchase is waiting for a yes or no. Answer that first, or it would be "
            "counted twice."
        )


@voting.motion(REPAYMENT, repayment)
@voting.motion(DEPOSIT, deposit)
@voting.motion(WITHDRAWAL, withdrawal)
def _confirm(ctx: Context, club: Club, vote: Vote) -> Text:
    """Enters a payment that has had its tap, unless it was entered meanwhile."""
    kind, amount = _ENTERED_AS[vote.kind], vote.amount or 0
    entry = book.entry(ctx, club, vote.subject or "", kind, amount, vote.proposer, vote.reason)
    if ledger.any_since(ctx.db, entry, vote.opened_at):
        raise NothingToDo("That payment is in the book already.")
    if vote.kind == DEPOSIT and ctx.get_person(entry.author).has_left:
        # It is taken on trust, so it must not read as their word.
        entry = book.entry(ctx, club, vote.proposer, kind, amount, note=vote.reason)
    return book.enter_transfer(ctx, entry)


@PERSON_LEFT.listen
def take_on_trust(ctx: Context, leaver: str) -> None:
    """Enters what a leaver was asked to confirm, or its payer would have to pay again."""
    for club in clubs.every(ctx.db):
        for vote in receipts(ctx, club, asked_of=leaver):
            if vote.kind == WITHDRAWAL or (vote.amount or 0) > book.limit(club):
                voting.end(ctx, vote, "withdrawn")
            else:
                voting.carry_out(
                    ctx, vote, _("{name} has left, so it is taken on trust.", name=who(leaver))
                )
