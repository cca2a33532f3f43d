"""A short game on a fixed deal, played by the real rules, for a newcomer to learn from."""

from random import Random

from games.queens_party.deck import Deck
from games.queens_party.game import Party
from games.queens_party.outlook import Outlook
from games.queens_party.view import Options
from games.table import Move

SEATS = 3
_HANDS = (
    "Macaron", "Dandelion wine", "Chocolate", "Lemon fairycake",
    "Chocolate", "Rose wine", "Fine Chocolate", "Ginger fairycake",
    "Berry fairycake", "Honey fairycake", "Violet fairycake", "Chocolate",
)  # fmt: skip
# One line to each time round the table. A Firework costs the second player their third turn.
_DRAWN = (
    "Artisan Chocolate", "Dandelion wine", "Dandelion wine",
    "Chocolate", "Firework", "Vanilla fairycake",
    "Firework", "Firework",
)  # fmt: skip


def after(steps: int, deck: Deck) -> Party:
    """The game once the learner has made that many of the best moves. The others only discard."""
    left = list(range(len(deck.cards)))
    dealt = []
    for name in (*_HANDS, *_DRAWN):
        dealt.append(next(card for card in left if deck.faces[deck.cards[card]].name == name))
        left.remove(dealt[-1])
    game, rng = Party.set_up(SEATS, deck, Options(), Random(0)), Random(0)
    game.spots, game.on_turn = [*dealt[: len(_HANDS)]], 0
    game.deck = left + dealt[len(_HANDS) :][::-1]
    for seat in range(1, SEATS):
        game.push(seat, Move("peek", (0, 1)), rng)
    for _ in range(steps):
        if move := Outlook(game.view(0)).best:
            game.push(0, move, rng)
        while game.on_turn and game.phase != "over":
            verb = {"draw": "draw", "decide": "discard"}.get(game.phase, "pass")
            game.push(game.on_turn, Move(verb, (game.turn,)), rng)
    return game
