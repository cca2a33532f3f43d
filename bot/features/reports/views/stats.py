"""The leaderboard, and one player's figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.chat.message import Button, Group, Item, Menu, Message, Picture, Text, line, say
from bot.features.reports.actions import SHARE_STATS, STATS
from bot.features.tables.games import PRESENTERS
from bot.framework import retyping
from bot.framework.events import CLUB_PAGE
from bot.framework.pages import way_back
from bot.language import _, ngettext
from bot.language.formats import tenths
from bot.language.wording import joined, person_span, who

if TYPE_CHECKING:
    from storage.stats import Figures, Standing, Streaks

TITLES = {name: game.title for name, game in PRESENTERS.items()} | {"daily": _("Today's party")}
PERIODS = {"week": 7, "month": 30, "year": 365, "all": 0}
_LEADERS = 10


def span(days: int | None) -> str:
    return _("the last {n} days", n=days) if days else _("all time")


def button(game: str = "tea") -> Button:
    return STATS.button(_("Stats"), f"{game}-all")


def _my_figures(game: str, period: str = "all") -> Button | None:
    return retyping.button(_("My figures"), f"stats me {game} {period}")


def posted(game: str) -> Message:
    return say(_("The leaderboard is in the channel."), rows=[[_my_figures(game)]])


def page(board: Message, game: str, period: str, *, can_share: bool) -> Message:
    """A private message may not show a picture, so it is only the words."""
    titles = {"tea": _("The tea"), **TITLES}
    periods = ((span(n), f"{game}-{each}") for each, n in PERIODS.items() if each != period)
    games = ((title, f"{each}-{period}") for each, title in titles.items() if each != game)
    controls = [
        SHARE_STATS.button(_("Share"), f"{game}-{period}") if can_share else None,
        _my_figures(game, period),
        retyping.button(_("Records"), "records"),
        way_back(CLUB_PAGE()),
        Menu(_("Show instead"), STATS.begun(), (*periods, *games)),
    ]
    shown = say(*board.lines, headline=board.headline, small=board.small, rows=[controls])
    return replace(shown, replaces=True, page=CLUB_PAGE())


def nothing_to_count(span: str) -> str:
    return _("There's nothing to count for {span}.", span=span)


def leaderboard(everyone: Sequence[Figures], span: str) -> Message:
    leaders, others = everyone[:_LEADERS], len(everyone) - _LEADERS
    return say(
        *(
            (f"{place}. ", who(each.player), ": ", _line(each))
            for place, each in enumerate(leaders, 1)
        ),
        _("And {n} more. For your own: `/tea stats me`", n=others) if others > 0 else None,
        headline=_("📊 Who made the tea: {span}", span=span),
        small=[_("In brackets: the losses that chance predicts.")],
        picture=_bars(leaders),
    )


def no_games(span: str) -> str:
    return _("There's no finished game to count for {span}.", span=span)


def rivals(ranked: Sequence[Standing], game: str, span: str, only: str | None) -> Message:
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
            for place, each in enumerate(among, 1)
            if (each.player == only if only else place <= _LEADERS)
        ]
        lines += [heading, *rows] if rows else []
    return say(
        *lines,
        headline=("📊 ", TITLES[game], ": ", span),
        small=[_("In brackets: the wins that their tables' sizes predict.")],
    )


def _bars(leaders: Sequence[Figures]) -> Picture:
    items = tuple(
        Item(
            person_span(each.player),
            f"#{place}",
            note=_("{n} ({expected})", n=each.losses, expected=tenths(each.expected)),
            value=each.losses,
            expected=each.expected,
        )
        for place, each in enumerate(leaders, 1)
    )
    alt = _("A bar for each player's lost rounds, with a line at what chance predicts.")
    return Picture("bars", line(alt), (Group(_("Rounds lost, against chance"), items),))


def profile(figures: Figures, streaks: Streaks, span: str) -> Message:
    return say(
        _("📊 {name}, *{span}*", name=who(figures.player), span=span),
        _(
            "Made {cups} in {rounds}, and drank {n}.",
            cups=_cups(figures.made),
            rounds=ngettext("{n} round", "{n} rounds", figures.rounds_made),
            n=figures.drunk,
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


def _line(each: Figures) -> Text:
    parts = [
        _("made {cups}, drank {n}", cups=_cups(each.made), n=each.drunk),
        _("lost {n} ({expected})", n=each.losses, expected=tenths(each.expected)),
        ngettext("{n} thank-you", "{n} thank-yous", each.thanks) if each.thanks else None,
        ngettext("{n} Joker", "{n} Jokers", each.jokers) if each.jokers else None,
        ngettext("{n} biscuit Queen", "{n} biscuit Queens", each.biscuits)
        if each.biscuits
        else None,
        ngettext("{n} table win", "{n} table wins", each.wins) if each.wins else None,
    ]
    return joined(filter(None, parts), "; ")


def _cups(number: int) -> str:
    return ngettext("{n} cup", "{n} cups", number)


def _luck(figures: Figures) -> str:
    return _(
        "lost {n} on the cards, where chance predicts {expected}",
        n=figures.losses,
        expected=tenths(figures.expected),
    )
