"""A short game on a fixed deal, played by the real rules, for a newcomer to learn from."""

from random import Random

from games.queens_party.deck import Deck
from games.queens_party.game import Party
from games.queens_party.view import Options
from games.table import Move

_HANDS = (
    "Chocolate", "Dandelion wine", "Lemon fairycake", "Macaron",
    "Chocolate", "Rose wine", "Fine Chocolate", "Ginger fairycake",
)  # fmt: skip
_DRAWN = ("Artisan Chocolate", "Dandelion wine", "Chocolate", *["Firework"] * 3, "Macaron")
# The learner's presses: a verb, and the space that it is aimed at.
STEPS = (
    ("peek", None), ("draw", None), ("replace", 0), ("match", 1), ("draw", None),
    ("discard", None), ("look", 3), ("match", 2), ("draw", None), ("discard", None),
)  # fmt: skip


def after(steps: int, deck: Deck) -> Party:
    """The game once the learner has made that many presses. The other player only discards."""
    left = list(range(len(deck.cards)))
    dealt = []
    for name in (*_HANDS, *_DRAWN):
        dealt.append(next(card for card in left if deck.faces[deck.cards[card]].name == name))
        left.remove(dealt[-1])
    game, rng = Party.set_up(2, deck, Options(), Random(0)), Random(0)
    game.spots, game.deck, game.on_turn = [*dealt[:8]], left + dealt[:7:-1], 0
    game.push(1, Move("peek", (0, 1)), rng)
    for step in range(steps):
        game.push(0, move_at(step, game), rng)
        while game.on_turn == 1 and game.phase != "over":
            game.push(1, Move("draw" if game.phase == "draw" else "discard", (game.turn,)), rng)
    return game


def move_at(step: int, game: Party) -> Move:
    verb, at = STEPS[step]
    moves = game.view(0).legal_moves()
    return next(each for each in moves if each.verb == verb and at in (None, *each.args[1:2]))
