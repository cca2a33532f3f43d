"""Annulling and splitting."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import ChannelName, Message, Text, say
from bot.features.fund.views.book import money
from bot.features.governance.actions import (
    ANNUL_ROUND,
    CANCEL_ROUND,
    MERGE,
    SPLIT,
)
from bot.language import _, ngettext
from bot.language.formats import all_of, listed
from bot.language.wording import shorten, who
from bot.reading.words import quoted

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.rounds import Round
    from storage.votes import Vote

ANNULLED = _("Annulled.")
CANCELLED = _("Cancelled.")
NONE_TO_ANNUL = _("There's no round to annul. Only the latest can be, and only once.")
PLAYED_SINCE = _("Another round has been played since.")
SPLIT_ALREADY = _("This channel is a club of its own already.")
SPLIT_LATER = _("A round is open here. Split the channel off once it has closed.")
SPLIT_DONE = _("Done. It starts with the same settings, and a clean slate.")
NOT_SPLIT = _("This channel is in the main club already.")
MERGE_LATER = _("A round, a vote or a payment to confirm is open here. Merge once it has ended.")
MERGED = _("Merged. The main club's settings and rules now hold here.")


def annulling(club: Club, vote: Vote) -> Text:
    return _("{name} proposes to annul round {n}.", name=who(vote.proposer), n=vote.value)


def annulled(round: Round, *, biscuits_bought: bool) -> Text:
    return (
        _(
            "🍵 Round {n} is annulled. Exemptions, duties and records are as they were.",
            n=round.number,
        ),
        (" ", _("Biscuits already bought stay in the book.")) if biscuits_bought else None,
    )


def by_order(news: Text, admin: str) -> Message:
    return say((news, " ", _("By order of {admin}.", admin=who(admin))))


def annulled_result(round: Round) -> Message:
    return say(_("🍵 Round {n} was annulled.", n=round.number))


def cancelled_by(admin: str) -> Text:
    return _("{admin} cancelled it.", admin=who(admin))


def annul_which(played: Round, open: Round) -> Message:
    return say(
        _(
            "A round is open. Cancel that one, or annul round {n}, the last one played?",
            n=played.number,
        ),
        rows=[
            [
                CANCEL_ROUND.button(_("Cancel the open round"), open.id),
                ANNUL_ROUND.button(_("Annul round {n}", n=played.number), played.id),
            ]
        ],
    )


class LeftBehind(NamedTuple):
    fund: int
    debts: int
    duties: int
    exemptions: int


def split_first(club: Club, left: LeftBehind) -> Message:
    things = [
        _("{amount} in the kitty", amount=money(club, left.fund)),
        ngettext("{n} debt", "{n} debts", left.debts),
        ngettext("{n} biscuit duty", "{n} biscuit duties", left.duties),
        ngettext("{n} exemption", "{n} exemptions", left.exemptions),
    ]
    return say(
        _(
            "This channel would start afresh. These stay with the main club, in its other "
            "channels: {things}.",
            things=all_of(words for words, any in zip(things, left, strict=True) if any),
        ),
        _("An admin can undo it with `/tea club merge`."),
        rows=[[SPLIT.button(_("Split it off"))]],
    )


class Ending(NamedTuple):
    """What a club would lose in a merge."""

    # Each is a name, its value here, and its value in the main club.
    settings: list[tuple[str, Text, Text]]
    house_rules: list[str]
    has_other_switches: bool
    keeps_other_holidays: bool
    treasurer: str | None
    clashing_chores: list[str]


def merge_first(ending: Ending) -> Message:
    rules = ending.house_rules
    ends = [
        *(
            _("`{name}` changes from {old} to {new}.", name=name, old=old, new=new)
            for name, old, new in ending.settings
        ),
        _("Its own rules end: {rules}", rules=listed((quoted(shorten(e, 60)) for e in rules), 5))
        if rules
        else None,
        _("Its pack and switches give way to the main club's.")
        if ending.has_other_switches
        else None,
        _("Its choice of holidays gives way to the main club's.")
        if ending.keeps_other_holidays
        else None,
        _("{name} is treasurer no longer.", name=who(ending.treasurer))
        if ending.treasurer
        else None,
        _("A chore whose name is taken there gains a number: {chores}", chores=listed(clashing))
        if (clashing := ending.clashing_chores)
        else None,
        _("No earlier round can be annulled."),
    ]
    return say(
        _("Merge this channel into the main club? It can't be undone."),
        *(("• ", each) for each in ends if each),
        _("Its rounds, money, duties, exemptions and chores are kept."),
        rows=[[MERGE.button(_("Merge it"))]],
    )


def merged(by: str, channel: str) -> Message:
    return say(
        _(
            "{name} merged {channel} back into the main club, with its kitty, duties, exemptions "
            "and "
            "rounds.",
            name=who(by),
            channel=ChannelName(channel),
        )
    )


def split_off(by: str, channel: str) -> Message:
    return say(
        _(
            "{name} made {channel} a club of its own, with its own exemptions, kitty and records.",
            name=who(by),
            channel=ChannelName(channel),
        )
    )
