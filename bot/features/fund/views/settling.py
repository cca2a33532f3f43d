"""Who is to pay whom, and asking whether they have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import Button, Control, Message, Text, say
from bot.features.fund.actions import (
    ALL_PAID,
    FUND_PAGE,
    I_HAVE_PAID,
    INTO_THE_TIN,
    PAID_ME,
    PAID_PART,
    PAID_THEM,
    PAY_IN,
    SETTLE_UP,
    TAKE_BACK,
    TO_THE_TIN,
    WITHDRAWAL,
)
from bot.features.fund.views.book import money, position
from bot.features.fund.views.treasurer import how_to_pay
from bot.features.votes.actions import WITHDRAW
from bot.features.votes.views import ballot
from bot.framework.pages import way_back
from bot.language import _
from bot.language.formats import listed
from bot.language.wording import who
from games.tea_game.fund import TIN, Payment

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.members import Member
    from storage.votes import Vote

SETTLED = _("Marked as settled.")
WHO_HAS_PAID = _("More than one person is to pay you. Say who has.")
OWED_NOTHING = _("Nobody is to pay you anything. Only whoever is owed can mark it settled.")
OWES_NOTHING = _("They don't owe anything. If they have paid you all the same, give the amount.")
NOT_YOURSELF = _("That's you. Name a colleague.")
THEY_HAVE_LEFT = _("They have left, so they can't confirm it. Pay into the tin instead.")
NOT_ENTERED_AGAIN = _("I haven't entered that, as it may not be what you have to pay now.")
_MOST_WAITING = 3


class Standing(NamedTuple):
    """Where one person stands with the kitty."""

    balance: int
    to_make: Payment | None
    unconfirmed: Sequence[Vote]
    # Someone else's payment that waits for this person, and its question.
    to_answer: tuple[Vote, Text] | None
    treasurer: Member | None


def lead(club: Club, mine: Standing) -> tuple[list[Text], list[Control]]:
    """Gives the lines and buttons that the panel and "Settle up" both begin with."""
    lines: list[Text] = [position(club, mine.balance)]
    lines += [waiting(club, each) for each in mine.unconfirmed[-_MOST_WAITING:]]
    controls: list[Control] = []
    if mine.to_make:
        lines += to_pay(club, mine.to_make, mine.treasurer)
        controls.append(i_have_paid(mine.to_make))
    if mine.to_answer:
        vote, question = mine.to_answer
        lines.append(("🧾 ", question))
        controls += ballot(vote, primary=not mine.to_make)
    return lines, controls


def page(
    club: Club,
    mine: Standing,
    to_receive: Sequence[Payment],
    from_the_tin: int,
    newest_entry: int,
) -> Message:
    lines, controls = lead(club, mine)
    if mine.to_make:
        to = mine.to_make.creditor
        controls.append(PAID_PART.form(TO_THE_TIN if to == TIN else to))
    controls += map(cancel, mine.unconfirmed[-1:])
    if to_receive:
        payers = ((who(e.debtor), " ", money(club, e.amount)) for e in to_receive)
        lines.append(_("Still to pay you: {payers}.", payers=listed(payers, 20)))
        controls.append(ALL_PAID.button(_("They've all paid me"), newest_entry))
    if from_the_tin:
        amount = money(club, from_the_tin)
        lines.append(
            _("You can have {amount} back from the tin, or leave it there.", amount=amount)
        )
        controls.append(TAKE_BACK.button(_("Take it back"), from_the_tin))
    is_quiet = not (mine.to_answer or mine.unconfirmed)
    if is_quiet and mine.balance > from_the_tin + sum(each.amount for each in to_receive):
        lines.append(_("The tin can repay the rest of your credit once it holds enough."))
    controls += [PAY_IN.form(), PAID_THEM.form(), PAID_ME.form()]
    return say(*lines, rows=[[*controls, way_back(FUND_PAGE(1))]], page=SETTLE_UP())


def waiting(club: Club, payment: Vote) -> Text:
    amount = money(club, payment.amount or 0)
    if payment.kind == WITHDRAWAL:
        return _("You have asked the treasurer for {amount} back.", amount=amount)
    return _("Your payment of {amount} is waiting to be confirmed.", amount=amount)


def cancel(payment: Vote) -> Button:
    # Translators: withdraws a payment that waits to be confirmed.
    return WITHDRAW.button(_("Cancel that"), payment.id)


def more_than_is_owed(club: Club, payment: Payment, written: str) -> Message:
    draft = {"amount": written, "to": payment.creditor}
    return say(
        _(
            "You no longer have {amount} to pay, so I haven't entered it. If you have paid it, and "
            "haven't told me yet, use this form.",
            amount=money(club, payment.amount),
        ),
        rows=[[(PAY_IN if payment.creditor == TIN else PAID_THEM).form(draft=draft)]],
    )


def to_pay(club: Club, payment: Payment, treasurer: Member | None) -> list[Text]:
    amount = money(club, payment.amount)
    if treasurer and treasurer.player != payment.debtor:
        words = _(
            "Pay {amount} to {name}, the treasurer, then press “I've paid”.",
            amount=amount,
            name=who(treasurer.player),
        )
        return [words, how_to_pay(treasurer.how_to_pay)]
    if payment.creditor == TIN:
        return [_("Put {amount} in the tin, then press “I've paid”.", amount=amount)]
    words = _(
        "Pay {amount} to {name}, who is out of pocket, then press “I've paid”.",
        amount=amount,
        name=who(payment.creditor),
    )
    return [words]


def i_have_paid(payment: Payment) -> Button:
    to = TO_THE_TIN if payment.creditor == TIN else payment.creditor
    return I_HAVE_PAID.button(_("I've paid"), to, payment.amount, primary=True)


def tin_or_colleague(club: Club, payment: Payment, latest: int) -> Message:
    name = who(payment.creditor)
    return say(
        _(
            "Did {amount} go into the tin, or to {name}?",
            amount=money(club, payment.amount),
            name=name,
        ),
        _("“I've paid” asks {name} to confirm it.", name=name),
        rows=[
            [INTO_THE_TIN.button(_("Into the tin"), payment.amount, latest), i_have_paid(payment)]
        ],
    )


def not_for_another(to: str, written: str) -> Message:
    return say(
        _("Have you paid {name}? Then they confirm it.", name=who(to)),
        _(
            "For cash in the tin, leave out the name. Only an admin or the treasurer can enter "
            "someone else's."
        ),
        rows=[[PAID_THEM.form(draft={"amount": written, "to": to}, primary=True)]],
    )


def asked_to_confirm(creditor: str) -> Message:
    return say(_("I've asked {name} to confirm it.", name=who(creditor)), replaces=True)


def repayment(club: Club, vote: Vote) -> Text:
    return _(
        "{name} says that they have paid {creditor} {amount}. Is that so?",
        name=who(vote.proposer),
        creditor=who(vote.subject or "", ping=True),
        amount=money(club, vote.amount or 0),
    )
