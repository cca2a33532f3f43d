"""What people who have left still owe, or are owed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.chat.message import Button, Message, Text, say
from bot.features.fund.actions import SETTLE_LEFTOVER
from bot.features.fund.views.book import describe_debt
from bot.language import _
from bot.language.wording import who

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.duties import Duty
    from storage.ledger import Debt

PAID, WRITTEN_OFF = "paid", "off"
ONLY_ADMINS = _("Only a server admin can settle for someone who has left.")
NOTHING_LEFT = _("Nobody who has left owes anything, or is owed anything.")
HAS_CHANGED = _("That has been settled, or has changed. Have another look: `/tea fund`")


def debt(club: Club, debt: Debt, checksum: int) -> Message:
    return say(
        _("{debt}, and one of them has left.", debt=describe_debt(club, debt)),
        rows=[[SETTLE_LEFTOVER.button(_("It's been paid"), PAID, checksum), _write_off(checksum)]],
        replaces=True,
    )


def duty(duty: Duty, checksum: int) -> Message:
    return say(
        _("{name} owes biscuits, and has left.", name=who(duty.holder)),
        _("To hand the duty on: `/tea biscuits hand @name`"),
        rows=[[_write_off(checksum)]],
        replaces=True,
    )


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
