"""What a party's moves gain, in words. A move that cannot help is named only if it has a button."""

from bot.chat.message import Text
from bot.features.tables.views.party_words import letter, place
from bot.features.tables.views.presenter import Seating
from bot.language import _, ngettext
from bot.language.wording import joined
from games.queens_party.deck import FIREWORKS_TO_END, Effect, Face
from games.queens_party.outlook import WORTHWHILE, Outlook, in_points
from games.queens_party.view import View
from games.table import Move

# Each has a button and a sentence. Any others are in the menu.
MOST_MATCHES = 3
_DISCARDING: dict[Effect, str | None] = {
    "none": None,
    "look-own": _("Discarding lets you peek at yours."),
    "look-other": _("Discarding lets you see a rival's."),
    "swap": _("Discarding allows a blind swap."),
    "look-swap": _("Discarding allows a look and swap."),
    "discard-own": _("Discarding lets you shed a card."),
    "look-two": _("Discarding lets you peek twice."),
}


def hints(outlook: Outlook, seating: Seating) -> list[Text]:
    """The first is about the best move, and the rest are shown if there is room."""
    view, best = outlook.view, outlook.best
    if matches := outlook.sure_matches[:MOST_MATCHES]:
        return [joined((what_it_gains(outlook, move, seating) for move in matches), " ")]
    discarding = _discarding(view, view.held) if view.held else None
    if best and best.verb != "look" and outlook.gain(best) >= WORTHWHILE:
        gains = what_it_gains(outlook, best, seating)
        return [(gains, " ", _lighting(view)) if _lights(best, view) else gains, discarding]
    if best and best.verb == "replace":
        return [_("Hiding it in {letter} costs least.", letter=letter(best.args[1])), discarding]
    return [discarding, _("Keeping it gains nothing.") if view.held and view.mine() else None]


def _lights(move: Move, view: View) -> bool:
    spot = view.spots[move.args[1]] if move.verb in ("replace", "empty") else None
    return bool(spot and spot.face and spot.face.gift == "firework" and not spot.face_up)


def _lighting(view: View) -> Text:
    is_the_last = view.fireworks + 1 == FIREWORKS_TO_END
    return _("That ends the game.") if is_the_last else _("That costs a turn.")


def _discarding(view: View, face: Face) -> Text:
    if face.gift == "firework" and view.fireworks + 1 == FIREWORKS_TO_END:
        return _("Discarding ends the game.")
    if face.gift == "firework":
        return _("Discarding costs you a turn.")
    if face.gift == "dandelion" and face.effect == "none":
        return _("Discarding raises everyone's wines.")
    return None if view.would_show_nothing(face.effect) else _DISCARDING[face.effect]


def what_it_gains(outlook: Outlook, move: Move, seating: Seating) -> Text:
    n, doing = in_points(outlook.gain(move)), _doing(outlook, move, seating)
    if n == 0:
        return _("{doing} gains nothing.", doing=doing)
    if n < 0:
        return ngettext(
            "{doing} loses about {n} point.", "{doing} loses about {n} points.", -n, doing=doing
        )
    if outlook.is_sure(move):
        return ngettext("{doing} gains {n} point.", "{doing} gains {n} points.", n, doing=doing)
    return ngettext(
        "{doing} gains about {n} point.", "{doing} gains about {n} points.", n, doing=doing
    )


def _doing(outlook: Outlook, move: Move, seating: Seating) -> Text:
    view = outlook.view
    cards = [place(view.spots[at], view, seating) for at in move.args[1::2]]
    match move.verb:
        case "replace":
            return _("Replacing {letter}", letter=letter(move.args[1]))
        case "match":
            return _("Matching {card}", card=cards[0])
        case "swap":
            return _("Swapping {mine} for {card}", mine=cards[1], card=cards[0])
        case "empty":
            return _("Discarding {card}", card=cards[0])
    return _("Discarding")


def how_it_is_reckoned(outlook: Outlook) -> Text:
    wine = outlook.view.wines.worth("dandelion") + outlook.rise("dandelion")
    return _(
        "The hints use only what you know. They count an unseen card as {unseen} points, and "
        "Dandelion wine as {wine} by the end.",
        unseen=in_points(outlook.unseen_card),
        wine=in_points(wine),
    )
