"""The full account of a round: why it was lost, every card, and who was safe."""

from collections.abc import Sequence

from bot.chat.message import Message, Text, say
from bot.features.rounds.actions import PRACTICE
from bot.features.rounds.views.report import RoundReport
from bot.language import _, ngettext
from bot.language.wording import in_lines, names, spell_card, who
from games.tea_game.cards import JOKER, rank
from games.tea_game.draws import Turned, by_draw
from games.tea_game.play import exemptions_are_spent

_MOST_NOTES = 8


def verdict(report: RoundReport) -> list[Text]:
    round = report.round
    if round.loser is None:
        return [
            _("🍵 *Stalemate: nobody makes the tea.*"),
            _("Nobody could lose. The first player to volunteer makes it, and deals next time."),
        ]
    if round.decided_by == "cards":
        why = _why(by_draw(report.turned), round.loser)
    elif round.decided_by == "forfeit":
        why = _("It was owed as a forfeit, so no cards were turned.")
    elif report.turned:
        why = _("They volunteered after a stalemate.")
    else:
        why = _("They volunteered, so no cards were turned.")
    return [_("🍵 {loser} *makes the tea.*", loser=who(round.loser)), why]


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


def cards(turned: Sequence[Turned], *, positions: bool = False) -> list[Text]:
    lines: list[Text] = []
    for number, draw in enumerate(by_draw(turned)):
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


def action_cards(report: RoundReport) -> list[Text]:
    further = {each.player for each in report.turned if each.action == "further joker"}
    first = [each.player for each in report.turned if each.action == "first joker"]
    safe = [player for player in first if player not in further]
    further.discard(report.round.loser or "")
    return [
        _("🃏 Joker, so safe today: {names}", names=names(safe)) if safe else None,
        _("🃏 Another Joker, so safe no longer: {names}", names=names(sorted(further)))
        if further
        else None,
    ]


def dealers(report: RoundReport) -> list[Text]:
    exempt = [each.player for each in report.entrants if each.dealt]
    n, named = len(exempt), names(exempt, _MOST_NOTES)
    if exemptions_are_spent(report.entrants, report.turned):
        dealt = ngettext(
            "{names} dealt, and was safe.", "{names} dealt, and were safe.", n, names=named
        )
    else:
        dealt = ngettext(
            "{names} dealt, and stays safe.", "{names} dealt, and stay safe.", n, names=named
        )
    void = _(
        "Not safe, having not signed the whiteboard: {names}",
        names=names(report.voided, _MOST_NOTES),
    )
    return [dealt if exempt else None, void if report.voided else None]


def practice(report: RoundReport) -> Message:
    buyers = [each.player for each in report.turned if each.action == "biscuits"]
    return say(
        _("*Practice round.* Only you can see it, and nothing is recorded."),
        *verdict(report),
        *cards(report.turned),
        *action_cards(report),
        _("🍪 The red Queen buys the biscuits: {names}", names=names(buyers)) if buyers else None,
        _("In a real round the loser signs the whiteboard, and is exempt next time."),
        rows=[[PRACTICE.button(_("Another practice round"))]],
    )
