"""The deck, and reading one from the text of a TOML file."""

import tomllib
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from games.refusal import BadInput

Gift = Literal["chocolate", "fairycake", "macaron", "dandelion", "rose", "firework"]
Effect = Literal["none", "look-own", "look-other", "swap", "look-swap", "discard-own", "look-two"]

FEWEST_GIFTS = 30
MOST_CARDS = 200
FIREWORKS_TO_END = 3


class Face(Struct, frozen=True, omit_defaults=True):
    """What is printed on a card."""

    name: str
    gift: Gift
    number: int | None = None
    effect: Effect = "none"
    points: int = 0
    flavour: str | None = None


class Deck(Struct, frozen=True):
    faces: tuple[Face, ...]
    # Each card, as the index of its face.
    cards: tuple[int, ...]


_Name = Annotated[str, Meta(min_length=1, max_length=24, pattern=r"^[^\x00-\x1f]*$")]


class _Entry(Struct):
    name: _Name
    gift: Gift
    number: Annotated[int, Meta(ge=1, le=99)] | None = None
    copies: Annotated[int, Meta(ge=1, le=MOST_CARDS)] = 1
    effect: Effect = "none"
    points: Annotated[int, Meta(ge=0, le=99)] | None = None
    flavours: Annotated[list[_Name], Meta(min_length=1, max_length=20)] | None = None


_ACCEPTED = {
    "name": "1 to 24 characters",
    "gift": "one of " + ", ".join(get_args(Gift)),
    "number": "a whole number from 1 to 99",
    "copies": f"a whole number from 1 to {MOST_CARDS}",
    "effect": "one of " + ", ".join(get_args(Effect)),
    "points": "a whole number from 0 to 99",
    "flavours": "a list of 1 to 20 names",
}


def read_deck(text: str) -> Deck:
    document = _tidy(_parse(text))
    listed = document.pop("card", None)
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise BadInput("it has no cards. Each one starts with a [[card]] line")
    if document:
        raise BadInput(f"“{next(iter(document))}” is outside any [[card]]")

    faces: list[Face] = []
    cards: list[int] = []
    for place, fields in enumerate(listed, 1):
        entry = _read_entry(place, _tidy(fields))
        for flavour in entry.flavours or [""]:
            name = f"{flavour} {entry.name.lower()}" if flavour else entry.name
            kind = flavour.casefold() or None
            cards += [len(faces)] * entry.copies
            faces.append(
                Face(name, entry.gift, entry.number, entry.effect, entry.points or 0, kind)
            )

    fireworks = sum(faces[card].gift == "firework" for card in cards)
    if fireworks < FIREWORKS_TO_END:
        raise BadInput(f"its copies of Firework come to {fireworks}, and a game needs 3")
    if len(cards) - fireworks < FEWEST_GIFTS or len(cards) > MOST_CARDS:
        raise BadInput(
            f"its copies come to {len(cards) - fireworks} gifts and {len(cards)} cards. "
            f"A deck has at least {FEWEST_GIFTS} gifts and at most {MOST_CARDS} cards"
        )
    return Deck(tuple(faces), tuple(cards))


def _parse(text: str) -> dict[str, Any]:
    # A word processor curls the quotes, but inside a name a curly one may be meant.
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        return tomllib.loads(text)
    try:
        return tomllib.loads(text.translate(str.maketrans("“”‘’\u00a0", "\"\"'' ")))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"it is not valid TOML: {error}") from None


def _tidy(fields: dict[str, Any]) -> dict[str, Any]:
    tidy = {}
    for key, value in fields.items():
        key = key.strip().casefold().replace("flavors", "flavours")
        if isinstance(value, str):
            value = value.strip().casefold() if key in ("gift", "effect") else value.strip()
        tidy[key] = value
    return tidy


def _read_entry(place: int, fields: dict[str, Any]) -> _Entry:
    def fault(field: str, why: str) -> BadInput:
        return BadInput(f"card {place} ({fields.get('name', 'unnamed')}), field {field}: {why}")

    for field in fields:
        if field not in _ACCEPTED:
            near = get_close_matches(field, _ACCEPTED, 1) or _ACCEPTED
            raise fault(field, f"there is no such field. Try {', '.join(near)}")
    for field in ("name", "gift"):
        if field not in fields:
            raise fault(field, f"it is missing. It takes {_ACCEPTED[field]}")
    try:
        entry = msgspec.convert(fields, _Entry, strict=False)
    except msgspec.ValidationError as error:
        field = next(field for field in _ACCEPTED if f"`$.{field}" in str(error))
        raise fault(field, f"{fields[field]!r} is not {_ACCEPTED[field]}") from None

    needs = {
        "number": entry.gift != "firework",
        "points": entry.gift == "chocolate",
        "flavours": entry.gift == "fairycake",
    }
    for field, needed in needs.items():
        if needed != (getattr(entry, field) is not None):
            raise fault(field, f"a {entry.gift} {'needs it' if needed else 'cannot have it'}")
    if entry.gift == "firework" and entry.effect != "none":
        raise fault("effect", "a firework cannot have it")
    return entry
