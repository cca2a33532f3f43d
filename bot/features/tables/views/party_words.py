"""Queen's Tea Party in words: cards, places and what just happened."""

from bot.chat.message import Bold, Message, Text, say
from bot.features.tables.views.presenter import Seating
from bot.language import _, ngettext
from bot.language.wording import joined
from games.queens_party.deck import FIREWORKS_TO_END, Effect, Face
from games.queens_party.scoring import SPACES
from games.queens_party.view import Event, Spot, View

LETTERS = "ABCD"
EFFECTS: dict[Effect, str] = {
    "none": "",
    "look-own": _("look at one of your cards"),
    "look-other": _("look at an opponent's card"),
    "swap": _("swap one of your cards with an opponent's, unseen"),
    "look-swap": _("look at an opponent's card, and swap it if you like"),
    "discard-own": _("discard one of your cards, leaving a gap"),
    "look-two": _("look at any two cards"),
}
_FLAVOURS = {
    "lemon": _("Lemon"),
    "berry": _("Berry"),
    "ginger": _("Ginger"),
    "vanilla": _("Vanilla"),
    "honey": _("Honey"),
    "violet": _("Violet"),
}
_NAMES: dict[str, str] = {
    "Chocolate": _("Chocolate"),
    "Fine Chocolate": _("Fine Chocolate"),
    "Artisan Chocolate": _("Artisan Chocolate"),
    "Macaron": _("Macaron"),
    "Dandelion wine": _("Dandelion wine"),
    "Rose wine": _("Rose wine"),
    "Firework": _("Firework"),
}
_ENDINGS = {"fireworks": _("The third Firework went up."), "deck": _("The deck ran out.")}
_EPILOGUE = _("The Queen forgives the winner, and everyone else joins the feast.")


def letter(at: int) -> str:
    return LETTERS[at % SPACES]


def name_of(face: Face) -> str:
    """A host's own cards keep their names in every language."""
    if (flavour := _FLAVOURS.get(face.flavour or "")) and face.name.endswith(" fairycake"):
        # Translators: the flavours, Lemon to Violet, are used only here.
        return _("{flavour} fairycake", flavour=flavour)
    return _NAMES.get(face.name, face.name)


def card(face: Face) -> str:
    if face.number is None:
        return name_of(face)
    return _("{card} (no.\xa0{n})", card=name_of(face), n=face.number)


def unseen(spot: Spot, view: View) -> str:
    if not spot.filled:
        return _("empty (a gap)")
    return _("face down") if view.options.memory else _("not seen")


def worth(face: Face, view: View) -> str:
    match face.gift:
        case "chocolate":
            return ngettext("{n} point", "{n} points", face.points)
        case "fairycake":
            return _("1, 4, 9 or 16 for 1 to 4 flavours")
        case "macaron":
            return _("4 points, and 4 more per gap")
        case "firework":
            return _("no points; discarding it costs a turn")
        case "rose" if view.options.rose_counts_rose:
            return _("2 per discarded Rose wine, now {n}", n=view.wines.worth(face.gift))
    return _("2 per discarded Dandelion wine, now {n}", n=view.wines.worth(face.gift))


def label(spot: Spot, view: View, seating: Seating) -> str:
    """For a control: "my B", or "Bo's C: Macaron"."""
    if spot.seat == view.seat:
        place = _("my {letter}", letter=letter(spot.at))
    else:
        place = _("{name}'s {letter}", name=seating.name(spot.seat), letter=letter(spot.at))
    return _("{place}: {card}", place=place, card=name_of(spot.face)) if spot.face else place


def place(spot: Spot, view: View, seating: Seating) -> Text:
    """For a sentence: "your B", or "Bo's C"."""
    if spot.seat == view.seat:
        return _("your {letter}", letter=letter(spot.at))
    return _("{name}'s {letter}", name=seating.short(spot.seat), letter=letter(spot.at))


def own_cards(view: View) -> list[Text]:
    lines: list[Text] = []
    for spot in view.collection(view.seat or 0):
        about: Text = unseen(spot, view)
        if spot.face_up:
            about = _("Firework, face up (no points)")
        elif spot.face:
            effect = EFFECTS[spot.face.effect]
            does = _("; when drawn: {effect}", effect=effect) if effect else None
            about = card(spot.face), ": ", worth(spot.face, view), does
        lines.append((Bold(letter(spot.at)), " ", about))
    return lines


def table(view: View, seating: Seating) -> list[Text]:
    """Everyone's collection but the viewer's own, the piles, and the last few moves."""
    top = card(view.top) if view.top else _("none yet")
    return [
        *(_collection(view, seating, seat) for seat in range(len(view.skips)) if seat != view.seat),
        (_("Top discard: {card}", card=top), " · ", _wines(view)),
        _(
            "Fireworks: {n} of {all} · Deck: {deck}",
            n=view.fireworks,
            all=FIREWORKS_TO_END,
            deck=view.deck,
        ),
        *latest(view, seating, max(len(view.news()) + 1, 3)),
    ]


def latest(view: View, seating: Seating, most: int) -> list[Text]:
    return [("› ", _event(event, seating)) for event in view.events[-most:]]


def _wines(view: View) -> str:
    return _(
        "Wines discarded: {dandelion} Dandelion, {rose} Rose",
        dandelion=view.wines.dandelion,
        rose=view.wines.rose,
    )


def _collection(view: View, seating: Seating, seat: int) -> Text:
    spots = [
        (
            letter(spot.at),
            " ",
            card(spot.face) if spot.face else unseen(spot, view),
        )
        for spot in view.collection(seat)
    ]
    skips = ngettext(" (skips {n} turn)", " (skips {n} turns)", view.skips[seat])
    return seating.billing(seat), ": ", joined(spots, " · "), skips if view.skips[seat] else None


def _event(event: Event, seating: Seating) -> Text:
    places = [
        # Translators: the acting player's own card, as the object of a verb.
        _("their {letter}", letter=letter(at))
        if at // SPACES == event.seat
        else _("{name}'s {letter}", name=seating.who(at // SPACES), letter=letter(at))
        for at in event.spots
    ]
    facts: dict[str, Text] = {
        "name": seating.who(event.seat),
        "card": card(event.face) if event.face else None,
    }
    facts |= dict(zip(("place", "other"), places, strict=False))
    match event.deed:
        case "replaced":
            return _("{name} replaced {place}, discarding {card}", **facts)
        case "discarded":
            return _("{name} drew and discarded {card}", **facts)
        case "dozed":
            return _("{name} ran out of time, and {card} was discarded", **facts)
        case "looked":
            return _("{name} looked at {place}", **facts)
        case "swapped":
            # Translators: {name} is a person. {place} and {other} are cards' places.
            return _("{name} swapped {place} with {other}", **facts)
        case "emptied":
            return _("{name} discarded {place}, {card}", **facts)
        case "matched" if len(places) > 1:
            # Translators: {name} is a person. {place} and {other} are cards' places.
            return _("{name} matched {place} ({card}) and gave {other}", **facts)
        case "matched":
            return _("{name} matched {place} ({card})", **facts)
        case "missed":
            return _("{name} tried to match {place}, but it was {card}, and loses a turn", **facts)
    return _("{name} skipped a turn", **facts)


def reveal(view: View, seating: Seating) -> list[Text]:
    scored = []
    for seat in range(len(view.skips)):
        each = view.scored(seat)
        total, gaps = sum(n for face, n in each), SPACES - len(each)
        parts: list[Text] = [
            (name_of(face), f" {n}") for face, n in each if face.gift != "fairycake"
        ]
        if flavours := len({face.flavour for face, n in each if face.gift == "fairycake"}):
            a_set = ngettext("{n} flavour of fairycake", "{n} flavours of fairycake", flavours)
            parts.append((a_set, f" {sum(n for face, n in each if face.gift == 'fairycake')}"))
        sums = joined(parts, " + ")
        text = (
            (seating.who(seat), " ", Bold(str(total)), ": ", sums or _("nothing")),
            ngettext(" ({n} gap)", " ({n} gaps)", gaps) if gaps else None,
        )
        scored.append((total, text))
    return [
        (_ENDINGS[view.ended_by or ""], " ", _EPILOGUE),
        *(each[1] for each in sorted(scored, key=lambda each: -each[0])),
    ]


def how_to_play(*, rose_counts_rose: bool) -> Message:
    return say(
        _("*Queen's Tea Party.* Hold the best four gifts when the third Firework goes up."),
        _("You have four face-down cards, A to D, and start by looking at two."),
        _(
            "*On your turn,* draw. Put the card in place of one of yours, or discard it and use "
            "its effect."
        ),
        _(
            "*Between turns,* match: throw away any card, anyone's, with the same "
            "number as the top "
            "discard. If it was an opponent's, you give them one of yours. Guess wrong and you "
            "lose a turn."
        ),
        _("*Fireworks* go up when discarded or shown, and cost whoever did it a turn."),
        _(
            "*Points:* each chocolate says its own. Different fairycakes make 1, 4, 9 or 16. A "
            "Macaron is 4, and 4 more for each gap in your four. A wine is 2 for each Dandelion "
            "wine discarded{rose}.",
            rose=_(" (Rose wine counts Rose wines here)") if rose_counts_rose else None,
        ),
        _("“My cards” shows what you know and what you can do."),
        small=[_("The game is published on itch.io. Its deck and effects here are teabot's own.")],
    )
