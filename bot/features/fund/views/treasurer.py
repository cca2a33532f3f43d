"""Who holds the tin, and what they are asked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.chat.message import Message, Text, say
from bot.features.fund.views.book import money
from bot.language import _
from bot.language.wording import who

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.members import Member
    from storage.votes import Vote

NAME_THEM = _("Name the treasurer whom that line is about.")


def holds_the_tin(treasurer: Member | None) -> list[Text]:
    if treasurer is None:
        return []
    words = _("{name} is the treasurer, and confirms payments.", name=who(treasurer.player))
    return [words, how_to_pay(treasurer.how_to_pay)]


def how_to_pay(words: str) -> Text:
    return _("How to pay: {words}", words=words) if words else None


def chosen(treasurer: Member | None) -> Message:
    if not treasurer:
        return say(_("The kitty has no treasurer. Payments into the tin need no confirming."))
    return say(*holds_the_tin(treasurer))


def changed(by: str, treasurer: str, *, is_new: bool) -> Message:
    name, other = who(by), who(treasurer, ping=treasurer != by)
    if not treasurer:
        return say(_("🍪 {name} left the kitty without a treasurer.", name=name))
    if is_new:
        return say(_("🍪 {name} made {other} the kitty's treasurer.", name=name, other=other))
    return say(_("🍪 {name} changed how to pay the treasurer, {other}.", name=name, other=other))


def deposit(club: Club, vote: Vote) -> Text:
    return _("{treasurer}: Has {name} paid {amount} into the tin?", **_facts(club, vote))


def withdrawal(club: Club, vote: Vote) -> Text:
    return _(
        "{treasurer}: {name} asks for {amount} back from the tin. Have you paid it?",
        **_facts(club, vote),
    )


def _facts(club: Club, vote: Vote) -> dict[str, Text]:
    return {
        "treasurer": who(vote.subject or "", ping=True),
        "name": who(vote.proposer),
        "amount": money(club, vote.amount or 0),
    }
