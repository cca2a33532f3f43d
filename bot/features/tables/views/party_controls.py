"""The buttons and menus by which a party's moves are made. Only the best move is highlighted."""

from collections.abc import Iterable

from bot.chat.message import Button, Control
from bot.features.tables.views import party_words as words
from bot.features.tables.views.party_hints import MOST_MATCHES
from bot.features.tables.views.presenter import AIM, CARDS, CARRY_ON, Seating, more_button
from bot.language import _
from games.queens_party.outlook import Outlook
from games.queens_party.view import View
from games.table import Move

_PLAIN = {"draw": _("Draw"), "discard": _("Discard"), "pass": _("Skip")}


def label(move: Move, view: View, seating: Seating) -> str:
    if move.verb == "peek":
        return _("Look at {a} and {b}", a=words.letter(move.args[0]), b=words.letter(move.args[1]))
    if move.verb in _PLAIN:
        return _PLAIN[move.verb]
    card, last = words.label(view.spots[move.args[1]], view, seating), words.letter(move.args[-2])
    match move.verb:
        case "replace":
            return _("Replace {letter}", letter=last)
        case "look":
            return _("Look at {card}", card=card)
        case "empty":
            return _("Discard {card}", card=card)
        case "swap":
            return _("Swap my {letter} for {card}", letter=last, card=card)
    if move.args[3:]:
        return _("Match {card}, give my {letter}", card=card, letter=last)
    return _("Match {card}", card=card)


def button(move: Move, view: View, seating: Seating, *, primary: bool = False) -> Button:
    return seating.button(label(move, view, seating), move, primary=primary)


def gifts(outlook: Outlook, seating: Seating, exchanges: list[Move]) -> list[Control | None]:
    view = outlook.view
    cards = {move: words.label(view.spots[move.args[3]], view, seating) for move in exchanges}
    return [
        seating.button(_("Give {card}", card=card), move, primary=move == outlook.best)
        for move, card in cards.items()
    ]


def for_a_panel(outlook: Outlook, seating: Seating) -> list[list[Control | None]]:
    view, best, moves = outlook.view, outlook.best, outlook.view.legal_moves()

    def of(*verbs: str) -> list[Move]:
        return [move for move in moves if move.verb in verbs]

    def buttons(among: Iterable[Move]) -> list[Control | None]:
        return [button(move, view, seating, primary=move == best) for move in among]

    def targets(label: str, place: int, among: list[Move]) -> Control | None:
        """One choice for each card. A move that also gives a card goes by way of a second step."""
        steps = {
            words.label(view.spots[m.args[1]], view, seating): Move(AIM, m.args[:3])
            if m.args[3:]
            else m
            for m in among
        }
        return seating.menu(label, place, steps.items()) if steps else None

    refresh, detail = seating.button(_("Refresh"), CARDS), more_button(seating.table)
    if peeks := buttons(of("peek")):
        return [peeks[:3], peeks[3:]]
    if discard := buttons(of("discard")):
        return [buttons(of("replace")), [*discard, detail]]
    if skip := buttons(of("pass")):
        last_row = [*skip, detail, refresh]
        if view.effect in ("look-own", "discard-own"):
            return [buttons(of("look", "empty")), last_row]
        if view.looked_at and of("swap"):
            return [gifts(outlook, seating, of("swap")), last_row]
        # A menu cannot be highlighted, so its best choice has a button too.
        return [
            buttons(move for move in of("look", "swap") if move == best),
            [targets(_("Look at…"), 0, of("look")), targets(_("Swap with…"), 1, of("swap"))],
            last_row,
        ]
    onward = [seating.button(_("Carry on"), CARRY_ON)] * seating.held_up
    return [
        buttons(outlook.sure_matches[:MOST_MATCHES]),
        [*(buttons(of("draw")) or onward), detail, refresh],
        [targets(_("Match a card…"), 2, of("match"))],
    ]
