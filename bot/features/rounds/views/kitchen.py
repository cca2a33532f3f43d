"""The kitchen board, and one person's standing order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Control, Message, Text, say
from bot.features.rounds.actions import BOARD_PAGE, ENTER_DEALERS, ENTER_ORDERS, SET_USUAL
from bot.framework.events import CLUB_PAGE
from bot.framework.pages import way_back
from bot.language import _
from bot.language.wording import names, paged, who

if TYPE_CHECKING:
    from storage.people import Person


NOT_YOUR_ORDER = _("Only an admin can set someone else's order, so nothing has changed.")
THEIRS_TO_CHANGE = _("Everyone can change their own, under Me.")


def usual(drink: str | None) -> Message:
    return say(
        _("Your usual is: {drink}", drink=drink) if drink else _("You have no standing order."),
        rows=[[SET_USUAL.form()]],
    )


def usual_changed(drink: str | None) -> Message:
    return say(
        _("On the kitchen board: {drink}", drink=drink)
        if drink
        else _("Your standing order is cleared.")
    )


def on_the_board(person: Person) -> Text:
    silent_h = _(" (silent “h”)") if person.silent_h else None
    return who(person.id), ": ", person.drink or _("no standing order"), silent_h


def entered(person: Person, was: str | None) -> Text:
    return on_the_board(person), _(" (was: {drink})", drink=was) if was else None


def deals_already(player: str) -> str:
    return _("{name} lost a round here, and needs no entry.", name=who(player))


def dealers_entered(admin: str, dealers: Sequence[str], were: Sequence[str]) -> Message:
    dropped = [each for each in were if each not in dealers]
    return say(
        _("✍️ {admin} copied the dealers from the office's whiteboard.", admin=who(admin)),
        _("Dealing, so safe next round: {names}", names=names(dealers)) if dealers else None,
        _("No longer dealing: {names}", names=names(dropped)) if dropped else None,
    )


def board(everyone: Iterable[Person], page: int) -> Message:
    lines: list[Text] = [
        ("• ", on_the_board(each)) for each in everyone if each.drink or each.silent_h
    ]
    # Translators: the kitchen board has no orders.
    empty = _("It's blank.")
    controls: list[Control] = [
        SET_USUAL.form(),
        ENTER_ORDERS.form(),
        ENTER_DEALERS.form(),
        way_back(CLUB_PAGE()),
    ]
    return paged(
        _("*The kitchen board*"),
        lines or [empty],
        page,
        BOARD_PAGE.begun(),
        controls,
        is_a_page=True,
    )
