"""The kitchen board, and one person's standing order."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bot.chat.message import Message, Text, say
from bot.features.rounds.actions import BOARD_PAGE, SET_USUAL
from bot.language import _
from bot.language.wording import paged, who

if TYPE_CHECKING:
    from storage.people import Person


NOT_YOUR_ORDER = _("People set their own orders, so nothing has changed.")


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


def board(everyone: Iterable[Person], page: int) -> Message:
    lines: list[Text] = [
        ("• ", on_the_board(each)) for each in everyone if each.drink or each.silent_h
    ]
    empty = _("It's blank.")
    return paged(
        _("*The kitchen board*"), lines or [empty], page, BOARD_PAGE.begun(), [SET_USUAL.form()]
    )
