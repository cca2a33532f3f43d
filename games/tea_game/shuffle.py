"""Shuffles that anyone can check. docs/fair-play.md gives the method; it must never change."""

import re
from hashlib import sha256
from random import Random

from games.refusal import BadInput
from games.tea_game.cards import Card, Pack

_SECRET = re.compile(r"r([0-9]{1,2})d([0-9])j([0-9])-[0-9a-f]{32}")


def new_secret(pack: Pack, rng: Random) -> str:
    """The pack is part of the secret, so the hash commits to both."""
    return f"r{pack.lowest}d{pack.decks}j{pack.jokers}-{rng.getrandbits(128):032x}"


def hash_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def pack_of(secret: str) -> Pack:
    if not (found := _SECRET.fullmatch(secret)):
        raise BadInput("That isn't a round's secret. One looks like r2d1j2- and 32 hex digits.")
    return Pack(*map(int, found.groups()))


def shuffled(secret: str, draw: int) -> list[Card]:
    """The pack for a draw: 0 is the fan, and each face-off counts on from 1."""
    cards = pack_of(secret).cards()
    order = sorted(range(len(cards)), key=lambda place: hash_of(f"{secret}:{draw}:{place}"))
    return [cards[place] for place in order]
