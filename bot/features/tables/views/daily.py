"""Today's party: its result, and the day's board."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import Button, Message, Text, say
from bot.features.tables.actions import DAILY, GAMES_PAGE, REVIEW, SHARE_DAILY, TABLE
from bot.features.tables.views.table import winners
from bot.language import _, formats, ngettext
from bot.language.wording import link, who

if TYPE_CHECKING:
    from storage.dailies import Daily
    from storage.outbox import OutboxEntry
    from storage.tables import Seat, Table

WELCOME = _(
    "Today's party: one go, on the same deal as everyone. Can you beat par, the house's score?"
)
NOT_YOURS_TO_SHARE = _("That isn't a party of yours to share.")
NOT_YOURS_TO_REVIEW = _("You can review only a party of your own that you have finished.")
_MORE_GAMES = GAMES_PAGE.button(_("More games"))
DAY_IS_OVER = say(_("That day has ended already. There's another tomorrow."), rows=[[_MORE_GAMES]])
PLAYED_BEFORE_ERASING = say(
    _("You saw today's deal before your data was erased. There's another tomorrow."),
    rows=[[_MORE_GAMES]],
)
# Spelt, so that they cannot run into the score before them.
_SMALL_NUMBERS = (
    _("one"), _("two"), _("three"), _("four"), _("five"), _("six"), _("seven"), _("eight"),
    _("nine"),
)  # fmt: skip


class Standing(NamedTuple):
    game: Daily
    place: int
    streak: int


def finish_first(day: date) -> Text:
    return _("Finish the party of {day} first. It counts for that day.", day=formats.day(day))


def points(game: Daily) -> Text:
    return ngettext("{n} point", "{n} points", game.score or 0)


def against_par(game: Daily) -> Text:
    if not (by := abs(game.above_par)):
        return _("level with par")
    n = _SMALL_NUMBERS[by - 1] if by <= len(_SMALL_NUMBERS) else str(by)
    # Translators: {n} is points, spelt out up to nine. More is better.
    return _("{n} better than par", n=n) if game.above_par > 0 else _("{n} worse than par", n=n)


def over(
    mine: Standing,
    colleagues: int,
    seats: Sequence[Seat],
    story: Sequence[Text],
    *,
    is_todays: bool,
) -> Message:
    game = mine.game
    return say(
        _(
            "Par is {par}: what our best house player averages in your seat, seeing only what "
            "you can.",
            par=game.par,
        ),
        _(
            "Your place among your colleagues: {place} of {n} so far.",
            place=mine.place,
            n=colleagues,
        ),
        _streak(mine.streak),
        "",
        winners(seats),
        *story,
        headline=("🏁 ", points(game), ", ", against_par(game)),
        rows=[[*onward(game, primary=is_todays), _next(is_todays=is_todays)]],
        panel=TABLE(game.id),
    )


def onward(game: Daily, *, primary: bool = False) -> list[Button]:
    return [
        REVIEW.button(_("Review"), game.id, 1, primary=primary),
        SHARE_DAILY.button(_("Share"), game.id),
    ]


def given_up(table: Table, *, is_todays: bool) -> Message:
    return say(
        _("Today's party ended unfinished. There's another tomorrow.")
        if is_todays
        else _("That day's party ended unfinished."),
        rows=[[_next(is_todays=is_todays)]],
        panel=TABLE(table.id),
    )


def board(day: date, sharers: Sequence[Standing], *, more: int) -> Message:
    """It has no card, score or par, as each would tell something of the deal."""
    rows = [
        (
            f"{each.place}. ",
            who(each.game.host),
            ": ",
            against_par(each.game),
            ". ",
            _streak(each.streak),
        )
        for each in sharers
    ]
    return say(
        *rows,
        _("And {n} more.", n=more) if more else None,
        headline=_("🫖 The party of {day}", day=formats.day(day)),
        small=[_("These have shared. Everyone gets the same deal, and par is the house's score.")],
        rows=[[DAILY.button(_("Today's party"), primary=True)]],
    )


def shared(game: Daily, earlier: OutboxEntry | None) -> Message:
    words = link(earlier, _("You're on the day's board."))
    return say(words, rows=[[onward(game)[0], _MORE_GAMES]], quiet=earlier is None)


def _next(*, is_todays: bool) -> Button:
    return _MORE_GAMES if is_todays else DAILY.button(_("Today's party"), primary=True)


def _streak(days: int) -> Text:
    return ngettext("Streak: {n} day.", "Streak: {n} days.", days)
