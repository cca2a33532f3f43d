"""Turning the cards: the opening draw, Jokers, and face-offs until one player is left."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from games.tea_game.cards import JOKER, Card, rank
from games.tea_game.rules import Rules

Shuffle = Callable[[int], Sequence[Card]]
Action = Literal["first joker", "further joker", "biscuits"]


class Turned(Struct, frozen=True):
    draw: int
    player: str
    position: int
    card: Card
    action: Action | None
    could_lose: bool


class JokerDay(Struct):
    """How many Jokers each player has drawn today."""

    drawn: Counter[str]

    def protects(self, player: str) -> bool:
        return self.drawn[player] == 1


def turn_cards(
    positions: dict[str, int], shuffle: Shuffle, today: JokerDay, rules: Rules
) -> tuple[list[Turned], str | None]:
    """Every card turned, and the loser or None for a stalemate. Counts Jokers in `today`."""
    turned: list[Turned] = []
    draw = 0
    while True:
        pack = shuffle(draw)
        stage = [
            _turn(draw, player, position, pack[position - 1], today, rules)
            for player, position in positions.items()
        ]
        turned += stage
        if len(tied := _lowest(stage)) < 2:
            return turned, tied[0] if tied else None
        positions = {player: position for position, player in enumerate(tied, 1)}
        draw += 1


def _turn(draw: int, player: str, at: int, card: Card, today: JokerDay, rules: Rules) -> Turned:
    action: Action | None = "biscuits" if rules.buys_biscuits(card) else None
    if card == JOKER:
        today.drawn[player] += 1
        action = "first joker" if today.protects(player) else "further joker"
    # A Joker drawn in a face-off protects only from the next round.
    return Turned(draw, player, at, card, action, draw > 0 or not today.protects(player))


def _lowest(stage: list[Turned]) -> list[str]:
    if doomed := [each.player for each in stage if each.action == "further joker"]:
        return doomed
    at_risk = [each for each in stage if each.could_lose]
    lowest = min((rank(each.card) for each in at_risk), default=0)
    return [each.player for each in at_risk if rank(each.card) == lowest]


def by_draw(turned: Sequence[Turned]) -> list[list[Turned]]:
    stages: dict[int, list[Turned]] = {}
    for each in turned:
        stages.setdefault(each.draw, []).append(each)
    return list(stages.values())
