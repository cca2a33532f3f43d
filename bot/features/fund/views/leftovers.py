"""What people who have left still owe, or are owed."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import Button, Message, Text, say
from bot.features.fund.actions import HAND_ON, HAND_ON_DEBT, SETTLE_LEFTOVER
from bot.features.fund.views.book import money
from bot.language import _
from bot.language.wording import who

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.duties import Duty
    from storage.votes import Vote

PAID, WRITTEN_OFF = "paid", "off"
NOTHING_LEFT = _("Nobody who has left owes anything, or is owed anything.")
NO_DEBT_LEFT = _("No leaver has a balance to hand on.")
HEIR_HAS_LEFT = _("They have left too. Name someone who is still here.")
HAS_CHANGED = _("That has been settled, or has changed. Have another look: `/tea fund`")


class Left(NamedTuple):
    leaver: str
    balance: int


def balance(club: Club, left: Left, checksum: int, skip: Button | None) -> Message:
    facts = {"name": who(left.leaver), "amount": money(club, abs(left.balance))}
    return say(
        _("{name} has left, owing {amount}. Has it been paid into the tin?", **facts)
        if left.balance < 0
        else _("{name} has left with {amount} of credit. Has the tin paid it back?", **facts),
        _("Writing it off moves it to the kitty's own money, and changes nobody else's balance."),
        rows=[
            [
                SETTLE_LEFTOVER.button(_("It's been paid"), PAID, checksum),
                _write_off(checksum),
                HAND_ON_DEBT.form(checksum),
                skip,
            ]
        ],
        replaces=True,
    )


def duty(duty: Duty, checksum: int, skip: Button | None) -> Message:
    return say(
        _("{name} owes biscuits, and has left.", name=who(duty.holder)),
        rows=[[_write_off(checksum), HAND_ON.form(duty.id), skip]],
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


def duty_written_off(admin: str, duty: Duty) -> Text:
    return _(
        "🍪 {admin} wrote off the biscuits that {name} owed.",
        admin=who(admin),
        name=who(duty.holder),
    )


def _write_off(checksum: int) -> Button:
    # Translators: said of a debt, a credit or biscuits.
    return SETTLE_LEFTOVER.button(_("Write it off"), WRITTEN_OFF, checksum)
