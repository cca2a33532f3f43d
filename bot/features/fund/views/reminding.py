"""A nudge about what someone owes, and who has had one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.chat.message import ChannelName, Message, When, say
from bot.features.fund.views.book import money
from bot.features.fund.views.treasurer import holds_the_tin
from bot.language import _, ngettext
from bot.language.wording import who

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.members import Member

NOT_OWED = _("Only someone in credit, the treasurer or an admin can send reminders.")


def nudge(club: Club, owed: int, channel: str, treasurer: Member | None) -> Message:
    return say(
        _("🍪 A quiet word: you owe the kitty {amount}.", amount=money(club, owed)),
        *holds_the_tin(treasurer),
        _("To settle up, type `/tea fund` in {channel}.", channel=ChannelName(channel)),
    )


def reminded(club: Club, n: int, least: int, later: float | None) -> Message:
    if not n:
        done = _("Nobody is due a reminder.")
    elif later:
        done = ngettext(
            "I'll remind {n} person privately in working hours, {when}.",
            "I'll remind {n} people privately in working hours, {when}.",
            n,
            when=When(later),
        )
    else:
        done = ngettext(
            "I'm reminding {n} person privately.", "I'm reminding {n} people privately.", n
        )
    rule = _(
        "Each gets one a week at most, and none while away or for less than {amount}.",
        amount=money(club, least),
    )
    return say(done, rule)


def not_delivered(person: str) -> Message:
    return say(
        _(
            "I couldn't send {name} a direct message, so they have had no reminder.",
            name=who(person),
        )
    )
