"""Playing cards and packs. A card is its short name: `5C`, `10H`, `QS`, `JOKER`."""

from msgspec import Struct

from games.refusal import BadInput

Card = str

JOKER: Card = "JOKER"
SUITS = "CDHS"
RANKS = dict(zip([*map(str, range(2, 11)), *"JQKA"], range(2, 15), strict=True))
RANK_NAMES = {value: name for name, value in RANKS.items()}


def rank(card: Card) -> int:
    """Aces are high, and a Joker is higher."""
    return RANKS["A"] + 1 if card == JOKER else RANKS[card[:-1]]


class Pack(Struct, frozen=True):
    lowest: int = 2
    decks: int = 1
    jokers: int = 2

    def __post_init__(self) -> None:
        if not (2 <= self.lowest <= RANKS["Q"] and 1 <= self.decks <= 4 and 0 <= self.jokers <= 8):
            raise BadInput(
                "A pack's lowest rank is 2 to Queen, and it has 1 to 4 decks and 0 to 8 Jokers."
            )

    @property
    def size(self) -> int:
        return (RANKS["A"] + 1 - self.lowest) * len(SUITS) * self.decks + self.jokers

    def cards(self) -> list[Card]:
        """The pack before a shuffle: deck by deck, low to high, C D H S, then the Jokers."""
        deck = [name + suit for name in RANKS if RANKS[name] >= self.lowest for suit in SUITS]
        return deck * self.decks + [JOKER] * self.jokers


PACKS = {
    "standard": Pack(),
    "no-jokers": Pack(jokers=0),
    "piquet": Pack(lowest=7),
    "double": Pack(decks=2, jokers=4),
}
