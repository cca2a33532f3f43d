"""A match of IT'S TEA TIME. There are no turns: moves count in the order they are pushed."""

from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import IllegalMove, Refusal, TooLate
from games.table import READY, Move, Outcome, Wait
from games.tea_time import cards
from games.tea_time.scoring import tally
from games.tea_time.view import Options, Phase, Stop, Tally, Teapot, View

SEATS = range(2, 5)
HAND = 12
LONGEST_DIG = 10
SHOUT_TIME = 60
IDLE_TIME = 120


class Race(Struct):
    options: Options
    # How many of each kind of card each seat holds.
    hands: list[list[int]]
    teapots: list[Teapot] = []
    pile: list[int] = []
    # Poopers and Salvages that lie in the teapots.
    troubles: list[int] = []
    drew: list[list[int]] = []
    claims: list[int] = []
    to_shout: list[int] = []
    tallies: list[Tally] = []
    phase: Phase = "ready"
    round: int = 0
    moves: int = 0
    stopped: dict[int, Stop] = {}

    @classmethod
    def set_up(cls, seats: int, options: Options, rng: Random) -> Self:
        race = cls(options, [[] for _ in range(seats)])
        race._deal(rng)
        return race

    def view(self, seat: int | None, *, house: bool = False) -> View:
        hand, drew = [0] * cards.KINDS, []
        if seat is not None and self.phase != "ready":
            hand, drew = self.hands[seat], self.drew[seat]
        return View(
            seat,
            self.options,
            self.phase,
            self.round,
            tuple(self.teapots),
            tuple(hand),
            hand_sizes=tuple(map(sum, self.hands)),
            pile=len(self.pile),
            claims=tuple(self.claims),
            to_shout=tuple(self.to_shout),
            tallies=tuple(self.tallies),
            drew=tuple(drew),
            stopped=self.stopped.get(seat) if seat is not None and drew else None,
        )

    def wait(self) -> Wait:
        if self.phase == "ready":
            return Wait(f"{self.round}", SHOUT_TIME, tuple(self.to_shout))
        return Wait(f"{self.round} {self.moves}", IDLE_TIME, ())

    def cue(self, seat: int) -> str:
        return f"{self.round} {self.phase}"

    def outcome(self) -> Outcome | None:
        if self.phase != "over":
            return None
        totals = map(sum, zip(*(each.scores for each in self.tallies), strict=True))
        return Outcome(self.tallies[-1].ended_by, tuple(totals))

    def push(self, seat: int, move: Move, rng: Random) -> None:
        if move not in self.view(seat).legal_moves():
            raise self._why_not(move)
        if move.verb == READY:
            self.to_shout.remove(seat)
            self.phase = "ready" if self.to_shout else "race"
            return
        self.moves += 1
        self.drew[seat] = []
        match move.verb, move.args[1:]:
            case "run", (teapot, first, last):
                self._run(seat, teapot, range(first, last + 1))
            case "pooper", (teapot, trouble):
                self._meddle(seat, cards.pooper(trouble), teapot, halted=trouble)
            case "salvage", (teapot, trouble):
                self._meddle(seat, cards.salvage(trouble), teapot, halted=None)
            case verb, _:
                self.stopped[seat] = self._draw(seat, LONGEST_DIG if verb == "dig" else 1)
                if verb != "dig":
                    del self.stopped[seat]
        if not any(self.hands[seat]):
            self._score("out", rng)
        elif len(self.claims) == len(self.teapots):
            self._score("claimed", rng)

    def time_out(self, rng: Random) -> tuple[int, ...]:
        if self.phase == "race":
            self._score("idle", rng)
            return ()
        silent, self.to_shout, self.phase = tuple(self.to_shout), [], "race"
        return silent

    def _why_not(self, move: Move) -> Refusal:
        if self.phase == "over" or move.args[:1] != (self.round,):
            return TooLate("Too late: that round is over.")
        if move.verb == READY:
            return TooLate("You've shouted already.")
        if self.phase == "ready":
            return IllegalMove("Nobody plays until everyone has shouted.")
        if move.verb in ("draw", "dig"):
            return TooLate("The draw pile is empty.")
        if len(move.args) > 2 and move.args[1] < len(self.teapots):
            pot, name = self.teapots[move.args[1]], cards.TEAPOTS[move.args[1]]
            if move.verb == "run" and 1 <= (first := move.args[2]) <= pot.step:
                return TooLate(
                    "{teapot} {step} is down already.",
                    pot.played_by[first - 1],
                    teapot=name,
                    step=first,
                )
            if pot.claimed_by is not None:
                return TooLate("{teapot} is claimed.", pot.claimed_by, teapot=name)
            if move.verb == "salvage" and pot.halted != move.args[2]:
                return TooLate("{teapot} has been salvaged.", pot.meddler, teapot=name)
            if move.verb != "salvage" and pot.halted is not None:
                return TooLate(
                    "{teapot} is halted by {pooper}.",
                    pot.meddler,
                    teapot=name,
                    pooper=cards.POOPERS[pot.halted],
                )
        return IllegalMove("You don't hold the cards for that.")

    def _deal(self, rng: Random) -> None:
        seats = range(len(self.hands))
        self.pile = cards.pack(quick=self.options.quick)
        rng.shuffle(self.pile)
        self.hands = [[0] * cards.KINDS for _ in seats]
        for hand in self.hands:
            for _ in range(HAND):
                hand[self.pile.pop()] += 1
        teapots = cards.QUICK_TEAPOTS if self.options.quick else len(cards.TEAPOTS)
        self.teapots = [Teapot()] * teapots
        self.troubles, self.claims, self.drew = [], [], [[] for _ in seats]
        self.phase, self.to_shout = "ready", list(seats)
        self.round += 1

    def _run(self, seat: int, teapot: int, steps: range) -> None:
        for step in steps:
            self.hands[seat][cards.component(teapot, step)] -= 1
        pot = self.teapots[teapot]
        self.teapots[teapot] = replace(pot, played_by=pot.played_by + (seat,) * len(steps))
        if steps[-1] == cards.STEPS:
            self.claims.append(seat)

    def _meddle(self, seat: int, card: int, teapot: int, *, halted: int | None) -> None:
        self.hands[seat][card] -= 1
        self.troubles.append(card)
        pot = self.teapots[teapot]
        pairs = pot.pairs + (halted is None)
        self.teapots[teapot] = replace(pot, halted=halted, meddler=seat, pairs=pairs)

    def _draw(self, seat: int, most: int) -> Stop:
        wanted = {
            cards.component(teapot, pot.step + 1)
            if pot.halted is None
            else cards.salvage(pot.halted)
            for teapot, pot in enumerate(self.teapots)
            if pot.claimed_by is None
        }
        for _ in range(min(most, len(self.pile))):
            card = self.pile.pop()
            self.hands[seat][card] += 1
            self.drew[seat].append(card)
            if card in wanted:
                return "playable"
        return "limit" if self.pile else "empty"

    def _score(self, ended_by: str, rng: Random) -> None:
        self.tallies.append(tally(ended_by, self.teapots, self.hands, self.claims))
        if self.round < self.options.rounds:
            self._deal(rng)
        else:
            self.phase = "over"
