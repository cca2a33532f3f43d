"""The deck that ships with Queen's Tea Party."""

from functools import cache
from importlib.resources import files

from games.queens_party.deck import Deck, read_deck


@cache
def standard_deck() -> Deck:
    return read_deck((files("games.queens_party") / "deck.toml").read_text("utf-8"))
