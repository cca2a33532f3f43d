"""How a move is written on a button, and how a refusal reads."""

import pytest

from games.refusal import IllegalMove, Refusal
from games.table import Move


@pytest.mark.parametrize(
    ("move", "text"), [(Move("cards"), "cards"), (Move("match", (8, 0, 12)), "match.8.0.12")]
)
def test_a_move_is_its_verb_and_its_numbers(move, text):
    assert str(move) == text and Move.parse(text) == move


@pytest.mark.parametrize("text", ["", "Draw", "draw.", "draw.-1", "draw.1234567"])
def test_anything_else_is_no_move(text):
    with pytest.raises(IllegalMove):
        Move.parse(text)


def test_a_refusal_fills_in_its_facts_and_leaves_other_braces_alone():
    refusal = Refusal("Card {n} is taken.", n=7)
    assert (refusal.cause, str(refusal)) == ("Card {n} is taken.", "Card 7 is taken.")
    assert str(Refusal("{what} is not a drink.")) == "{what} is not a drink."
    assert str(Refusal(ValueError("No."))) == "No."
