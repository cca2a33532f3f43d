"""How to play each game, in four steps."""

from collections.abc import Sequence

from bot.chat.message import Group, Item, Picture, line
from bot.features.tables.games import PRESENTERS
from bot.language import _
from bot.language.wording import joined

GAMES: dict[str, tuple[str, Sequence[tuple[str, str]]]] = {
    "tea": (
        _("The Tea Game"),
        [
            ("back back back", _("Everyone who wants a cup picks a card, face down.")),
            ("AS 9D 3C", _("The lowest card makes the tea. Aces are high.")),
            ("back", _("The maker signs the whiteboard, and is safe next round.")),
            ("JOKER QH", _("A Joker is safe all day. The Queen of Hearts buys biscuits.")),
        ],
    ),
    **{name: (game.title, game.steps) for name, game in PRESENTERS.items()},
}


def how_to_play(game: str = "tea") -> Picture:
    title, steps = GAMES[game]
    items = tuple(Item(cards=tuple(cards.split()), note=words) for cards, words in steps)
    return Picture(
        "steps", line(joined((each.note for each in items), "\n")), (Group(title, items),)
    )
