"""Queen's Tea Party at a glance: cards as glyphs, and a row for each player."""

from bot.chat.message import Text
from bot.features.tables.views.party_words import circled, letter, name_of
from bot.features.tables.views.presenter import Seating
from bot.language import _, ngettext
from bot.language.formats import listed
from bot.language.wording import joined
from games.queens_party.deck import FIREWORKS_TO_END, Effect, Face
from games.queens_party.scoring import SPACES, points
from games.queens_party.view import Event, Spot, View

GLYPHS = {
    "chocolate": "🍫",
    "fairycake": "🧁",
    "macaron": "🍪",
    "dandelion": "🌼",
    "rose": "🌹",
    "firework": "🎆",
}
UNSEEN, GAP = "❔", "▫️"

_CHOICES: dict[Effect, str] = {
    "none": _("Keep it, or discard it."),
    "look-own": _("Keep, or discard to see one of yours."),
    "look-other": _("Keep, or discard to see an opponent's."),
    "swap": _("Keep, or discard to swap cards unseen."),
    "look-swap": _("Keep, or discard to peek, then swap."),
    "discard-own": _("Keep, or discard to shed one of yours."),
    "look-two": _("Keep, or discard to see any two."),
}


def glyph(face: Face) -> str:
    """Its circled number sits against the picture, and so apart from any points."""
    return GLYPHS[face.gift] + circled(face.number)


def _spot(spot: Spot) -> str:
    return glyph(spot.face) if spot.face else UNSEEN if spot.filled else GAP


def drawn(view: View, face: Face) -> list[Text]:
    card = glyph(face), " ", name_of(face)
    if face.gift == "firework":
        return [_("You drew a {card}.", card=card), _("Hide it, or discard it and miss a turn.")]
    return [_("You drew {card}.", card=card), _CHOICES[face.effect]]


def own(view: View) -> list[Text]:
    spots = view.collection(view.seat or 0)
    known = [(spot, spot.face) for spot in spots if spot.face]
    worth = points([face for spot, face in known], SPACES - len(view.mine()), view.wines)
    rows: list[Text] = [
        (letter(spot.at), glyph(face), " ", name_of(face, short=True), f" +{n}")
        for (spot, face), n in zip(known, worth, strict=True)
    ]
    rest = [letter(spot.at) + _spot(spot) for spot in spots if not spot.face]
    return [*rows, joined(rest, " ") or None, _holding(view)]


def _holding(view: View) -> Text:
    if view.held and (best := max(view.mine(), key=view.at_least, default=None)):
        return _(
            "You hold at least {n}, or {after} replacing {letter}.",
            n=view.at_least(),
            letter=letter(best.at),
            after=view.at_least(best),
        )
    return _("You hold at least {n}.", n=view.at_least())


def others(view: View, seating: Seating) -> list[Text]:
    """For a player, each row ends with what that opponent has done since the player's turn."""
    news = view.news() if view.seat is not None else ()
    rows: list[Text] = []
    for seat in (each for each in range(len(view.skips)) if each != view.seat):
        deeds = [_deed(each, view, seating) for each in news if each.seat == seat]
        skips = ngettext(" (skips {n} turn)", " (skips {n} turns)", view.skips[seat])
        rows.append(
            (
                seating.billing(seat) if view.seat is None else seating.short(seat),
                " " + "".join(map(_spot, view.collection(seat))),
                (" ", listed(told)) if (told := list(filter(None, deeds))) else None,
                skips if view.skips[seat] and view.seat is None else None,
            )
        )
    return rows


def _deed(event: Event, view: View, seating: Seating) -> Text:
    card = glyph(event.face) if event.face else None
    mine = next((letter(at) for at in event.spots if at // SPACES == view.seat), None)
    match event.deed:
        case "replaced":
            return _("replaced {letter}", letter=letter(event.spots[0]))
        case "swapped" | "matched" if mine:
            return _("took your {letter}", letter=mine)
        case "swapped":
            return _("swapped")
        case "matched":
            return _("matched {card}", card=card)
        case "missed":
            return _("guessed wrong")
        case "discarded" | "dozed" | "emptied":
            # With an effect to tell of, the card that earned it is old news.
            later = view.events[view.events.index(event) + 1 :][:1]
            used = any(
                each.seat == event.seat and each.deed in ("swapped", "emptied") for each in later
            )
            return None if used else _("discarded {card}", card=card)
    return None


def own_mistake(view: View) -> Text:
    missed = [each for each in view.news() if each.seat == view.seat and each.deed == "missed"]
    if missed and missed[-1].face:
        return _("No match: it was {card}, which costs you a turn.", card=glyph(missed[-1].face))
    skips = view.skips[view.seat or 0]
    return ngettext("You skip {n} turn.", "You skip {n} turns.", skips) if skips else None


def piles(view: View) -> Text:
    top = glyph(view.top) if view.top else GAP
    return _("Pile {card} · 🎆{n}/{all}", card=top, n=view.fireworks, all=FIREWORKS_TO_END)
