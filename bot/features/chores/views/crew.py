"""A chore's crew, and changes to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Message, say
from bot.features.chores.actions import (
    OFF_THE_CREW,
    SET_CREW,
)
from bot.features.chores.views.chore import its_crew, which
from bot.language import _
from bot.language.wording import names, who

if TYPE_CHECKING:
    from storage.chores import Chore


NOT_ON_IT = _("You aren't on that crew.")
HAS_CHANGED = _("The crew has changed since, so I've left it alone. Have another look.")


def add_or_replace(
    chore: Chore, named: Sequence[str], unnamed: Sequence[str], question: int
) -> Message:
    adds = any(each not in chore.crew for each in named)
    return say(
        _(
            "That would take these people off “{chore}”: {names}",
            chore=chore.name,
            names=names(unnamed),
        ),
        _("Nothing has changed yet."),
        rows=[
            [
                SET_CREW.button(_("Add, and keep them"), chore.id, question, 1, primary=True)
                if adds
                else None,
                SET_CREW.button(_("Take them off"), chore.id, question, 0),
            ]
        ],
    )


def changed(
    chore: Chore, crew: Sequence[str], by: str, pinged: Sequence[str], dropped: Sequence[str]
) -> Message:
    return say(
        its_crew(chore, (who(each, ping=each in pinged) for each in crew)),
        _("Taken off: {names}", names=names(dropped)) if dropped else None,
        # Translators: under a crew, it says who chose them.
        small=[_("Named by {name}.", name=who(by))],
        rows=[[OFF_THE_CREW.button(_("Take me off"), *which(chore)) if crew else None]],
    )


def taken_off(chore: Chore, player: str) -> Message:
    return say(_("🃏 {name} is off the crew for “{chore}”.", name=who(player), chore=chore.name))
