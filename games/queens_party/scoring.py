"""What a collection is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from games.queens_party.deck import Face, Gift

SPACES = 4
WINES: tuple[Gift, ...] = ("dandelion", "rose")


class Wines(NamedTuple):
    """The wines in the discard pile, and whether Rose wine counts its own kind."""

    dandelion: int
    rose: int = 0
    rose_counts_rose: bool = False

    def counted_by(self, wine: Gift) -> Gift:
        return wine if self.rose_counts_rose else "dandelion"

    def worth(self, wine: Gift) -> int:
        return 2 * (self.rose if self.counted_by(wine) == "rose" else self.dandelion)


def points(cards: Sequence[Face], empty: int, wines: Wines) -> list[int]:
    """What each card adds. Different fairycakes add 1, 3, 5 and 7, which makes 1, 4, 9 and 16."""
    flavours: set[str | None] = set()
    added = []
    for face in cards:
        worth = face.points
        if face.gift == "fairycake" and face.flavour not in flavours:
            worth = 2 * len(flavours) + 1
            flavours.add(face.flavour)
        elif face.gift == "macaron":
            worth = 4 + 4 * empty
        elif face.gift in WINES:
            worth = wines.worth(face.gift)
        added.append(worth)
    return added


def score(cards: Sequence[Face], wines: Wines) -> int:
    return sum(points(cards, SPACES - len(cards), wines))
