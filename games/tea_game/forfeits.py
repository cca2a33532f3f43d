"""Underhand play earns a forfeit, decided by the majority."""

from collections.abc import Sequence

from games.refusal import BadInput, NothingToDo
from games.tea_game.players import Player
from games.tea_game.whiteboard import Whiteboard

# The penalties that the bot enforces. Any other is only announced and recorded.
ROUND, BISCUITS, EXEMPTION = PENALTIES = ("round", "biscuits", "exemption")


def accuse(accused: Player, penalty: str, board: Whiteboard) -> None:
    if accused.last_played_at is None:
        raise BadInput("They haven't played here, so they can't have played foul.")
    if penalty == EXEMPTION and accused.id not in board.exemptions:
        raise NothingToDo("They hold no dealer's exemption to lose.")


def jury(voters: Sequence[str], accused: str) -> list[str]:
    return [voter for voter in voters if voter != accused]


def take_exemption(player: str, board: Whiteboard) -> None:
    if board.exemptions.pop(player, None) is None:
        raise NothingToDo("They no longer hold an exemption.")
