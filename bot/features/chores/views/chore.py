"""A chore's settings, and making, changing and removing one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING
from zlib import crc32

from bot.chat.message import Button, Message, Text, say
from bot.features.chores.actions import (
    BRING_BACK,
    CHORE_PAGE,
    NEEDS_THE_OFFICE,
    REMOVE,
    UNDO,
)
from bot.language import _, formats
from bot.language.formats import listed
from bot.language.wording import joined, who
from bot.reading.words import quoted

if TYPE_CHECKING:
    from storage.chores import Chore


GONE = _("That chore has been removed.")
NOT_REMOVED = _("That chore is back already, or was removed too long ago.")
ONLY_ITS_OWN = _("Only its crew, whoever made it or a server admin can change that chore.")
OPEN_ALREADY = _("A round is open for that chore. Let it close first.")
NO_CHANGE = _("Nothing has changed.")
UNDONE = _("Undone.")


def which(chore: Chore) -> tuple[int, int]:
    return chore.id, crc32(chore.name.encode())


def key(chore: Chore) -> str:
    return "-".join(map(str, which(chore)))


def page_button(chore: Chore) -> Button:
    return CHORE_PAGE.button(chore.name, key(chore))


def new_or_misspelt(typed: str, near: str) -> str:
    return _("Is {typed} a new chore, or {chore}?", typed=quoted(typed), chore=quoted(near))


def too_many(chores: int, crew: int) -> str:
    return _(
        "A club has up to {chores} chores, and each up to {crew} people.", chores=chores, crew=crew
    )


def its_crew(chore: Chore, crew: Iterable[Text]) -> Text:
    people = listed(named) if (named := list(crew)) else _("nobody yet")
    return _("🃏 The crew for “{chore}”: {names}", chore=chore.name, names=people)


def options(chore: Chore) -> Text:
    said = [
        _("It goes only to people in the office.")
        if chore.in_office
        else _("It goes to people at home too."),
        _("It takes {n} people.", n=chore.needs) if chore.needs > 1 else None,
        _("A reminder comes after {time}.", time=formats.duration(chore.remind_after))
        if chore.remind_after
        else None,
    ]
    return joined(filter(None, said), " ")


def saved(chore: Chore, change: int, what: Text = None, *, ask_where: bool = False) -> Message:
    office = NEEDS_THE_OFFICE.button(_("It needs the office"), *which(chore)) if ask_where else None
    return say(what or _("Saved."), rows=[[office, UNDO.button(_("Undo"), chore.id, change)]])


def options_changed(chore: Chore, by: str) -> Message:
    return say(_("🃏 {name} changed “{chore}”.", name=who(by), chore=chore.name), options(chore))


def undone(chore: Chore, by: str) -> Message:
    return say(_("🃏 {name} undid their change to “{chore}”.", name=who(by), chore=chore.name))


def remove_first(chore: Chore, days: int) -> Message:
    return say(
        _(
            "Remove “{chore}”? For {n} days it can be brought back, with its crew and past draws.",
            chore=chore.name,
            n=days,
        ),
        rows=[[REMOVE.button(_("Remove it"), *which(chore))]],
    )


def is_removed(chore: Chore) -> Message:
    undo = BRING_BACK.button(_("Undo"), key(chore))
    return say(_("“{chore}” is removed.", chore=chore.name), rows=[[undo]], replaces=True)


def removed(chore: Chore, by: str) -> Message:
    return say(
        _("🃏 {name} removed the chore “{chore}”.", name=who(by), chore=chore.name),
        rows=[[BRING_BACK.button(_("Bring it back"), key(chore))]],
    )


def brought_back(chore: Chore, by: str) -> Message:
    return say(_("🃏 {name} brought back the chore “{chore}”.", name=who(by), chore=chore.name))
