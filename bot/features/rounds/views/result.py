"""Telling how a round came out."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from bot.chat.message import Button, Message, Text, say
from bot.features.rounds.actions import SIGN, STALEMATE
from bot.features.rounds.views import trip
from bot.features.rounds.views.live import drink_name, more_button
from bot.features.rounds.views.picture import reveal
from bot.features.rounds.views.report import RoundReport
from bot.framework.signals import Signal
from bot.language import _, ngettext
from bot.language.formats import weekday
from bot.language.wording import (
    as_many_as_fit,
    in_lines,
    names,
    pages,
    shorten,
    spell_card,
    who,
)
from games.tea_game.cards import JOKER, rank
from games.tea_game.records import MARKS_TO_BEAT
from games.tea_game.week import day_of

if TYPE_CHECKING:
    from storage.rounds import Round

# The features above add their buttons to a result's panel for this person.
RESULT_BUTTONS = Signal[[RoundReport, str], Button | None]()

PEN = "✍"
EXCUSES = {
    "silent h": _("thanks to a silent “h”"),
    "norway": _("it being Norwegian Independence Day"),
    "whiteboard off": _("the whiteboard being off"),
}
_MOST_NOTES = 8
# The order is cut to one screen. Past _MOST_NAMED cups it is a crowd's, with a taller picture.
_MOST_NAMED, _ROOM = 20, 1400
_MOST_DRINKS, _MOST_FOR_A_CROWD = 6, 4
# A small round's result takes asides only up to these words.
_SMALL_ROUND, _MOST_WORDS = 6, 35
# Early on, nearly every round sets a record.
_ROUNDS_WITHOUT_FANFARE = 10


def message(report: RoundReport) -> Message:
    round, top = report.round, headline(report, ping=True)
    lines = [
        _("Nobody could lose. The first player to volunteer makes it.")
        if report.wants_a_volunteer
        else None,
        trip.progress(report.trip),
        *_to_take_to_the_kitchen(report),
        _biscuits(report),
    ]
    asides = [*fanfare(report), _whiteboard(report)]
    if len(report.entrants) <= _SMALL_ROUND:
        asides = as_many_as_fit(asides, [top, *lines], _MOST_WORDS)
    cup = trip.cup_button(round) if report.trip and report.trip.takes_cups(report.now) else None
    return say(
        *lines,
        headline=top,
        title=_("Round {n}", n=round.number),
        small=asides,
        picture=reveal(report),
        rows=[[next_step(report), cup, more_button(round)]],
        reactions={PEN: (SIGN(round.id), None)} if report.to_sign else None,
    )


def next_step(report: RoundReport) -> Button | None:
    if report.wants_a_volunteer:
        return STALEMATE.button(_("Volunteer"), report.round.id, primary=True)
    if report.to_sign:
        return sign_button(report.round)
    under_way = report.trip and report.trip.is_under_way(report.now)
    return trip.ready_button(report.round) if under_way else None


def sign_button(round: Round) -> Button:
    return SIGN.button(_("Sign the whiteboard"), round.id, primary=True)


def headline(report: RoundReport, *, ping: bool = False) -> Text:
    round = report.round
    if round.loser is None:
        return _("🍵 Stalemate: nobody makes the tea.")
    loser = who(round.loser, ping=ping)
    if round.decided_by == "forfeit":
        return _("🍵 {loser} makes the tea, as a forfeit.", loser=loser)
    if round.decided_by == "volunteer":
        return _("🍵 {loser} makes the tea, as a volunteer.", loser=loser)
    card = next(each.card for each in reversed(report.turned) if each.player == round.loser)
    if report.turned[-1].draw:
        return _("🍵 {loser} makes the tea, after a face-off.", loser=loser)
    if card == JOKER:
        return _("🍵 {loser} makes the tea, with one Joker too many.", loser=loser)
    return _("🍵 {loser} makes the tea, with the {card}.", loser=loser, card=spell_card(card))


def order(report: RoundReport) -> list[Text]:
    cups = ngettext("*The order: {n} cup*", "*The order: {n} cups*", len(report.cups()))
    lines = (in_lines((_cups(*each), ": "), list(map(who, each[1]))) for each in _by_drink(report))
    return [cups, *chain(*lines)]


def _to_take_to_the_kitchen(report: RoundReport) -> list[Text]:
    drinks, crowd = _by_drink(report), len(report.cups()) > _MOST_NAMED
    lines: list[Text] = [
        _cups(drink and shorten(drink, 60), players)
        if crowd
        else (_cups(drink, players), ": ", names(players, _MOST_NAMED))
        for drink, players in drinks
    ]
    shown = pages(lines, _ROOM)[0][: _MOST_FOR_A_CROWD if crowd else _MOST_DRINKS]
    rest = sum(len(players) for drink, players in drinks[len(shown) :])
    more = ngettext("And {n} more cup, under More.", "And {n} more cups, under More.", rest)
    return [*shown, more if rest else None]


def _by_drink(report: RoundReport) -> list[tuple[str | None, list[str]]]:
    """Groups the cups, the most wanted first."""
    groups: dict[str, tuple[str | None, list[str]]] = {}
    for cup in report.cups():
        groups.setdefault((cup.drink or "").casefold(), (cup.drink, []))[1].append(cup.player)
    return [groups[key] for key in sorted(groups, key=lambda k: (not k, -len(groups[k][1]), k))]


def _cups(drink: str | None, players: Sequence[str]) -> Text:
    return f"{len(players)} × ", drink_name(drink) if drink else _("no order given, so ask")


def _biscuits(report: RoundReport) -> Text:
    if not (due := [each for each in report.duties if each.bought_at is None]):
        return _("🍪 The biscuits are bought.") if report.duties else None
    holders = list(dict.fromkeys(each.holder for each in due))
    return ngettext(
        "🍪 {names} buys the biscuits by {day}.",
        "🍪 {names} buy the biscuits by {day}.",
        len(holders),
        names=names(holders, _MOST_NOTES, ping=True),
        day=weekday(day_of(due[0].due_at, report.tz).weekday(), "wide"),
    )


def fanfare(report: RoundReport) -> list[Text]:
    lines: list[Text] = []
    for kind in report.round.broke if (report.round.number or 0) > _ROUNDS_WITHOUT_FANFARE else ():
        if kind == "card":
            loser = report.round.loser
            card = next(each.card for each in reversed(report.turned) if each.player == loser)
            value = rank(card)
            words = _("🏆 The highest card ever to lose here!")
        else:
            value = report.jokers_today
            words = _("🏆 {n} Jokers in a day, a record!", n=value)
        beats = (" ", _("It beats the 2007 mark, too.")) if value > MARKS_TO_BEAT[kind] else None
        lines.append((words, beats))
    return lines


def _whiteboard(report: RoundReport) -> Text:
    if (held := report.exemption) is None:
        return None
    name = who(held.player)
    if report.to_sign:
        return _("{name} signs, to be safe next round.", name=name)
    if held.round == report.round.id and held.excuse:
        return _("{name} is safe next round, {excuse}.", name=name, excuse=EXCUSES[held.excuse])
    if held.round == report.round.id:
        return _("{name} signed, so is safe next round.", name=name)
    return _("{name} is still safe next round.", name=name)
