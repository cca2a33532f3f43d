"""A daily party's review: each choice, beside the house player's."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from bot.chat.message import Bold, Message, Text
from bot.features.tables.actions import MOVE, REVIEW
from bot.features.tables.views import party_controls, party_words
from bot.features.tables.views.daily import against_par, onward, points
from bot.features.tables.views.presenter import CARDS, Seating
from bot.language import _, formats, ngettext
from bot.language.wording import joined, paged
from games.queens_party.review import Choice, mattered_most
from games.table import Move

if TYPE_CHECKING:
    from storage.dailies import Daily


def review(game: Daily, choices: Sequence[Choice], seating: Seating, page: int) -> Message:
    heading = _(
        "*Your party of {day}:* {score}, {against_par}",
        day=formats.day(game.date),
        score=points(game),
        against_par=against_par(game),
    )
    key = mattered_most(choices)
    lines = [
        _the_one(key, seating) if key else None,
        _("The rest was the luck of your opening look.")
        if game.above_par < 0 and not any(each.missed for each in choices)
        else None,
        _("✓: knowing what you knew, the house player had nothing worth a point more."),
        *(_turn(list(turn), seating) for _key, turn in groupby(choices, _moment)),
    ]
    controls = [onward(game)[1], MOVE.button(_("Back"), game.id, str(CARDS))]
    return paged(heading, filter(None, lines), page, REVIEW.begun(game.id), controls)


def _moment(choice: Choice) -> tuple[int, bool]:
    """Matches come between turns."""
    view = choice.view
    return choice.turn, view.on_turn == view.seat and view.phase != "draw"


def _when(choice: Choice) -> str:
    turn, own = _moment(choice)
    return _("Turn {n}", n=turn) if own else _("Before turn {n}", n=turn + 1)


def _turn(choices: Iterable[Choice], seating: Seating) -> Text:
    first, *rest = choices
    held = first.view.held
    drew = (" ", _("You drew {card}.", card=party_words.name_of(held))) if held else None
    verdicts = (_verdict(each, seating) for each in (first, *rest))
    return Bold(_when(first)), ":", drew, " ", joined(verdicts, " ")


def _verdict(choice: Choice, seating: Seating) -> Text:
    made = _move(choice.made, choice, seating)
    if not choice.missed:
        return made, " ✓"
    return ngettext(
        "{made} ✗ The house: {best}, about {n} point better.",
        "{made} ✗ The house: {best}, about {n} points better.",
        choice.missed,
        made=made,
        best=_move(choice.best, choice, seating),
    )


def _the_one(choice: Choice, seating: Seating) -> Text:
    made, best = (_move(each, choice, seating) for each in (choice.made, choice.best))
    if choice.missed:
        why = ngettext(
            "{made} cost you about {n} point. The house would have chosen {best}.",
            "{made} cost you about {n} points. The house would have chosen {best}.",
            choice.missed,
            made=made,
            best=best,
        )
    else:
        why = ngettext(
            "{made} gained you about {n} point, and you missed nothing.",
            "{made} gained you about {n} points, and you missed nothing.",
            choice.gained,
            made=made,
        )
    return _("💡 *The choice that mattered most.*"), " ", _when(choice), ": ", why


def _move(move: Move | None, choice: Choice, seating: Seating) -> Text:
    # Translators: the choice not to match, and not a wrong guess.
    label = party_controls.label(move, choice.view, seating) if move else _("No match")
    if move and move.verb == "replace":
        card = party_words.label(choice.view.spots[move.args[1]], choice.view, seating)
        label = _("Replace {letter}", letter=card)
    return _("“{move}”", move=label)
