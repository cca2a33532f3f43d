"""Someone who has left: what that will do, and what it did."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import starmap
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import Message, Text, say
from bot.features.fund.views.book import in_which, money
from bot.features.governance.actions import ASK_IF_LEFT, HAS_LEFT, IS_BACK
from bot.framework.events import Waiting
from bot.language import _, ngettext
from bot.language.formats import listed
from bot.language.wording import who

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.people import Person

NOT_YOURSELF = _("You can't mark yourself as having left. Ask another admin.")
NOT_LEFT = _("They aren't marked as having left.")


class Stakes(NamedTuple):
    crews: Sequence[str]
    emptied: Sequence[str]
    # Those that they proposed, or that are about them.
    votes: int
    is_treasurer: bool
    balances: Sequence[tuple[Club, int]]
    duties: int


def preview(player: str, stakes: Stakes) -> Message:
    changes = [
        _("No more rounds, votes or shares of the kitty."),
        _("Off these crews: {chores}", chores=listed(stakes.crews)) if stakes.crews else None,
        _("Nobody will be left on: {chores}", chores=listed(stakes.emptied))
        if stakes.emptied
        else None,
        ngettext(
            "{n} open vote of theirs, or about them, ends for good.",
            "{n} open votes of theirs, or about them, end for good.",
            stakes.votes,
        )
        if stakes.votes
        else None,
        _("The kitty will need a new treasurer.") if stakes.is_treasurer else None,
        *starmap(_balance, stakes.balances),
        ngettext("{n} biscuit duty", "{n} biscuit duties", stakes.duties)
        if stakes.duties
        else None,
    ]
    return say(
        _("Has {name} left?", name=who(player)),
        *(("• ", each) for each in changes if each),
        _(
            "Their history stays, and you can bring them back. A vote or a payment that waits only "
            "for them may end now, for good."
        ),
        rows=[[HAS_LEFT.button(_("Yes, they've left"), player, primary=True)]],
    )


def _balance(club: Club, balance: int) -> Text:
    amount = money(club, abs(balance))
    words = (
        _("{amount} of credit, to pay back, hand on or write off", amount=amount)
        if balance > 0
        else _("{amount} owed, to settle, hand on or write off", amount=amount)
    )
    return words, in_which(club)


def done(player: str, *, elsewhere: bool) -> Message:
    return say(
        _("{name} is marked as having left.", name=who(player)),
        _(
            "They also have a balance in another club. Settle it under Kitty, in one of that "
            "club's channels."
        )
        if elsewhere
        else None,
        rows=[[IS_BACK.button(_("Undo"), player)]],
        replaces=True,
    )


def left_already(player: str) -> Message:
    return say(
        _("{name} is marked as having left.", name=who(player)),
        rows=[[IS_BACK.button(_("They're back"), player)]],
    )


def back_in(person: Person) -> Message:
    return say(
        _("{name} is back in the club, and on the same crews.", name=who(person.id)),
        _("Their account still seems to be gone, so they stay out until they next use me.")
        if person.gone
        else None,
        replaces=True,
    )


def has_left(admin: str, player: str) -> Message:
    return say(_("{admin} marked {name} as having left.", admin=who(admin), name=who(player)))


def is_back(admin: str, player: str) -> Message:
    return say(_("{admin} marked {name} as being back.", admin=who(admin), name=who(player)))


def account_gone(player: str) -> Waiting:
    return Waiting(
        _(
            "👋 The account of {name} is gone. An admin can settle what it leaves.",
            name=who(player),
        ),
        [ASK_IF_LEFT.button(_("Has left…"), player)],
    )


def notice(player: str) -> Message:
    text, controls = account_gone(player)
    return say(text, rows=[controls])
