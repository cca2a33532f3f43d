"""The picture of a round's cards as they were turned."""

from collections.abc import Collection, Sequence

from bot.chat.message import Group, Item, Picture, Text, line
from bot.features.rounds.views.report import RoundReport
from bot.language import _
from bot.language.formats import listed
from bot.language.wording import joined, person_span, spell_card, who
from games.tea_game.cards import JOKER
from games.tea_game.draws import Turned, by_draw

_MOST_FACE_OFFS, _MOST_IN_ALT = 2, 12


def reveal(report: RoundReport) -> Picture | None:
    dealers = [
        # Translators: a tag on a card in a picture: about 12 characters.
        Item(person_span(each.player), cards=("back",), tags=(("safe", _("dealer, safe")),))
        for each in report.entrants
        if each.dealt and each.position is None
    ]
    losers = [report.round.loser or ""] if report.round.decided_by == "cards" else []
    return of_cards(report.turned, losers, _("makes the tea"), dealers)


def of_cards(
    turned: Sequence[Turned], losers: Collection[str], fate: str, dealers: Sequence[Item] = ()
) -> Picture | None:
    if not (draws := by_draw(turned)):
        return None
    groups = []
    for number, draw in enumerate(draws):
        tied = {each.player for each in draws[number + 1]} if draws[number + 1 :] else set()
        items = [_item(each, tied, fate if each.player in losers else None) for each in draw]
        if number == 0:
            ace = len(draw) <= _MOST_IN_ALT and any(e.card[:-1] == "A" for e in turned)
            groups.append(Group(_("Aces are high") if ace else "", (*items, *dealers)))
        elif number >= len(draws) - _MOST_FACE_OFFS:
            label = _("Face-off {n}", n=number) if len(draws) > 2 else _("Face-off")
            groups.append(Group(label, tuple(items)))
    alt = [
        _("Cards: {cards}.", cards=_spelt(draws[0])),
        _("Face-off for the tie: {cards}.", cards=_spelt(draws[-1])) if draws[1:] else None,
    ]
    return Picture("reveal", line(joined(filter(None, alt), "\n")), tuple(groups))


def _spelt(draw: list[Turned]) -> Text:
    cards = (
        (
            (who(each.player), " ", spell_card(each.card)),
            _(" (safe today)") if _is_safe(each) else None,
        )
        for each in draw
    )
    return listed(cards, _MOST_IN_ALT)


def _is_safe(turned: Turned) -> bool:
    return turned.action == "first joker" or not turned.could_lose


def _item(turned: Turned, tied: set[str], fate: str | None) -> Item:
    tags: list[tuple[str, str]] = []
    if turned.player in tied:
        tags.append(("tied", _("tied")))
    elif fate:
        tags.append(("loser", fate))
    if turned.action == "biscuits":
        tags.append(("biscuits", _("biscuits")))
    elif _is_safe(turned):
        tags.append(("safe", _("safe today")))
    # The alt text gives each name beside its card, so a card can stand for a name.
    return Item(person_span(turned.player), _mark(turned.card), (turned.card,), tuple(tags))


def _mark(card: str) -> str:
    """Names a card without its suit, which no font of ours has."""
    return _("Joker") if card == JOKER else f"({card[:-1]})"
