"""What people who have left still owe, or are owed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.chat.message import Button, Message, Text, say
from bot.features.fund.actions import HAND_ON, HAND_ON_DEBT, SETTLE_LEFTOVER
from bot.features.fund.views.book import describe_debt, money
from bot.language import _
from bot.language.wording import who

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.duties import Duty
    from storage.ledger import Debt
    from storage.votes import Vote

PAID, WRITTEN_OFF = "paid", "off"
NOTHING_LEFT = _("Nobody who has left owes anything, or is owed anything.")
NO_DEBT_LEFT = _("No leaver has a debt to hand on.")
HAS_CHANGED = _("That has been settled, or has changed. Have another look: `/tea fund`")


def debt(club: Club, debt: Debt, checksum: int) -> Message:
    return say(
        _("{debt}, and one of them has left.", debt=describe_debt(club, debt)),
        rows=[
            [
                SETTLE_LEFTOVER.button(_("It's been paid"), PAID, checksum),
                _write_off(checksum),
                HAND_ON_DEBT.form(),
            ]
        ],
        replaces=True,
    )


def duty(duty: Duty, checksum: int) -> Message:
    return say(
        _("{name} owes biscuits, and has left.", name=who(duty.holder)),
        rows=[[_write_off(checksum), HAND_ON.form()]],
        replaces=True,
    )


def inheriting(club: Club, vote: Vote) -> Text:
    facts = {
        "name": who(vote.proposer),
        "other": who(vote.subject or "", ping=True),
        "amount": money(club, vote.amount or 0),
    }
    if vote.value == "owing":
        return _("{name} asks {other} to take on a leaver's debt of {amount}.", **facts)
    return _("{name} asks {other} to collect {amount} that a leaver is owed.", **facts)


def entered_by(admin: str) -> Text:
    return _("Entered by {name}.", name=who(admin))


def duty_written_off(admin: str, duty: Duty) -> Text:
    return _(
        "🍪 {admin} wrote off the biscuits that {name} owed.",
        admin=who(admin),
        name=who(duty.holder),
    )


def _write_off(checksum: int) -> Button:
    return SETTLE_LEFTOVER.button(_("Write it off"), WRITTEN_OFF, checksum)
