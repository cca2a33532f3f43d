"""A game of Queen's Tea Party. Cards are numbers here, and only views carry their faces out."""

from random import Random
from typing import Self

from msgspec import Struct

from games.queens_party.deck import FIREWORKS_TO_END, Deck, Effect, Face
from games.queens_party.scoring import SPACES, Wines, score
from games.queens_party.view import Deed, Event, Options, Phase, Spot, View
from games.refusal import IllegalMove, Refusal, TooLate
from games.table import Move, Outcome, Wait

SEATS = range(2, 7)
# Enough for a full table's turns since a player's own.
_EVENTS_KEPT = 16


class Party(Struct):
    cards: Deck
    options: Options
    spots: list[int | None]
    stamps: list[int]
    deck: list[int]
    on_turn: int
    to_look: list[int]
    skips: list[int]
    seen: list[set[int]]
    # Seen since the player's last move: all that the memory option shows.
    glimpsed: list[set[int]]
    pile: list[int] = []
    sky: list[int] = []
    lit: set[int] = set()
    phase: Phase = "look"
    turn: int = 0
    held: int | None = None
    effect: Effect = "none"
    looked_at: tuple[int, int] | None = None
    discarder: int | None = None
    mistaken: set[int] = set()
    events: list[Event] = []
    ended_by: str | None = None

    @classmethod
    def set_up(cls, seats: int, cards: Deck, options: Options, rng: Random) -> Self:
        every = range(len(cards.cards))
        fireworks = [card for card in every if cards.faces[cards.cards[card]].gift == "firework"]
        gifts = [card for card in every if card not in fireworks]
        rng.shuffle(gifts)
        dealt = seats * SPACES
        deck = gifts[dealt:] + fireworks
        rng.shuffle(deck)
        return cls(
            cards,
            options,
            spots=[*gifts[:dealt]],
            stamps=[0] * dealt,
            deck=deck,
            on_turn=rng.randrange(seats),
            to_look=list(range(seats)),
            skips=[0] * seats,
            seen=[set() for _ in range(seats)],
            glimpsed=[set() for _ in range(seats)],
        )

    def face(self, card: int) -> Face:
        return self.cards.faces[self.cards.cards[card]]

    def wines(self) -> Wines:
        gifts = [self.face(card).gift for card in self.pile]
        return Wines(gifts.count("dandelion"), gifts.count("rose"), self.options.rose_counts_rose)

    def view(self, seat: int | None, *, house: bool = False) -> View:
        known = self.lit
        if seat is not None:
            known = (
                known | (self.glimpsed if self.options.memory and not house else self.seen)[seat]
            )
        over = self.phase == "over"
        spots = tuple(
            Spot(at, self.stamps[at], False, None, False)
            if card is None
            else Spot(
                at,
                self.stamps[at],
                True,
                self.face(card) if over or card in known else None,
                card in self.lit,
            )
            for at, card in enumerate(self.spots)
        )
        cannot_match = self.mistaken | ({self.discarder} if self.discarder is not None else set())
        return View(
            seat,
            self.options,
            self.cards,
            self.phase,
            self.turn,
            self.on_turn,
            spots,
            top=self.face(self.pile[-1]) if self.pile else None,
            wines=self.wines(),
            deck=len(self.deck),
            fireworks=len(self.lit),
            skips=tuple(self.skips),
            to_look=tuple(self.to_look),
            cannot_match=tuple(sorted(cannot_match)),
            held=self.face(self.held) if self.held is not None and seat == self.on_turn else None,
            effect=self.effect,
            looked_at=self.looked_at,
            events=tuple(self.events),
            ended_by=self.ended_by,
        )

    def wait(self) -> Wait:
        seats = tuple(self.to_look) if self.phase == "look" else (self.on_turn,)
        return Wait(str(self.turn), self.options.turn_seconds, seats)

    def cue(self, seat: int) -> str:
        return f"{len(self.pile)} {self.phase if seat == self.on_turn else ''}"

    def outcome(self) -> Outcome | None:
        if self.ended_by is None:
            return None
        hands = [self.spots[at : at + SPACES] for at in range(0, len(self.spots), SPACES)]
        faces = [[self.face(card) for card in hand if card is not None] for hand in hands]
        return Outcome(self.ended_by, tuple(score(hand, self.wines()) for hand in faces))

    def push(self, seat: int, move: Move, rng: Random) -> None:
        view = self.view(seat)
        if move not in (view.matches() if move.verb == "match" else view.turn_moves()):
            raise self._why_not(seat, move)
        self.glimpsed[seat].clear()
        match move.verb, move.args:
            case "peek", spaces:
                self._peek(seat, spaces)
            case "draw", _:
                self._draw()
            case "replace", (_, at, _):
                card, self.held = self._put(at, self.held), None
                self._discard("replaced", card, at)
                self._end_turn()
            case "discard", _:
                self.effect = self._discard_held("discarded").effect
                self._carry_on_effect()
            case "look", (_, at, stamp):
                self._look(at, stamp)
            case "swap", (_, theirs, _, mine, _):
                self._put(theirs, self._put(mine, self._card(theirs)))
                self._note("swapped", seat, mine, theirs)
                self._end_turn()
            case "empty", (_, at, _):
                self._discard("emptied", self._put(at, None), at)
                self._end_turn()
            case "pass", _:
                self._end_turn()
            case "match", (number, at, _, *gift):
                self._match(seat, number, at, gift[0] if gift else None)

    def time_out(self, rng: Random) -> tuple[int, ...]:
        if self.phase == "look":
            for seat in list(self.to_look):
                self._peek(seat, (0, 1))
            return ()
        seat, played = self.on_turn, self.phase == "effect"
        if self.phase == "draw":
            self._draw()
        if not played:
            self._discard_held("dozed")
        self._end_turn()
        return () if played else (seat,)

    def _why_not(self, seat: int, move: Move) -> Refusal:
        if self.phase == "over":
            return TooLate("The game is over.")
        if move.verb == "peek":
            return TooLate("You've had your opening look.")
        if self.phase == "look" or not move.args:
            return IllegalMove("That can't be played now.")
        first, *aims = move.args
        if move.verb != "match" and first != self.turn:
            return TooLate("Too late: that turn is over.")
        if move.verb == "match" and (not self.pile or self.face(self.pile[-1]).number != first):
            return TooLate("Too late: the top discard has changed. It costs you nothing.")
        for at, stamp in zip(aims[::2], aims[1::2], strict=False):
            if at < len(self.spots) and self.stamps[at] != stamp:
                return TooLate("Too late: that card has moved. It costs you nothing.")
        if move.verb != "match" and seat == self.on_turn:
            return IllegalMove("You've done that part of your turn.")
        if move.verb != "match":
            return IllegalMove("It isn't your turn.")
        if seat in self.mistaken:
            return IllegalMove("After a wrong match, you wait for the next turn's discard.")
        if seat == self.discarder:
            return IllegalMove("You can't match your own discard until the next player has drawn.")
        if seat == self.on_turn and self.phase != "draw":
            return IllegalMove("Finish your turn before you match.")
        return IllegalMove("That card can't be matched.")

    def _card(self, at: int) -> int:
        card = self.spots[at]
        assert card is not None
        return card

    def _put(self, at: int, card: int | None) -> int:
        """Change the card in a spot, and return the one that was there."""
        old, self.spots[at] = self._card(at), card
        self.stamps[at] += 1
        return old

    def _show(self, seat: int, card: int) -> None:
        self.seen[seat].add(card)
        self.glimpsed[seat].add(card)

    def _note(self, deed: Deed, seat: int, *spots: int, card: int | None = None) -> None:
        face = None if card is None else self.face(card)
        self.events = [*self.events, Event(deed, seat, spots, face)][-_EVENTS_KEPT:]

    def _peek(self, seat: int, spaces: tuple[int, ...]) -> None:
        for space in spaces:
            self._show(seat, self._card(seat * SPACES + space))
        self.to_look.remove(seat)
        if not self.to_look:
            self.phase, self.turn = "draw", 1

    def _draw(self) -> None:
        self.held, self.phase, self.discarder = self.deck.pop(), "decide", None
        self.seen[self.on_turn].add(self.held)

    def _discard_held(self, deed: Deed) -> Face:
        assert self.held is not None
        card, self.held = self.held, None
        self._discard(deed, card)
        return self.face(card)

    def _discard(self, deed: Deed, card: int, *spots: int) -> None:
        """A discard by the player on turn."""
        self._note(deed, self.on_turn, *spots, card=card)
        if self.face(card).gift == "firework":
            self.sky.append(card)
            if card not in self.lit:
                self.skips[self.on_turn] += 1
                self._light(card)
        else:
            self.pile.append(card)
            self.discarder = self.on_turn
            self.mistaken.clear()

    def _light(self, firework: int) -> None:
        self.lit.add(firework)
        if len(self.lit) == FIREWORKS_TO_END:
            self.phase, self.ended_by = "over", "fireworks"

    def _look(self, at: int, stamp: int) -> None:
        self._show(self.on_turn, self._card(at))
        self._note("looked", self.on_turn, at)
        if self.effect in ("look-two", "look-swap") and self.looked_at is None:
            self.looked_at = (at, stamp)
            self._carry_on_effect()
        else:
            self._end_turn()

    def _carry_on_effect(self) -> None:
        """An effect with no possible target does nothing."""
        if self.phase != "over":
            self.phase = "effect"
            if not self.view(self.on_turn).effect_moves():
                self._end_turn()

    def _match(self, seat: int, number: int, at: int, gift: int | None) -> None:
        card = self._card(at)
        if self.face(card).number == number:
            self.pile.append(self._put(at, None if gift is None else self._put(gift, None)))
            self._note("matched", seat, at, *([] if gift is None else [gift]), card=card)
            if self.phase == "effect":
                self._carry_on_effect()
            return
        for everyone in range(len(self.skips)):
            self._show(everyone, card)
        self._note("missed", seat, at, card=card)
        self.skips[seat] += 1
        self.mistaken.add(seat)
        if self.face(card).gift == "firework":
            self._light(card)
        if self.phase == "draw" and seat == self.on_turn:
            self._begin_turn(seat)

    def _end_turn(self) -> None:
        self.effect, self.looked_at = "none", None
        if self.phase != "over" and not self.deck:
            self.phase, self.ended_by = "over", "deck"
        if self.phase != "over":
            self._begin_turn((self.on_turn + 1) % len(self.skips))

    def _begin_turn(self, seat: int) -> None:
        while self.skips[seat]:
            self.skips[seat] -= 1
            self._note("skipped", seat)
            seat = (seat + 1) % len(self.skips)
        self.on_turn, self.phase = seat, "draw"
        self.turn += 1
