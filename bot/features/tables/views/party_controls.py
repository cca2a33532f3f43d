"""The buttons and menus by which a party's moves are made."""

from bot.chat.message import Button, Control
from bot.features.tables.views import party_glance as glance
from bot.features.tables.views import party_words as words
from bot.features.tables.views.presenter import AIM, CARDS, CARRY_ON, Seating, more_button
from bot.language import _
from games.queens_party import house
from games.queens_party.view import View
from games.table import Move

_MOST_MATCH_BUTTONS = 4


def peek(seating: Seating, a: int, b: int, *, primary: bool = False) -> Button:
    label = _("Look at {a} and {b}", a=words.letter(a), b=words.letter(b))
    return seating.button(label, Move("peek", (a, b)), primary=primary)


def gifts(view: View, seating: Seating, exchanges: list[Move]) -> list[Control | None]:
    return [
        seating.button(_("Give {card}", card=words.label(view.spots[m.args[3]], view, seating)), m)
        for m in exchanges
    ]


def for_a_panel(view: View, seating: Seating, moves: list[Move]) -> list[list[Control | None]]:
    def name(move: Move) -> str:
        return words.label(view.spots[move.args[1]], view, seating)

    def of(verb: str) -> list[Move]:
        return [move for move in moves if move.verb == verb]

    def targets(label: str, place: int, among: list[Move]) -> Control | None:
        """One choice for each card. A move that also gives a card goes by way of a second step."""
        steps = {name(m): m if len(m.args) == 3 else Move(AIM, m.args[:3]) for m in among}
        return seating.menu(label, place, steps.items()) if steps else None

    refresh, detail = seating.button(_("Refresh"), CARDS), more_button(seating.table)
    if of("peek"):
        peeks: list[Control | None] = [peek(seating, *m.args) for m in of("peek")]
        return [peeks[:3], peeks[3:]]
    if discard := of("discard"):
        spot = glance.best_replacement(view)
        keep: list[Control | None] = [
            seating.button(
                _("Replace {letter}", letter=words.letter(m.args[1])),
                m,
                primary=bool(spot and spot.at == m.args[1]),
            )
            for m in of("replace")
        ]
        return [keep, [seating.button(_("Discard"), discard[0]), detail]]
    if skip := of("pass"):
        own_only = view.effect in ("look-own", "discard-own")
        buttons: list[Control | None] = [
            seating.button(
                _("Look at {card}", card=name(m))
                if m.verb == "look"
                else _("Discard {card}", card=name(m)),
                m,
            )
            for m in moves
            if own_only and m.verb in ("look", "empty")
        ]
        swaps = of("swap")
        return [
            buttons + (gifts(view, seating, swaps) if view.looked_at else []),
            [None if own_only else targets(_("Look at…"), 0, of("look"))],
            [None if view.looked_at else targets(_("Swap with…"), 1, swaps)],
            [seating.button(_("Skip"), skip[0]), detail, refresh],
        ]
    sure = house.known_matches(view)[:_MOST_MATCH_BUTTONS]
    best = next((m for m in sure if house.gain(view, m) > 0), None)
    known: list[Control | None] = [
        seating.button(
            _("Match {card}, give my {letter}", card=name(m), letter=words.letter(m.args[3]))
            if len(m.args) > 3
            else _("Match {card}", card=name(m)),
            m,
            primary=m is best,
        )
        for m in sure
    ]
    draw = seating.button(_("Draw"), of("draw")[0], primary=not best) if of("draw") else None
    onward = seating.button(_("Carry on"), CARRY_ON) if seating.held_up and not draw else None
    return [known, [draw or onward, detail, refresh], [targets(_("Match a card…"), 2, of("match"))]]
