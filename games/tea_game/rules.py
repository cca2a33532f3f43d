"""The rules that a club can change by a vote."""

from datetime import date
from typing import Literal

from msgspec import Struct

from games.tea_game.cards import Card, Pack

_NORWAY = {"17 May": [(5, 17)], "7 June": [(6, 7)], "both": [(5, 17), (6, 7)]}


class Rules(Struct, frozen=True):
    pack: Pack = Pack()
    red_queens: Literal["hearts", "both"] = "hearts"
    norway: Literal["17 May", "7 June", "both"] = "17 May"
    guests: Literal["welcome", "admitted"] = "welcome"
    whiteboard: Literal["on", "off"] = "on"
    dealers_draw: Literal["on", "off"] = "off"
    # Its rounds only gather people, and games.rota decides among them.
    chore: bool = False

    def buys_biscuits(self, card: Card) -> bool:
        return card == "QH" or (card == "QD" and self.red_queens == "both")

    def is_norway_day(self, day: date) -> bool:
        return (day.month, day.day) in _NORWAY[self.norway]
