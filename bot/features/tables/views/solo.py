"""Today's party, once it is over."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import Message, Text, say
from bot.features.tables.actions import DAILY, SHARE_DAILY, TABLE
from bot.features.tables.views.table import winners
from bot.language import _, formats, ngettext
from bot.language.wording import who

if TYPE_CHECKING:
    from storage.tables import Seat, Table

WELCOME = _("Today's party: everyone here gets this same deal. Take your time.")
NOT_YOURS = _("That isn't a party of yours to share.")


class Standing(NamedTuple):
    score: int
    won: bool
    place: int
    colleagues: int
    streak: int


def daily_over(
    table: Table,
    seats: Sequence[Seat],
    story: Sequence[Text],
    mine: Standing,
) -> Message:
    return say(
        *story,
        _(
            "Your place among your colleagues: {place} of {n} so far.",
            place=mine.place,
            n=mine.colleagues,
        ),
        _streak(mine),
        headline=("🏁 ", winners(seats)),
        rows=[[SHARE_DAILY.button(_("Share"), table.id, primary=True)]],
        panel=TABLE(table.id),
    )


def given_up(table: Table) -> Message:
    if table.ended_by != "expired":
        return say(_("You've left today's party. There's another tomorrow."), panel=TABLE(table.id))
    return say(
        _("That day's party ended unfinished, at midnight."),
        rows=[[DAILY.button(_("Today's party"), primary=True)]],
        panel=TABLE(table.id),
    )


def shared(table: Table, mine: Standing) -> Message:
    """It holds no card, and nobody else's score."""
    day = formats.day(date.fromisoformat(table.daily or ""))
    words = _(
        "🫖 {name} scored {n} at the party of {day}.", name=who(table.host), n=mine.score, day=day
    )
    return say(
        (words, " 👑" * mine.won, " ", _streak(mine)), rows=[[DAILY.button(_("Today's party"))]]
    )


def _streak(mine: Standing) -> Text:
    return ngettext("Streak: {n} day.", "Streak: {n} days.", mine.streak)
