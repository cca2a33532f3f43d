"""How to play each game, in four steps."""

from bot.chat.message import Group, Item, Picture, line
from bot.language import _
from bot.language.wording import joined

GAMES: dict[str, tuple[str, list[tuple[str, str]]]] = {
    "tea": (
        _("The Tea Game"),
        [
            ("back back back", _("Everyone who wants a cup picks a card, face down.")),
            ("AS 9D 3C", _("The lowest card makes the tea. Aces are high.")),
            ("back", _("The maker signs the whiteboard, and is safe next round.")),
            ("JOKER QH", _("A Joker is safe all day. The Queen of Hearts buys biscuits.")),
        ],
    ),
    "party": (
        _("Queen's Tea Party"),
        [
            ("back back chocolate:2:7", _("You have four hidden gifts. The best four win.")),
            ("fairycake:1 macaron", _("Draw a card. Keep it, or discard it for its effect.")),
            ("dandelion dandelion", _("Know a card with the top discard's number? Match it away.")),
            ("firework firework firework", _("The third Firework ends the party.")),
        ],
    ),
    "race": (
        _("IT'S TEA TIME"),
        [
            (
                "teapot:0:1 teapot:0:2 teapot:0:3",
                _("No turns! Play each teapot's cards in order, 1 to 8."),
            ),
            ("teapot:6:8", _("Play the 8 to claim the teapot, for 50 points.")),
            ("teapot:3:!", _("A Pooper halts a teapot until someone plays its Salvage.")),
            ("back back back", _("Go out first, and the cards left in other hands score for you.")),
        ],
    ),
}


def how_to_play(game: str = "tea") -> Picture:
    title, steps = GAMES[game]
    items = tuple(Item(cards=tuple(cards.split()), note=words) for cards, words in steps)
    return Picture(
        "steps", line(joined((each.note for each in items), " ")), (Group(title, items),)
    )
