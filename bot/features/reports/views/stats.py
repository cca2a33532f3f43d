"""The leaderboard, and one player's figures."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby, starmap
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from msgspec.structs import replace

from bot.chat.message import Button, Group, Item, Menu, Message, Picture, Text, line, say
from bot.chat.request import Invoked
from bot.features.reports.actions import SHARE_STATS, STATS
from bot.features.tables.games import PRESENTERS
from bot.framework import retyping
from bot.framework.events import CLUB_PAGE
from bot.framework.pages import way_back
from bot.language import _, ngettext
from bot.language.formats import tenths
from bot.language.wording import joined, person_span, who
from games.queens_party.daily import REGULAR_FROM, UNFINISHED, AgainstPar

if TYPE_CHECKING:
    from storage.stats import Figures, Standing, Streaks

TITLES = {name: game.title for name, game in PRESENTERS.items()} | {"daily": _("Today's party")}
PERIODS = {"week": 7, "month": 30, "year": 365, "all": 0}
_LEADERS = 10
_MADE, _RECORD = attrgetter("made"), attrgetter("wins", "played", "expected")
Ranked = TypeVar("Ranked", "Figures", "Standing", AgainstPar)


def span(days: int | None) -> str:
    return _("the last {n} days", n=days) if days else _("all time")


def button(game: str = "tea") -> Button:
    return STATS.button(_("Stats"), f"{game}-all")


class Board(NamedTuple):
    """A leaderboard, which always has its reader's own row."""

    # What it would show anyone.
    gist: object
    in_words: Message
    own_place: Text = None
    picture: Picture | None = None


def _my_place(game: str, period: str) -> Button | None:
    asked = Invoked("stats", {"me": "yes", "game": game, "period": period})
    return retyping.button(_("My place"), asked)


def for_all(board: Board, game: str, period: str) -> Message:
    """Each reader finds their own place by its button."""
    shown = board.in_words
    if board.picture:
        shown = say(headline=shown.headline, picture=board.picture)
    return replace(shown, rows=say(rows=[[_my_place(game, period)]]).rows)


def posted(reply: Message, board: Board, game: str, period: str) -> Message:
    """Where it was posted earlier, it may have scrolled away, so its words come too."""
    said: list[Text] = [board.own_place] if reply.quiet else [*board.in_words.all_lines()]
    return say(*reply.lines, *said, rows=[[_my_place(game, period)]])


def page(board: Message, game: str, period: str, *, can_share: bool) -> Message:
    """A private message may not show a picture, so it is only the words."""
    titles = {"tea": _("The tea"), **TITLES}
    periods = ((span(n), f"{game}-{each}") for each, n in PERIODS.items() if each != period)
    games = ((title, f"{each}-{period}") for each, title in titles.items() if each != game)
    controls = [
        SHARE_STATS.button(_("Share"), f"{game}-{period}") if can_share else None,
        _my_place(game, period),
        retyping.button(_("Records"), "records"),
        way_back(CLUB_PAGE()),
        Menu(_("Show instead"), STATS.begun(), (*periods, *games)),
    ]
    shown = say(*board.lines, headline=board.headline, small=board.small, rows=[controls])
    return replace(shown, replaces=True, page=CLUB_PAGE())


def nothing_to_count(span: str) -> str:
    return _("There's nothing to count for {span}.", span=span)


def _places(
    ranked: Sequence[Ranked], me: str, leaders: int, score: Callable[[Ranked], object]
) -> list[tuple[int, Ranked]]:
    """Lists the leaders and the reader. Those with one score share a place."""
    first: dict[object, int] = {}
    rows = ((n, first.setdefault(score(each), n), each) for n, each in enumerate(ranked, 1))
    return [(place, each) for n, place, each in rows if n <= leaders or each.player == me]


def _place_of(everyone: Sequence[Figures], player: str) -> int | None:
    return next((place for place, each in _places(everyone, player, 0, _MADE)), None)


def leaderboard(everyone: Sequence[Figures], span: str, me: str) -> Board:
    shown, own = _places(everyone, me, _LEADERS, _MADE), _("You have no place on it yet.")
    if mine := _place_of(everyone, me):
        own = _("You are number {place} of {n}.", place=mine, n=len(everyone))
    words = say(
        *((_cups_of(place, each), "; ", _losses(each)) for place, each in shown),
        own,
        headline=_("📊 Who made the tea: {span}", span=span),
        small=[_("In brackets: the losses that chance predicts.")],
    )
    return Board([(each.player, each.made) for each in everyone], words, own, _bars(shown))


def no_games(span: str) -> str:
    return _("There's no finished game to count for {span}.", span=span)


def rivals(ranked: Sequence[Standing], game: str, span: str, me: str, *, alone: bool) -> Board:
    lines: list[Text] = []
    for house, heading in ((False, _("*Among people*")), (True, _("*With house players*"))):
        among = [each for each in ranked if each.against_the_house == house]
        rows = [
            _(
                "{place}. {name}: won {n} of {played} ({expected})",
                place=place,
                name=who(each.player),
                n=each.wins,
                played=each.played,
                expected=tenths(each.expected),
            )
            for place, each in _places(among, me, 0 if alone else _LEADERS, _RECORD)
        ]
        lines += [heading, *rows] if rows else []
    legend = _("In brackets: the wins that their tables' sizes predict.")
    return Board(ranked, say(*lines, headline=("📊 ", TITLES[game], ": ", span), small=[legend]))


def against_par(ranked: Sequence[AgainstPar], span: str, me: str, *, alone: bool) -> Board:
    lines: list[Text] = []
    shown = _places(ranked, me, 0 if alone else _LEADERS, attrgetter("rank"))
    for is_regular, rows in groupby(shown, lambda row: row[1].is_a_regular):
        if ranked[0].is_a_regular and not is_regular:
            lines.append(_("*With fewer than {n} days*", n=REGULAR_FROM))
        lines += starmap(_against_par, rows)
    legend = _("Points above or below par, on average. Par is what the house scores on a deal.")
    return Board(ranked, say(*lines, headline=("📊 ", TITLES["daily"], ": ", span), small=[legend]))


def _against_par(place: int, each: AgainstPar) -> Text:
    row = ngettext(
        "{place}. {name}: {average} over {n} day. Streak {streak}, best {best}.",
        "{place}. {name}: {average} over {n} days. Streak {streak}, best {best}.",
        each.days,
        place=place,
        name=who(each.player),
        average=("−" if each.average < 0 else "+", tenths(abs(each.average))),
        streak=each.streak.present,
        best=each.streak.best,
    )
    # Translators: "One" is an unfinished daily party.
    unfinished = _("One counts as −{n} until it is finished.", n=-UNFINISHED)
    return (row, " ", unfinished) if each.has_one_unfinished else row


def _bars(shown: Sequence[tuple[int, Figures]]) -> Picture:
    items = tuple(
        Item(
            person_span(each.player),
            f"#{place}",
            note=_cups(each.made),
            value=each.made,
        )
        for place, each in shown
    )
    alt = line(joined((_cups_of(*each) for each in shown), "\n"))
    return Picture("bars", alt, (Group(_("Cups of tea made"), items),))


def profile(figures: Figures, everyone: Sequence[Figures], streaks: Streaks, span: str) -> Message:
    return say(
        _("📊 {name}, *{span}*", name=who(figures.player), span=span),
        _("Number {place} of {n}, by cups made.", place=place, n=len(everyone))
        if (place := _place_of(everyone, figures.player))
        else _("No place on the leaderboard yet."),
        ngettext(
            "Made {cups} in {n} round, and drank {drunk}.",
            "Made {cups} in {n} rounds, and drank {drunk}.",
            figures.rounds_made,
            cups=_cups(figures.made),
            drunk=figures.drunk,
        ),
        ngettext("Thanked {n} time.", "Thanked {n} times.", figures.thanks)
        if figures.thanks
        else None,
        _("Luck: {luck}.", luck=_luck(figures)),
        (
            _("Streaks: {n} lost in a row now.", n=-streaks.current)
            if streaks.current < 0
            else _("Streaks: {n} survived in a row now.", n=streaks.current),
            " ",
            _(
                "The longest are {lost} lost and {safe} survived.",
                lost=streaks.longest_losing,
                safe=streaks.longest_safe,
            ),
        ),
        _(
            "Jokers: {jokers}. Biscuit Queens: {queens}. Table-game wins: {wins}.",
            jokers=figures.jokers,
            queens=figures.biscuits,
            wins=figures.wins,
        ),
    )


def _cups_of(place: int, each: Figures) -> Text:
    cups = _("made {cups}, drank {n}", cups=_cups(each.made), n=each.drunk)
    return f"#{place} ", who(each.player), ": ", cups


def _losses(each: Figures) -> Text:
    return _("lost {n} ({expected})", n=each.losses, expected=tenths(each.expected))


def _cups(number: int) -> str:
    return ngettext("{n} cup", "{n} cups", number)


def _luck(figures: Figures) -> str:
    return _(
        "lost {n} on the cards, where chance predicts {expected}",
        n=figures.losses,
        expected=tenths(figures.expected),
    )
