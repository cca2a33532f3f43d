"""Payments that someone says they have made, and that wait for a yes."""

from collections.abc import Sequence

from bot.features.fund import book
from bot.features.fund.actions import DEPOSIT, PAYMENT, PURCHASE, REPAYMENT, SPENDING, WITHDRAWAL
from bot.features.votes import voting
from bot.framework.context import Context
from bot.framework.events import PERSON_LEFT
from bot.language import _
from bot.language.wording import who
from games.refusal import NotAllowed
from storage import clubs, ledger, votes
from storage.clubs import Club
from storage.votes import Vote


def waiting(ctx: Context, club: Club) -> list[Vote]:
    kinds = (REPAYMENT, DEPOSIT, PAYMENT)
    return [each for each in votes.open_in(ctx.db, club.id) if each.kind in kinds]


def payer(claim: Vote) -> str:
    return (claim.kind == PAYMENT and claim.subject) or claim.proposer


def of(ctx: Context, club: Club, person: str) -> list[Vote]:
    return [each for each in waiting(ctx, club) if payer(each) == person]


def total(claims: Sequence[Vote]) -> int:
    return sum(each.amount or 0 for each in claims)


def free_cash(ctx: Context, club: Club) -> int:
    """Returns what is in the tin, less what the treasurer has been asked for and may have paid."""
    asked_for = [each for each in votes.open_in(ctx.db, club.id) if each.kind == WITHDRAWAL]
    return max(ledger.book(ctx.db, club.id).tin - total(asked_for), 0)


def must_be_answered(ctx: Context, club: Club, person: str) -> None:
    """Stops anyone else from entering a payment that may be the one that waits."""
    if of(ctx, club, person):
        raise NotAllowed(
            "A payment by {name} is waiting for a yes or no. Have that answered first, or it could "
            "count twice.",
            name=who(person),
        )


def tin_must_be_settled(ctx: Context, club: Club) -> None:
    kinds = (PAYMENT, DEPOSIT, WITHDRAWAL, PURCHASE, SPENDING)
    if any(each.kind in kinds for each in votes.open_in(ctx.db, club.id)):
        raise NotAllowed(
            "A payment or a purchase is waiting for a yes or no. Answer that first, or it would be "
            "counted twice."
        )


@PERSON_LEFT.listen
def take_on_trust(ctx: Context, leaver: str) -> None:
    """Enters what a leaver was asked to confirm, or its payer would have to pay again."""
    for club in clubs.every(ctx.db):
        receipts = filter(voting.is_receipt, votes.open_in(ctx.db, club.id))
        for vote in (each for each in receipts if each.subject == leaver):
            if vote.kind == WITHDRAWAL or (vote.amount or 0) > book.limit(club):
                voting.end(ctx, vote, "withdrawn")
            else:
                voting.carry_out(
                    ctx, vote, _("{name} has left, so it is taken on trust.", name=who(leaver))
                )
