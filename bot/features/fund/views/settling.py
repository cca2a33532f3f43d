"""Who is to pay whom, and asking whether they have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from bot.chat.message import Button, Control, Form, Message, Text, say
from bot.features.fund.actions import (
    ALL_PAID,
    FUND_PAGE,
    I_HAVE_PAID,
    INTO_THE_TIN,
    PAID_ME,
    PAID_THEM,
    PAY_IN,
    SETTLE_UP,
    TAKE_BACK,
    TO_THE_TIN,
)
from bot.features.fund.views.book import money, position
from bot.features.fund.views.treasurer import how_to_pay
from bot.features.votes.actions import WITHDRAW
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


class Standing(NamedTuple):
    balance: int
    to_make: Payment | None
    # The amount of that payment, as a form shows it.
    written: str
    unconfirmed: Sequence[Vote]
    to_receive: Sequence[Payment]
    from_the_tin: int
    newest_entry: int
    treasurer: Member | None


def page(club: Club, mine: Standing) -> Message:
    lines: list[Text] = [position(club, mine.balance)]
    controls: list[Control] = []
    lines += [waiting(club, each) for each in mine.unconfirmed]
    controls += [WITHDRAW.button(_("Cancel that"), each.id) for each in mine.unconfirmed[-1:]]
    if mine.to_make:
        lines += to_pay(club, mine.to_make, mine.treasurer)
        controls[:0] = _ways_to_pay(mine.to_make, mine.written)
    if mine.to_receive:
        payers = ((who(e.debtor), " ", money(club, e.amount)) for e in mine.to_receive)
        lines.append(_("Still to pay you: {payers}.", payers=listed(payers, 20)))
        controls.append(ALL_PAID.button(_("They've all paid me"), mine.newest_entry))
    if mine.from_the_tin:
        amount = money(club, mine.from_the_tin)
        lines.append(
            _("You can have {amount} back from the tin, or leave it there.", amount=amount)
        )
        controls.append(TAKE_BACK.button(_("Take it back"), mine.from_the_tin))
    if mine.balance > mine.from_the_tin + sum(each.amount for each in mine.to_receive):
        lines.append(_("The tin can repay the rest of your credit once it holds enough."))
    if not mine.to_make:
        controls += [PAID_ME.form(), PAID_THEM.form()]
    return say(*lines, rows=[[*controls, way_back(FUND_PAGE(1))]], page=SETTLE_UP())


def waiting(club: Club, payment: Vote) -> Text:
    amount = money(club, payment.amount or 0)
    return _("Your payment of {amount} is waiting to be confirmed.", amount=amount)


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


def _ways_to_pay(payment: Payment, written: str) -> list[Control]:
    draft = {"amount": written}
    part: Form
    if payment.creditor == TIN:
        part, other = PAY_IN.form(), PAID_THEM.form(draft=draft)
    else:
        part, other = PAID_THEM.form(draft={"to": payment.creditor}), PAY_IN.form(draft=draft)
    return [i_have_paid(payment), replace(part, label=_("I paid part of it")), other]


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
