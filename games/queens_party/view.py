"""What one player knows, and the moves that follow from it.

A spot is a place on the table: seat × 4 + space. Its stamp goes up whenever its card changes, and a
move names a card by spot and stamp, which everyone can see.
"""

from itertools import combinations
from typing import Literal

from msgspec import Struct

from games.queens_party.deck import Deck, Effect, Face
from games.queens_party.scoring import SPACES, Wines, points
from games.table import Move

Phase = Literal["look", "draw", "decide", "effect", "over"]
Deed = Literal[
    "replaced", "discarded", "looked", "swapped", "emptied", "matched", "missed", "skipped", "dozed"
]  # fmt: skip


class Options(Struct, frozen=True):
    turn_seconds: int = 30
    memory: bool = False
    rose_counts_rose: bool = False


class Event(Struct, frozen=True, omit_defaults=True):
    """Something that the whole table saw."""

    deed: Deed
    seat: int
    spots: tuple[int, ...] = ()
    face: Face | None = None


class Spot(Struct, frozen=True, gc=False):
    at: int
    stamp: int
    filled: bool
    face: Face | None
    face_up: bool

    @property
    def seat(self) -> int:
        return self.at // SPACES

    @property
    def aim(self) -> tuple[int, int]:
        return self.at, self.stamp


class View(Struct, frozen=True):
    seat: int | None
    options: Options
    # The list of cards, which tells nothing of where they are.
    cards: Deck
    phase: Phase
    turn: int
    on_turn: int
    spots: tuple[Spot, ...]
    top: Face | None
    wines: Wines
    deck: int
    fireworks: int
    skips: tuple[int, ...]
    to_look: tuple[int, ...]
    cannot_match: tuple[int, ...]
    held: Face | None
    effect: Effect
    looked_at: tuple[int, int] | None
    events: tuple[Event, ...]
    ended_by: str | None

    def collection(self, seat: int) -> tuple[Spot, ...]:
        return self.spots[seat * SPACES : (seat + 1) * SPACES]

    def mine(self) -> list[Spot]:
        return [] if self.seat is None else [s for s in self.collection(self.seat) if s.filled]

    def theirs(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.filled and spot.seat != self.seat]

    def scored(self, seat: int) -> list[tuple[Face, int]]:
        """Pairs each card that is known in a collection with what it adds."""
        filled = [spot for spot in self.collection(seat) if spot.filled]
        faces = [spot.face for spot in filled if spot.face]
        return list(zip(faces, points(faces, SPACES - len(filled), self.wines), strict=True))

    def at_least(self, replacing: Spot | None = None) -> int:
        """What the cards that the player knows are worth, or would be with the drawn one there."""
        mine = self.mine()
        faces = [self.held if spot is replacing else spot.face for spot in mine]
        return sum(points([face for face in faces if face], SPACES - len(mine), self.wines))

    def would_show_nothing(self, effect: Effect) -> bool:
        """Says whether an effect is a look at the player's own cards, when they know them all."""
        return effect == "look-own" and all(spot.face for spot in self.mine())

    def news(self) -> tuple[Event, ...]:
        """What has happened since the player last played a turn's card."""
        played = ("replaced", "discarded", "dozed")
        own = (
            n
            for n, each in enumerate(self.events, 1)
            if each.seat == self.seat and each.deed in played
        )
        return self.events[max(own, default=0) :]

    def legal_moves(self) -> list[Move]:
        return [*self.turn_moves(), *self.matches()]

    def turn_moves(self) -> list[Move]:
        """Lists every legal move but the matches."""
        if self.phase == "look":
            pairs = combinations(range(SPACES), 2) if self.seat in self.to_look else ()
            return [Move("peek", pair) for pair in pairs]
        if self.seat != self.on_turn or self.phase == "over":
            return []
        if self.phase == "draw":
            return [Move("draw", (self.turn,))]
        if self.phase == "decide":
            keep = [Move("replace", (self.turn, *spot.aim)) for spot in self.mine()]
            return [*keep, Move("discard", (self.turn,))]
        return [*self.effect_moves(), Move("pass", (self.turn,))]

    def matches(self, *, sure: bool = False) -> list[Move]:
        """With `sure`, it leaves out the guesses."""
        if self.top is None or self.top.number is None or self.seat in self.cannot_match:
            return []
        in_their_turn = self.seat == self.on_turn and self.phase != "draw"
        if self.seat is None or self.phase == "over" or in_their_turn:
            return []
        number = self.top.number
        targets = [
            spot
            for spot in self.spots
            if spot.filled
            and not spot.face_up
            and (not sure or (spot.face and spot.face.number == number))
        ]
        own = [Move("match", (number, *spot.aim)) for spot in targets if spot.seat == self.seat]
        others = [(number, *spot.aim) for spot in targets if spot.seat != self.seat]
        gifts = [spot.aim for spot in self.mine()] if others else []
        return own + [Move("match", target + gift) for target in others for gift in gifts]

    def effect_moves(self) -> list[Move]:
        mine, theirs = self.mine(), self.theirs()
        if self.effect == "discard-own":
            return [Move("empty", (self.turn, *spot.aim)) for spot in mine]
        if self.effect == "swap" or (self.effect == "look-swap" and self.looked_at):
            targets = [spot for spot in theirs if self.looked_at in (None, spot.aim)]
            return [Move("swap", (self.turn, *s.aim, *gift.aim)) for s in targets for gift in mine]
        in_reach = {"none": [], "look-own": mine, "look-two": mine + theirs}.get(
            self.effect, theirs
        )
        return [
            Move("look", (self.turn, *spot.aim))
            for spot in in_reach
            if spot.aim != self.looked_at and (not spot.face_up or self.effect == "look-swap")
        ]
