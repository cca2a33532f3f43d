"""Telling how a round came out."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.chat.message import Message, Text, When, say
from bot.features.fund.actions import BOUGHT_FOR
from bot.features.reports.actions import DETAILS
from bot.features.rounds.actions import PRACTICE, SIGN, STALEMATE
from bot.features.rounds.views.live import MOST_LISTED
from bot.language import _, ngettext
from bot.language.formats import listed
from bot.language.wording import in_lines, names, pages, who
from bot.reading.packs import spell_card
from games.tea_game.cards import JOKER, rank
from games.tea_game.draws import Turned, by_draw
from games.tea_game.fan import Entrant
from games.tea_game.play import exemptions_are_spent
from games.tea_game.records import MARKS_TO_BEAT
from games.tea_game.whiteboard import Exemption

if TYPE_CHECKING:
    from storage.duties import Duty
    from storage.rounds import Round

PEN = "✍"
EXCUSES = {
    "silent h": _("thanks to a silent “h”"),
    "norway": _("it being Norwegian Independence Day"),
    "whiteboard off": _("the whiteboard being off"),
}
_MOST_NOTES = 8
_ROOM_FOR_CARDS = 2600
_ROOM_FOR_ORDER = 1700


@dataclass
class RoundReport:
    round: Round
    entrants: list[Entrant]
    turned: list[Turned]
    voided: list[str] = field(default_factory=list)
    duties: list[Duty] = field(default_factory=list)
    # The loser's, if they hold one.
    exemption: Exemption | None = None
    jokers_today: int = 0


def message(story: RoundReport) -> Message:
    round, held = story.round, story.exemption
    to_sign = held and held.round == round.id and not held.signed and not held.excuse
    card_pages = pages(cards(story), _ROOM_FOR_CARDS)
    order_pages = pages(order(story), _ROOM_FOR_ORDER)
    cut = len(card_pages) > 1 or len(order_pages) > 1
    unbought = any(each.bought_at is None for each in story.duties)
    return say(
        *verdict(story, ping=True),
        *card_pages[0],
        *_dealers(story),
        *action_cards(story),
        _biscuits(story),
        *_fanfare(story),
        *order_pages[0],
        _("That's all that fits here. Details has every card and the whole order.")
        if cut
        else None,
        _whiteboard(story),
        _("Round {n}, secret `{secret}`", n=round.number, secret=round.secret),
        rows=[
            [
                SIGN.button(_("Sign the whiteboard"), round.id, primary=True) if to_sign else None,
                None if round.loser else STALEMATE.button(_("Volunteer"), round.id, primary=True),
                BOUGHT_FOR.button(_("Bought them"), round.id) if unbought else None,
                DETAILS.button(_("Details"), round.id, 1) if cut else None,
            ]
        ],
        reactions={PEN: (SIGN(round.id), None)} if to_sign else None,
    )


def practice(story: RoundReport) -> Message:
    buyers = [each.player for each in story.turned if each.action == "biscuits"]
    return say(
        _("*Practice round.* Only you can see it, and nothing is recorded."),
        *verdict(story),
        *cards(story),
        *action_cards(story),
        _("🍪 The red Queen buys the biscuits: {names}", names=names(buyers)) if buyers else None,
        _("In a real round the loser signs the whiteboard, and is exempt next time."),
        rows=[[PRACTICE.button(_("Another practice round"))]],
    )


def stalemate_broken(round: Round) -> Message:
    return say(
        _(
            "🍵 {name} makes the tea after all, having volunteered for round {n}.",
            name=who(round.loser or ""),
            n=round.number,
        )
    )


def reminder(round: Round) -> Message:
    loser = who(round.loser or "", ping=True)
    return say(
        _("{name}, the whiteboard is still blank. No name, no exemption.", name=loser),
        rows=[[SIGN.button(_("Sign the whiteboard"), round.id, primary=True)]],
        reactions={PEN: (SIGN(round.id), None)},
    )


def verdict(story: RoundReport, *, ping: bool = False) -> list[Text]:
    round = story.round
    if round.loser is None:
        return [
            _("🍵 *Stalemate: nobody makes the tea.*"),
            _("Nobody could lose. The first player to volunteer makes it, and deals next time."),
        ]
    if round.decided_by == "cards":
        why = _why(by_draw(story.turned), round.loser)
    elif round.decided_by == "forfeit":
        why = _("It was owed as a forfeit, so no cards were turned.")
    elif story.turned:
        why = _("They volunteered after a stalemate.")
    else:
        why = _("They volunteered, so no cards were turned.")
    return [_("🍵 {loser} *makes the tea.*", loser=who(round.loser, ping=ping)), why]


def _why(draws: list[list[Turned]], loser: str) -> str:
    card, face_offs = next(each.card for each in draws[-1] if each.player == loser), len(draws) - 1
    after = (
        ngettext(", after {n} face-off", ", after {n} face-offs", face_offs) if face_offs else ""
    )
    if card == JOKER:
        return _("Another Joker on the same day loses outright{after}.", after=after)
    if sum(each.could_lose for each in draws[-1]) == 1:
        return _("{card} was the only card that could lose.", card=spell_card(card))
    if any(rank(each.card) <= rank(card) for each in draws[-1] if not each.could_lose):
        return _(
            "{card} was the lowest card that could lose{after}.", card=spell_card(card), after=after
        )
    return _("{card} was the lowest card{after}.", card=spell_card(card), after=after)


def cards(story: RoundReport, *, positions: bool = False) -> list[Text]:
    lines: list[Text] = []
    for number, draw in enumerate(by_draw(story.turned)):
        shown = [
            (
                who(each.player),
                " ",
                spell_card(each.card),
                _(" (card {n})", n=each.position) if positions else None,
                _(" (Joker day)") if not each.could_lose and each.card != JOKER else None,
            )
            for each in draw
        ]
        lines += in_lines(_("Face-off {n}: ", n=number) if number else _("Cards: "), shown, " · ")
    return lines


def action_cards(story: RoundReport) -> list[Text]:
    further = {each.player for each in story.turned if each.action == "further joker"}
    first = [each.player for each in story.turned if each.action == "first joker"]
    safe = [player for player in first if player not in further]
    return [
        _("🃏 Joker, and safe for the rest of the day: {names}.", names=names(safe))
        if safe
        else None,
        _("🃏 One Joker too many, and safe no longer: {names}.", names=names(sorted(further)))
        if further
        else None,
    ]


def order(story: RoundReport) -> list[Text]:
    """Grouped by drink, the most wanted first."""
    groups: dict[str, list[Entrant]] = {}
    for entrant in story.entrants:
        groups.setdefault((entrant.drink or "").casefold(), []).append(entrant)
    lines: list[Text] = [
        ngettext("*The order: {n} cup*", "*The order: {n} cups*", len(story.entrants))
    ]
    for drink in sorted(groups, key=lambda drink: (not drink, -len(groups[drink]), drink)):
        group = groups[drink]
        label = (f"• {len(group)} × ", group[0].drink or _("no order given, so ask"), ": ")
        lines += in_lines(label, [who(each.player) for each in group])
    return lines


def _dealers(story: RoundReport) -> list[Text]:
    dealers = names((each.player for each in story.entrants if each.dealt), MOST_LISTED // 2)
    spent = exemptions_are_spent(story.entrants, story.turned)
    dealt = (
        _("Dealt by {names} (exemption spent).", names=dealers)
        if spent
        else _("Dealt by {names} (exemption kept).", names=dealers)
    )
    void = _(
        "Exemption void, for not signing the whiteboard in time: {names}.",
        names=names(story.voided),
    )
    return [
        dealt if any(each.dealt for each in story.entrants) else None,
        void if story.voided else None,
    ]


def _biscuits(story: RoundReport) -> Text:
    queens = [
        _("{name} drew the Queen of Hearts", name=who(each.player))
        if each.card == "QH"
        else _("{name} drew the Queen of Diamonds", name=who(each.player))
        for each in story.turned
        if each.action == "biscuits"
    ]
    if not queens:
        return None
    state = _("The biscuits are bought.")
    if due := [each for each in story.duties if each.bought_at is None]:
        holders = names(dict.fromkeys(each.holder for each in due), _MOST_NOTES, ping=True)
        state = _("Biscuits are on {names}, by {when}.", names=holders, when=When(due[0].due_at))
    return "🍪 ", listed(queens, _MOST_NOTES), ". ", state


def _fanfare(story: RoundReport) -> list[Text]:
    lines: list[Text] = []
    for kind in story.round.broke:
        if kind == "card":
            loser = story.round.loser
            card = next(each.card for each in reversed(story.turned) if each.player == loser)
            value = rank(card)
            words = _("{card} is the highest card ever to lose here.", card=spell_card(card))
        else:
            value = story.jokers_today
            words = _("{n} Jokers is the most in a day here.", n=value)
        beats = (" ", _("It beats the 2007 mark, too.")) if value > MARKS_TO_BEAT[kind] else None
        lines.append((_("🏆 *A new club record!*"), " ", words, beats))
    return lines


def _whiteboard(story: RoundReport) -> Text:
    if (held := story.exemption) is None:
        return None
    loser = who(held.player)
    if held.round != story.round.id:
        return _("✍️ {name} keeps the exemption they already had.", name=loser)
    if held.signed:
        return _("✍️ {name} has signed the whiteboard, and deals next time.", name=loser)
    if held.excuse:
        return _(
            "✍️ {name} deals next time, and need not sign, {excuse}.",
            name=loser,
            excuse=EXCUSES[held.excuse],
        )
    return _(
        "✍️ {name}, sign the whiteboard before the next round is raised, and you're exempt from it.",
        name=loser,
    )
