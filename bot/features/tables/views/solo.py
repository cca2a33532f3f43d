"""The two private parties: the lesson, and today's."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import Message, Text, say
from bot.features.tables.actions import DAILY, LEARN, SHARE_DAILY, TABLE
from bot.features.tables.views import party_glance as glance
from bot.features.tables.views import party_words as words
from bot.features.tables.views.presenter import Seating
from bot.features.tables.views.table import winners
from bot.language import _, formats, ngettext
from bot.language.wording import who
from games.queens_party.view import View

if TYPE_CHECKING:
    from storage.tables import Seat, Table

WELCOME = _("Today's party: everyone here gets this same deal. Take your time.")
NOT_YOURS = _("That isn't a party of yours to share.")

# For each step: what to notice, and the press that it calls for.
_LESSON = (
    (
        _("The best four gifts win the Queen's pardon. Yours are face down, and you may see two."),
        _("Look at {a} and {b}", a="A", b="B"),
    ),
    (
        _(
            "Each card has points, and a number that is only for matching. Each turn starts "
            "with a draw."
        ),
        _("Draw"),
    ),
    (
        _("That one is worth 7. Keep it in place of A, which is worth only 1."),
        _("Replace {letter}", letter="A"),
    ),
    (
        _(
            "Mabel discarded a no. 8, and your B is one. Matching throws it away, and can be done "
            "out of turn."
        ),
        _("Match {card}", card=_("my {letter}", letter="B")),
    ),
    (_("That leaves a gap, which a Macaron loves. Now your turn."), _("Draw")),
    (_("A poor gift, but discarding a drawn card uses its effect."), _("Discard")),
    (
        _("This effect shows you one of your own cards."),
        _("Look at {card}", card=_("my {letter}", letter="D")),
    ),
    (
        _("A Macaron! You can also guess at a match. The pile shows a no. 1: might your C be one?"),
        _("Match {card}", card=_("my {letter}", letter="C")),
    ),
    (
        _(
            "Wrong, and a mistake costs a turn. Luckily Mabel lost hers to a Firework, so it's "
            "you again."
        ),
        _("Draw"),
    ),
    (_("The third Firework ends the game. You're ahead, so hurry it along."), _("Discard")),
)


class Standing(NamedTuple):
    score: int
    won: bool
    place: int
    colleagues: int
    streak: int


def lesson(done: int, view: View, seating: Seating) -> Message:
    if done == len(_LESSON):
        return say(
            *words.reveal(view, seating),
            _("That's the whole game. `/tea party` opens a table."),
            headline=_("🏁 The Queen forgives you."),
            rows=[[DAILY.button(_("Today's party"), primary=True)]],
            panel=LEARN.verb,
        )
    advice, label = _LESSON[done]
    return say(
        *glance.turn(view, seating, [("💡 ", advice)], []),
        small=[_("Step {n} of {all}", n=done + 1, all=len(_LESSON))],
        rows=[[LEARN.button(label, done + 1, primary=True)]],
        panel=LEARN.verb,
    )


def daily_over(
    table: Table,
    seats: Sequence[Seat],
    story: Sequence[Text],
    mine: Standing,
) -> Message:
    return say(
        *story,
        _(
            "Your place among your colleagues: {place} of {n} so far.",
            place=mine.place,
            n=mine.colleagues,
        ),
        _streak(mine),
        headline=("🏁 ", winners(seats)),
        rows=[[SHARE_DAILY.button(_("Share"), table.id, primary=True)]],
        panel=TABLE(table.id),
    )


def given_up(table: Table) -> Message:
    if table.ended_by != "expired":
        return say(_("You've left today's party. There's another tomorrow."), panel=TABLE(table.id))
    return say(
        _("That day's party ended unfinished, at midnight."),
        rows=[[DAILY.button(_("Today's party"), primary=True)]],
        panel=TABLE(table.id),
    )


def shared(table: Table, mine: Standing) -> Message:
    """It holds no card, and nobody else's score."""
    day = formats.day(date.fromisoformat(table.daily or ""))
    words = _(
        "🫖 {name} scored {n} at the party of {day}.", name=who(table.host), n=mine.score, day=day
    )
    return say(
        (words, " 👑" * mine.won, " ", _streak(mine)), rows=[[DAILY.button(_("Today's party"))]]
    )


def _streak(mine: Standing) -> Text:
    return ngettext("Streak: {n} day.", "Streak: {n} days.", mine.streak)
