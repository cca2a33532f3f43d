"""The kitty's members, and everyone's balance."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Button, Message, Text, say
from bot.features.fund.actions import (
    CARRY_OVER,
    CHANGE_MEMBERS,
    FUND_PAGE,
    MEMBERS_PAGE,
    MEMBERSHIP,
)
from bot.features.fund.views.book import money
from bot.framework.pages import way_back
from bot.language import _
from bot.language.wording import names, paged, who
from games.tea_game.fund import COMMON, Book

if TYPE_CHECKING:
    from storage.clubs import Club

CHANGES: dict[str, str] = {
    "add": _("They share purchases"),
    "remove": _("They don't share purchases"),
}


def button(*, is_member: bool) -> Button:
    return MEMBERSHIP.button(_("Opt out") if is_member else _("Join the kitty"), int(not is_member))


def page(club: Club, me: str, book: Book, sharing: Sequence[str], number: int) -> Message:
    def balance(person: str) -> Text:
        amount, name = money(club, abs(held := book.of(person))), who(person)
        words: Text
        if held > 0:
            words = _("{name} is {amount} in credit", name=name, amount=amount)
        else:
            words = _("{name} owes {amount}", name=name, amount=amount) if held else name
        return "• ", words, None if person in sharing else (" ", _("(not a member)"))

    everyone = sorted({*sharing, *book.balances} - {COMMON}, key=lambda id: (-book.of(id), id))
    return paged(
        _("*Members* share each purchase equally, unless it names others."),
        map(balance, everyone) if everyone else [_("Nobody has joined yet.")],
        number,
        MEMBERS_PAGE.begun(),
        [
            button(is_member=me in sharing),
            CHANGE_MEMBERS.form(),
            CARRY_OVER.form(),
            way_back(FUND_PAGE(1)),
        ],
        is_a_page=True,
    )


def joined(person: str, *, shares: bool) -> Message:
    if shares:
        return say(_("🍪 {name} has joined the kitty.", name=who(person)))
    return say(_("🍪 {name} has opted out of the kitty's purchases.", name=who(person)))


def yours(*, shares: bool) -> Message:
    if shares:
        return say(_("You share purchases from now on."))
    return say(_("You don't share purchases from now on. Your balance stays as it is."))


def changed(by: str, people: Sequence[str], *, shares: bool) -> Message:
    facts = {"name": who(by), "names": names(people)}
    if shares:
        return say(_("🍪 {name} added {names} to the kitty's members.", **facts))
    return say(_("🍪 {name} took {names} off the kitty's members.", **facts))
