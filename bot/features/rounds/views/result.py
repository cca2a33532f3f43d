"""Telling how a round came out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.chat.message import Button, Message, Text, When, line, plain, say
from bot.features.rounds.actions import LIVE, SIGN, STALEMATE
from bot.features.rounds.views import trip
from bot.features.rounds.views.account import action_cards, cards, dealers
from bot.features.rounds.views.live import drink_name
from bot.features.rounds.views.picture import reveal
from bot.features.rounds.views.report import RoundReport
from bot.framework.signals import Signal
from bot.language import _, ngettext
from bot.language.wording import in_lines, joined, names, pages, spell_card, who
from games.tea_game.cards import JOKER, rank
from games.tea_game.draws import Turned, by_draw
from games.tea_game.fan import Entrant
from games.tea_game.records import MARKS_TO_BEAT
from games.tea_game.trip import Gesture

if TYPE_CHECKING:
    from storage.rounds import Round

# The features above add their buttons to a result, after its own.
RESULT_BUTTONS = Signal[[RoundReport], Button | None]()

PEN = "✍"
EXCUSES = {
    "silent h": _("thanks to a silent “h”"),
    "norway": _("it being Norwegian Independence Day"),
    "whiteboard off": _("the whiteboard being off"),
}
_MOST_NOTES = 8
_ROOM = 2400
# Past this, a result gives each card beside its order, and so names nobody twice. If that is not
# enough for a small round, it leaves its notes to Details, one by one.
_MOST_WORDS, _SMALL_ROUND = 45, 6
# Early on, nearly every round sets a record.
_ROUNDS_WITHOUT_FANFARE = 10


def message(report: RoundReport) -> Message:
    if report.chore:
        return _for_a_chore(report)
    if _words_in(told := _result(report, merged=False)) > _MOST_WORDS:
        told = _result(report, merged=True)
    for left_out in range(1, len(small := told.small) + 1):
        if len(report.entrants) <= _SMALL_ROUND and _words_in(told) > _MOST_WORDS:
            number = line(_("Round {n}", n=report.round.number))
            told = replace(told, small=small[left_out:] or (number,))
    return told


def _for_a_chore(report: RoundReport) -> Message:
    round = report.round
    return say(
        *action_cards(report),
        headline=headline(report, ping=True),
        small=[*pages(cards(report), 600)[0], *dealers(report), _("Round {n}", n=round.number)],
        picture=reveal(report, headline(report)),
        rows=[RESULT_BUTTONS.send(report)],
    )


def for_the_kitchen(report: RoundReport) -> Message:
    heading, *lines = order(report)
    first, *more = pages(lines)
    return say(
        heading,
        *(("☐ ", each) for each in first),
        _("That's all that fits here. Details has the rest.") if more else None,
        rows=[[trip.ready_button(report.round)]],
        panel=LIVE(report.round.id),
    )


def _words_in(message: Message) -> int:
    """Counts a message's words. A name is one, and a time four."""
    text = "".join(
        "a a a a" if isinstance(span, When) else plain((span,), "a")
        for spans in message.all_lines()
        for span in (*spans, " ")
    )
    return sum(any(map(str.isalnum, word)) for word in text.split())


def _result(report: RoundReport, *, merged: bool) -> Message:
    round, held = report.round, report.exemption
    to_sign = held and held.round == round.id and not held.signed and not held.excuse
    first, *more = pages(_orders(report, with_cards=merged), _ROOM)
    draws = by_draw(report.turned)
    return say(
        None if round.loser else _("Nobody could lose. The first player to volunteer makes it."),
        trip.progress(report.trip),
        *first,
        _("That's all that fits here. Details has the rest.") if more else None,
        *action_cards(report),
        _biscuits(report),
        *_fanfare(report),
        headline=headline(report, ping=True),
        title=_("Round {n}", n=round.number),
        small=[
            _cards_of(draws[0], round.loser if len(draws) == 1 else None)
            if draws and not merged
            else None,
            _("Face-off for the tie: {cards}", cards=_cards_of(draws[-1], None))
            if draws[1:]
            else None,
            *dealers(report),
            joined(filter(None, [_whiteboard(report), _("Round {n}", n=round.number)]), " · "),
        ],
        picture=reveal(report, headline(report)),
        rows=[
            [
                SIGN.button(_("Sign the whiteboard"), round.id) if to_sign else None,
                *trip.buttons(round, report.trip, report.now),
                None if round.loser else STALEMATE.button(_("Volunteer"), round.id, primary=True),
                *RESULT_BUTTONS.send(report),
            ]
        ],
        reactions={PEN: (SIGN(round.id), None)} if to_sign else None,
    )


def headline(report: RoundReport, *, ping: bool = False) -> Text:
    round = report.round
    if round.loser is None:
        return _("🍵 Stalemate: nobody makes the tea.")
    loser = who(round.loser, ping=ping)
    if report.chore and round.decided_by == "volunteer":
        return _("🃏 {loser} gets “{chore}”, as a volunteer.", loser=loser, chore=report.chore)
    if round.decided_by == "forfeit":
        return _("🍵 {loser} makes the tea, as a forfeit.", loser=loser)
    if round.decided_by == "volunteer":
        return _("🍵 {loser} makes the tea, as a volunteer.", loser=loser)
    card = next(each.card for each in reversed(report.turned) if each.player == round.loser)
    if report.chore:
        return _(
            "🃏 {loser} gets “{chore}”, with the {card}.",
            loser=loser,
            chore=report.chore,
            card=spell_card(card),
        )
    if card == JOKER:
        return _("🍵 {loser} makes the tea, with one Joker too many.", loser=loser)
    return _("🍵 {loser} makes the tea, with the {card}.", loser=loser, card=spell_card(card))


def _cards_of(draw: list[Turned], but: str | None) -> Text:
    shown = [(who(each.player), " ", _card(each)) for each in draw if each.player != but]
    return joined(shown, " · ", _MOST_NOTES) or None


def _card(turned: Turned) -> Text:
    sheltered = not turned.could_lose and turned.card != JOKER
    return spell_card(turned.card), _(" (safe today)") if sheltered else None


def reminder(round: Round) -> Message:
    loser = who(round.loser or "", ping=True)
    return say(
        _(
            "{name}, the whiteboard is still blank. Sign it, and you're safe next round.",
            name=loser,
        ),
        rows=[[SIGN.button(_("Sign the whiteboard"), round.id, primary=True)]],
        reactions={PEN: (SIGN(round.id), None)},
    )


def order(report: RoundReport) -> list[Text]:
    cups = ngettext("*The order: {n} cup*", "*The order: {n} cups*", len(report.cups()))
    return [cups, *_orders(report, with_cards=False)]


def _orders(report: RoundReport, *, with_cards: bool) -> list[Text]:
    """Groups the cups by drink, the most wanted first."""
    groups: dict[str, list[Entrant | Gesture]] = {}
    for entrant in report.cups():
        groups.setdefault((entrant.drink or "").casefold(), []).append(entrant)
    cards = {
        each.player: (" ", _card(each)) for each in report.turned if with_cards and not each.draw
    }
    lines: list[Text] = []
    for drink in sorted(groups, key=lambda drink: (not drink, -len(groups[drink]), drink)):
        group = groups[drink]
        label = (
            f"{len(group)} × " * (len(group) > 1),
            drink_name(group[0].drink) if group[0].drink else _("no order given, so ask"),
            ": ",
        )
        lines += in_lines(label, [(who(each.player), cards.get(each.player)) for each in group])
    return lines


def _biscuits(report: RoundReport) -> Text:
    if not (due := [each for each in report.duties if each.bought_at is None]):
        return _("🍪 The biscuits are bought.") if report.duties else None
    holders = list(dict.fromkeys(each.holder for each in due))
    return ngettext(
        "🍪 {names} buys biscuits by {when}.",
        "🍪 {names} buy biscuits by {when}.",
        len(holders),
        names=names(holders, _MOST_NOTES, ping=True),
        when=When(due[0].due_at),
    )


def _fanfare(report: RoundReport) -> list[Text]:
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
    loser = who(held.player)
    if held.round != report.round.id:
        return _("{name} is still safe next round", name=loser)
    if held.signed:
        return _("{name} signed, so is safe next round", name=loser)
    if held.excuse:
        return _("{name} is safe next round, {excuse}", name=loser, excuse=EXCUSES[held.excuse])
    return _("{name} signs to be safe next round", name=loser)
