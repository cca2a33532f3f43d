"""The vote to admit a guest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.chat.message import Text
from bot.features.rounds.actions import OBJECTION
from bot.language import _
from bot.language.wording import who

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.votes import Vote


ASKED_FOR_YOU = _("This club admits its guests first. I've asked the official players for you.")


def admitting(club: Club, vote: Vote) -> Text:
    name, guest = who(vote.proposer), who(vote.subject or "")
    if vote.subject == vote.proposer:
        return _("{name} proposes to join in as a guest.", name=name)
    if vote.value == OBJECTION:
        return _(
            "{name} proposes to ask the club about {guest}, who is held out for now. "
            "Yes admits them.",
            name=name,
            guest=guest,
        )
    return _("{name} proposes to admit {guest} as a guest.", name=name, guest=guest)


def admitted(guest: str) -> Text:
    return _("{name} is admitted, and can join any round.", name=who(guest, ping=True))
