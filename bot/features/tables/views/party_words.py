"""Queen's Tea Party in words: cards, places and what just happened."""

from bot.chat.message import Bold, Message, Text, say
from bot.chat.wording import count, joined
from bot.tables.kit import Seating
from games.queens_party.deck import FIREWORKS_TO_END, Effect, Face
from games.queens_party.scoring import SPACES, points
from games.queens_party.view import Event, Spot, View

LETTERS = "ABCD"
EFFECTS: dict[Effect, str] = {
    "none": "",
    "look-own": "look at one of your cards",
    "look-other": "look at an opponent's card",
    "swap": "swap one of your cards with an opponent's, unseen",
    "look-swap": "look at an opponent's card, and swap it if you like",
    "discard-own": "discard one of your cards, leaving a gap",
    "look-two": "look at any two cards",
}
_ENDINGS = {"fireworks": "The third Firework went up.", "deck": "The deck ran out."}


def letter(at: int) -> str:
    return LETTERS[at % SPACES]


def card(face: Face) -> str:
    return face.name if face.number is None else f"{face.name} #{face.number}"


def worth(face: Face, view: View) -> str:
    own_kind = face.gift == "rose" and view.options.rose_counts_rose
    return {
        "chocolate": count(face.points, "point"),
        "fairycake": "1, 4, 9 or 16 for 1 to 4 flavours",
        "macaron": "4 points, and 4 more per gap",
        "firework": "no points; discarding it costs a turn",
    }.get(
        face.gift
    ) or f"2 per discarded {'Rose' if own_kind else 'Dandelion'} wine, now {view.wines.worth(face)}"


def label(spot: Spot, view: View, seating: Seating) -> str:
    """For a control: "my B", or "Bo's C: Macaron #4"."""
    owner = "my" if spot.seat == view.seat else f"{seating.name(spot.seat)}'s"
    return f"{owner} {letter(spot.at)}" + (f": {card(spot.face)}" if spot.face else "")


def own_cards(view: View) -> list[Text]:
    lines: list[Text] = []
    for spot in view.collection(view.seat or 0):
        about = "not seen" if not view.options.memory else "face down"
        if spot.face:
            effect = EFFECTS[spot.face.effect]
            does = f"; when drawn: {effect}" if effect else ""
            about = f"{card(spot.face)} ({worth(spot.face, view)}{does})"
            about = "Firework, face up (no points)" if spot.face_up else about
        lines.append((Bold(letter(spot.at)), f" {about if spot.filled else 'gap'}"))
    return lines


def table(view: View, seating: Seating) -> list[Text]:
    """Everyone's collection but the viewer's own, the piles, and the last few moves."""
    wines = f"{view.wines.dandelion} Dandelion, {view.wines.rose} Rose"
    return [
        *(_collection(view, seating, seat) for seat in range(len(view.skips)) if seat != view.seat),
        (
            "Top discard: ",
            Bold(card(view.top)) if view.top else "none yet",
            f" · Wines discarded: {wines}",
        ),
        f"Fireworks: {view.fireworks} of {FIREWORKS_TO_END} · Deck: {view.deck}",
        *(("› ", _event(event, seating)) for event in view.events[-3:]),
    ]


def _collection(view: View, seating: Seating, seat: int) -> Text:
    spots = [
        f"{letter(spot.at)} "
        + ("gap" if not spot.filled else card(spot.face) if spot.face else "■")
        for spot in view.collection(seat)
    ]
    skips = f" (skips {count(view.skips[seat], 'turn')})" if view.skips[seat] else None
    return seating.billing(seat), ": ", " · ".join(spots), skips


def _event(event: Event, seating: Seating) -> Text:
    def place(index: int) -> Text:
        at = event.spots[index]
        owner = "their" if at // SPACES == event.seat else (seating.who(at // SPACES), "'s")
        return owner, f" {letter(at)}"

    shown = card(event.face) if event.face else ""
    deed: Text
    match event.deed:
        case "replaced":
            deed = "replaced ", place(0), f", discarding {shown}"
        case "discarded":
            deed = f"drew and discarded {shown}"
        case "dozed":
            deed = f"ran out of time, and {shown} was discarded"
        case "looked":
            deed = "looked at ", place(0)
        case "swapped":
            deed = "swapped ", place(0), " with ", place(1)
        case "emptied":
            deed = "discarded ", place(0), f", {shown}"
        case "matched":
            gave = (" and gave ", place(1)) if len(event.spots) > 1 else None
            deed = "matched ", place(0), f" ({shown})", gave
        case "missed":
            deed = "tried to match ", place(0), f", but it was {shown}, and loses a turn"
        case "skipped":
            deed = "skipped a turn"
    return seating.who(event.seat), " ", deed


def reveal(view: View, seating: Seating) -> list[Text]:
    wines = f"Wines discarded: {view.wines.dandelion} Dandelion, {view.wines.rose} Rose."
    scored = []
    for seat in range(len(view.skips)):
        faces = [spot.face for spot in view.collection(seat) if spot.face]
        added = points(faces, SPACES - len(faces), view.wines)
        sums = joined((f"{face.name} {n}" for face, n in zip(faces, added, strict=True)), " + ")
        gaps = f" ({count(SPACES - len(faces), 'gap')})" if len(faces) < SPACES else None
        scored.append(
            (
                sum(added),
                (seating.who(seat), " ", Bold(str(sum(added))), ": ", sums or "nothing", gaps),
            )
        )
    return [
        f"{_ENDINGS[view.ended_by or '']} {wines}",
        *(text for _, text in sorted(scored, key=lambda each: -each[0])),
    ]


def how_to_play(*, rose_counts_rose: bool) -> Message:
    return say(
        (Bold("Queen's Tea Party."), " Hold the best four gifts when the third Firework goes up."),
        "You have four face-down cards, A to D, and start by looking at two.",
        (
            Bold("On your turn,"),
            " draw. Put the card in place of one of yours, or discard it and use its effect.",
        ),
        (
            Bold("Between turns,"),
            " match: throw away any card, anyone's, with the same # as the top discard. If it was "
            "an opponent's, you give them one of yours. Guess wrong and you lose a turn.",
        ),
        (Bold("Fireworks"), " go up when discarded or shown, and cost whoever did it a turn."),
        (
            Bold("Points:"),
            " each chocolate says its own. Different fairycakes make 1, 4, 9 or 16. A Macaron "
            "is 4, and 4 more for each gap in your four. A wine is 2 for each Dandelion wine "
            "discarded",
            " (Rose wine counts Rose wines here)." if rose_counts_rose else ".",
        ),
        "“My cards” shows what you know and what you can do.",
        "The game is published on itch.io. Its deck and effects here are teabot's own.",
    )
