"""What each move is likely to add to a player's final score, from their view and nothing else.

The hints, the house players, par and the review all reckon by this.
"""

from collections import Counter
from functools import cached_property, lru_cache
from math import floor
from typing import NamedTuple

from msgspec.structs import replace

from games.queens_party.deck import FIREWORKS_TO_END, Deck, Face, Gift
from games.queens_party.scoring import SPACES, WINES, Wines, points
from games.queens_party.view import Spot, View
from games.table import Move

# A smaller gain rounds to no point, so it is not worth naming, or stopping for.
WORTHWHILE = 0.5
# In points, tuned by simulation: a lost turn, and what a gap costs for each draw that is left,
# since nothing better can be drawn into it.
_TURN, _ROOM = 2.0, 0.25
# A look is worth little, but it is free.
_LOOK_AT_OWN, _LOOK_AT_OTHER = 0.3, 0.1
# What is left of a turn for someone who does nothing.
_DOING_NOTHING = ("draw", "discard", "pass")

# A collection as its owner knows it: for each filled spot, a face, or None if it is unseen.
_Known = dict[int, Face | None]


def in_points(gain: float) -> int:
    return floor(gain + WORTHWHILE)


class _Mix(NamedTuple):
    """What a deck is made of."""

    fireworks: int
    flavours: int
    # The share of its gifts that are of each kind, and the chocolates' points for each gift.
    shares: dict[Gift, float]
    chocolate: float


@lru_cache(8)
def _mix(deck: Deck) -> _Mix:
    gifts = [face for card in deck.cards if (face := deck.faces[card]).gift != "firework"]
    kinds = Counter(face.gift for face in gifts)
    return _Mix(
        len(deck.cards) - len(gifts),
        len({face.flavour for face in gifts if face.flavour}) or 1,
        {kind: kinds[kind] / len(gifts) for kind in ("fairycake", "macaron", *WINES)},
        sum(face.points for face in gifts) / len(gifts),
    )


class Outlook:
    """One player's prospects at one moment."""

    def __init__(self, view: View) -> None:
        self.view = view
        # Most of a turn's moves come to the same few collections.
        self._worths: dict[object, float] = {}

    @cached_property
    def sure_matches(self) -> list[Move]:
        """For each card that the player knows to match, the best way to play it. Best first."""
        view, best = self.view, dict[int, Move]()
        for move in sorted(view.matches(sure=True), key=lambda move: -self.gain(move)):
            best.setdefault(move.args[1], move)
        return list(best.values())

    @property
    def helpful_matches(self) -> list[Move]:
        return [move for move in self.sure_matches if self.gain(move) >= WORTHWHILE]

    @cached_property
    def best_moves(self) -> list[Move]:
        """Lists the moves that tie for the best. There is none while waiting is best."""
        if helpful := self.helpful_matches:
            return helpful[:1]
        gains = {move: self.gain(move) for move in self.view.turn_moves()}
        idle = [move for move in gains if move.verb in _DOING_NOTHING]
        least = min([0, *(gains[move] for move in idle)]) + WORTHWHILE
        for move in list(gains):
            if move.verb not in (*_DOING_NOTHING, "look", "peek") and gains[move] < least:
                del gains[move]
        most = max(gains.values(), default=0)
        best = [move for move in gains if gains[move] == most]
        return idle if set(idle) & set(best) else best

    @property
    def best(self) -> Move | None:
        return next(iter(self.best_moves), None)

    def gain(self, move: Move) -> float:
        view = self.view
        match move.verb, [view.spots[at] for at in move.args[1::2]]:
            case "replace", [spot]:
                return self._change({**self._mine, spot.at: view.held}, spot)
            case "discard", _ if view.held:
                # An effect may be skipped, so it never loses.
                effect = Outlook(replace(view, effect=view.held.effect))
                most = max([0, *map(effect.gain, effect.view.effect_moves())])
                return self._change(self._mine, Spot(0, 0, True, view.held, False)) + most
            case "look", [spot]:
                return self._look(spot)
            case "swap", [theirs, mine]:
                return self._change({**self._mine, mine.at: theirs.face})
            case "empty", [spot]:
                return self._leave_a_gap(spot, spot)
            case "match", [target, *gift]:
                sure = target.face and target.face.number == move.args[0]
                return self._leave_a_gap((*gift, target)[0], target) if sure else -_TURN
        return 0.0

    def is_sure(self, move: Move) -> bool:
        """Says whether a move's gain is plain from the points that the player can see."""
        view = self.view
        if move.verb != "replace" or (spot := view.spots[move.args[1]]).face is None:
            return False
        return self.gain(move) == view.at_least(spot) - view.at_least()

    @property
    def unseen_card(self) -> float:
        """Returns what a card that the player has not seen is likely to score."""
        return self._unseen(self._mine, self.view.wines)

    def rise(self, gift: Gift) -> float:
        """Returns what a wine is likely to gain in the turns that are left."""
        if gift not in WINES:
            return 0.0
        return 2 * self._turns_left * self._mix.shares[self.view.wines.counted_by(gift)]

    @cached_property
    def _mix(self) -> _Mix:
        return _mix(self.view.cards)

    @cached_property
    def _turns_left(self) -> float:
        """The hidden Fireworks cut the deck into equal parts, on average."""
        lit = self.view.fireworks
        return self.view.deck * (FIREWORKS_TO_END - lit) / (self._mix.fireworks - lit + 1)

    @cached_property
    def _mine(self) -> _Known:
        return {spot.at: spot.face for spot in self.view.mine()}

    @cached_property
    def _as_it_stands(self) -> float:
        return self._worth(self._mine, self.view.wines)

    def _look(self, spot: Spot) -> float:
        worth = 0 if spot.face else _LOOK_AT_OWN if spot.at in self._mine else _LOOK_AT_OTHER
        if self.view.effect != "look-swap":
            return worth
        swaps = (self._change({**self._mine, at: spot.face}) for at in self._mine)
        return worth + max([0, *(each for each in swaps if each >= WORTHWHILE)])

    def _leave_a_gap(self, gap: Spot, discarded: Spot) -> float:
        left = {at: face for at, face in self._mine.items() if at != gap.at}
        return self._change(left, discarded) - _ROOM * self._turns_left / len(self.view.skips)

    def _change(self, after: _Known, discarded: Spot | None = None) -> float:
        gift = discarded and discarded.face and not discarded.face_up and discarded.face.gift
        wines = self.view.wines
        if gift == "dandelion":
            wines = wines._replace(dandelion=wines.dandelion + 1)
        elif gift == "rose":
            wines = wines._replace(rose=wines.rose + 1)
        change = self._worth(after, wines) - self._as_it_stands
        if gift == "firework":
            is_the_last = self.view.fireworks + 1 == FIREWORKS_TO_END
            stunted = sum(self.rise(face.gift) for face in after.values() if face)
            change -= _TURN + stunted * is_the_last
        # So that moves which are worth the same tie, whatever the order of their sums.
        return round(change, 6)

    def _worth(self, collection: _Known, wines: Wines) -> float:
        if (key := (*collection.values(), wines)) not in self._worths:
            faces = [face for face in collection.values() if face]
            known = sum(points(faces, SPACES - len(collection), wines))
            unseen = (len(collection) - len(faces)) * self._unseen(collection, wines)
            self._worths[key] = known + sum(self.rise(face.gift) for face in faces) + unseen
        return self._worths[key]

    def _unseen(self, collection: _Known, wines: Wines) -> float:
        """Takes it for the deck's average gift, beside the cards that are known."""
        mix = self._mix
        flavours = len({face.flavour for face in collection.values() if face and face.flavour})
        return (
            mix.chocolate
            + mix.shares["macaron"] * (4 + 4 * (SPACES - len(collection)))
            + mix.shares["fairycake"] * (2 * flavours + 1) * (1 - flavours / mix.flavours)
            + sum(mix.shares[gift] * (wines.worth(gift) + self.rise(gift)) for gift in WINES)
        )
