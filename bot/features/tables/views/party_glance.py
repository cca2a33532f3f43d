"""A party at a glance: one card to a line, and what a player at a real table would know."""

from collections.abc import Sequence

from bot.chat.message import Bold, Text
from bot.features.tables.views.party_words import card, letter, name_of, unseen
from bot.features.tables.views.presenter import Seating
from bot.language import _, ngettext
from bot.language.wording import as_many_as_fit, joined
from games.queens_party.deck import FIREWORKS_TO_END, Face
from games.queens_party.scoring import SPACES, WINES, points
from games.queens_party.view import Event, View

GLYPHS = {
    "chocolate": "🍫",
    "fairycake": "🧁",
    "macaron": "🍪",
    "dandelion": "🌼",
    "rose": "🌹",
    "firework": "🎆",
}
# What does not fit is under More. A card's glyph is no word.
_MOST_WORDS, _MOST_SEEN, _SMALL_TABLE = 70, 3, 4


def turn(view: View, seating: Seating, lead: Sequence[Text], hints: Sequence[Text]) -> list[Text]:
    """Draws a player's view, under the lines that lead it."""
    news, lesser = _news(view, seating)
    just_seen, seen = _rivals_cards(view, seating)
    top = [*lead, _drawn(view, view.held) if view.held else _own_mistake(view)]
    cards = [*top, "" if any(top) else None, *_own(view), ""]
    hints = [*filter(None, hints)]
    others = hints[1:]
    room = _MOST_WORDS + sum(bool(spot.face) for spot in view.mine())
    needed = [*cards, *hints[:1], *just_seen, *_without(news, lesser)]
    # Nobody can match while they hold a card, so the pile's name is the first thing to go.
    roomy = not view.held or as_many_as_fit(others or [" "], [*needed, *piles(view)], room)
    table = piles(view, brief=not roomy)
    extras = [*others, *lesser, *(seen := seen[: _MOST_SEEN - len(just_seen)])]
    left_out = _without(extras, as_many_as_fit(extras, [*needed, *table], room))
    told = joined(_without(news, left_out), " ") or None
    advice = _without(hints, left_out)
    rivals = _without(seen, left_out)
    return [*cards, *advice, "" if advice else None, *just_seen, told, *rivals, *table]


def _without(lines: Sequence[Text], others: Sequence[Text]) -> list[Text]:
    """By identity, as two phrases that differ only in a name are equal."""
    return [each for each in lines if each and not any(each is other for other in others)]


def piles(view: View, *, brief: bool = False) -> list[Text]:
    wines = [_("Dandelions discarded: {n}.", n=view.wines.dandelion)]
    if view.options.rose_counts_rose:
        wines.append(_("Roses: {n}.", n=view.wines.rose))
    pile: Text = _("The pile is empty.")
    if top := view.top:
        shown = _("no. {n}", n=top.number) if brief else card(top)
        pile = joined([_("On the pile: {card}.", card=shown), *wines], " ")
    lit = _("Fireworks: {n} of {all}", n=view.fireworks, all=FIREWORKS_TO_END)
    return [pile, lit if view.held else _("{lit}. The third ends the game.", lit=lit)]


def _worth(face: Face, n: int, view: View) -> Text:
    worth = ngettext("{n} point", "{n} points", n)
    if face.gift in WINES and len(view.skips) <= _SMALL_TABLE:
        worth = _("{worth}, rising", worth=worth)
    if face.number is None:
        return _("{card}: {worth}", card=name_of(face), worth=worth)
    return _("{card}: {worth} (no.\xa0{n})", card=name_of(face), worth=worth, n=face.number)


def _drawn(view: View, face: Face) -> Text:
    """A fairycake is worth what it would add in its best place."""
    mine = view.mine()
    out = max(mine, key=view.at_least, default=None)
    kept = [spot.face for spot in mine if spot.face and spot is not out]
    worth = points([*kept, face], SPACES - len(mine), view.wines)[-1]
    return _("*You drew* {card}", card=_worth(face, worth, view))


def _own(view: View) -> list[Text]:
    spots = view.collection(view.seat or 0)
    worth = (n for face, n in view.scored(view.seat or 0))
    return [
        (
            Bold(letter(spot.at)),
            " ",
            (GLYPHS[spot.face.gift], " ", _worth(spot.face, next(worth), view))
            if spot.face
            else unseen(spot, view),
        )
        for spot in spots
    ]


def _rivals_cards(view: View, seating: Seating) -> tuple[list[Text], list[Text]]:
    """Lists those that the player knows: the ones that they have just looked at, and the rest."""
    looks = (each for each in view.news() if each.seat == view.seat and each.deed == "looked")
    fresh = set() if view.held else {each.spots[0] for each in looks}
    known: dict[int, Text] = {
        spot.at: _(
            "{name}'s {letter}: {card}",
            name=seating.short(spot.seat),
            letter=letter(spot.at),
            card=card(spot.face),
        )
        for spot in view.theirs()
        if spot.face
    }
    just_seen = [known.pop(at) for at in sorted(fresh & known.keys())]
    return just_seen, list(known.values())


def _news(view: View, seating: Seating) -> tuple[list[Text], list[Text]]:
    """Tells the rivals' deeds in order, and which of those are neither a main one nor a theft."""
    events = [each for each in view.news() if each.seat != view.seat]
    main = {each.seat: each for each in sorted(events, key=lambda each: _weight(each, view))}
    news: list[Text] = []
    lesser: list[Text] = []
    for event in events:
        matters = event is main[event.seat] or _taken(event, view)
        if matters or event.deed not in ("discarded", "looked") or _is_firework(event):
            news.append(deed := _deed(event, view, seating))
            lesser += [] if matters else [deed]
    return news, lesser


def _weight(event: Event, view: View) -> tuple[bool, bool, bool]:
    """A discard says least: what followed it is the news."""
    turns = ("replaced", "swapped", "emptied", "looked")
    return bool(_taken(event, view)), event.deed in turns, event.deed != "discarded"


def _taken(event: Event, view: View) -> str | None:
    mine = (letter(at) for at in event.spots if at // SPACES == view.seat)
    return next(mine, None) if event.deed in ("swapped", "matched") else None


def _is_firework(event: Event) -> bool:
    return bool(event.face and event.face.gift == "firework")


def _deed(event: Event, view: View, seating: Seating) -> Text:
    name = seating.short(event.seat)
    if (mine := _taken(event, view)) and event.deed == "matched":
        return _("{name} matched your {letter}.", name=name, letter=mine)
    if mine:
        return _("{name} swapped your {letter}.", name=name, letter=mine)
    if _is_firework(event):
        return _("{name} lit a Firework.", name=name)
    match event.deed:
        case "replaced" if len(view.skips) > _SMALL_TABLE:
            return _("{name} replaced {letter}.", name=name, letter=letter(event.spots[0]))
        case "replaced":
            return _("{name} replaced their {letter}.", name=name, letter=letter(event.spots[0]))
        case "swapped" if len(view.skips) > _SMALL_TABLE:
            return _("{name} swapped.", name=name)
        case "swapped":
            other = seating.short(event.spots[1] // SPACES)
            return _("{name} swapped with {other}.", name=name, other=other)
        case "looked" if event.spots[0] // SPACES == view.seat:
            return _("{name} saw your {letter}.", name=name, letter=letter(event.spots[0]))
        case "looked":
            return _("{name} peeked.", name=name)
        case "matched" if (owner := event.spots[0] // SPACES) != event.seat:
            other, at = seating.short(owner), letter(event.spots[0])
            return _("{name} matched {other}'s {letter}.", name=name, other=other, letter=at)
        case "matched":
            return _("{name} matched.", name=name)
        case "emptied":
            return _("{name} shed a card.", name=name)
        case "missed":
            return _("{name} guessed wrong.", name=name)
        case "skipped":
            return _("{name} missed a turn.", name=name)
    return _("{name} discarded.", name=name)


def _own_mistake(view: View) -> Text:
    own = [each.deed for each in view.events if each.seat == view.seat]
    if own[-1:] == ["dozed"]:
        return _("You ran out of time, so your draw was discarded.")
    missed = [each for each in view.news() if each.seat == view.seat and each.deed == "missed"]
    if missed and missed[-1].face:
        return _("No match: it was {card}, which costs you a turn.", card=card(missed[-1].face))
    skips = view.skips[view.seat or 0]
    return ngettext("You skip {n} turn.", "You skip {n} turns.", skips) if skips else None
