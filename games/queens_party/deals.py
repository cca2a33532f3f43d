"""The daily party's deal: choosing one that is worth playing, and finding its par."""

from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random
from statistics import mean
from typing import NamedTuple

from games import house_seats
from games.queens_party import house
from games.queens_party.deck import Deck
from games.queens_party.game import Party
from games.queens_party.outlook import Outlook, in_points
from games.queens_party.scoring import SPACES
from games.queens_party.view import Options, View
from games.table import Move, Outcome

SEATS, PLAYER = 4, 0
_RIVALS = range(1, SEATS)
FEWEST_DRAWS = 7
# By how many points careful play must beat careless play, over this many careless games.
_CARE_PAYS, _CARELESS_GAMES = 3, 4
# A host's own deck may have no such deal.
_MOST_TRIED = 30
LOOKS = [Move("peek", pair) for pair in combinations(range(SPACES), 2)]

Player = Callable[[View], Move | None]


class Played(NamedTuple):
    outcome: Outcome
    moves: list[tuple[int, Move]]

    @property
    def score(self) -> int:
        return self.outcome.scores[PLAYER]

    @property
    def draws(self) -> int:
        return sum(seat == PLAYER and move.verb == "draw" for seat, move in self.moves)


class Deal(NamedTuple):
    """One of the deals that a day's seed can give. Release 2 always took number 0."""

    seed: str
    number: int
    deck: Deck

    def set_up(self) -> Party:
        rng = Random(f"{self.seed} deal {self.number}" if self.number else self.seed)
        return Party.set_up(SEATS, self.deck, Options(), rng)

    def play(self, look: Move, player: Player) -> Played:
        """Plays as the bot does, where the house waits for the player's helpful matches."""
        game, moves = self.set_up(), []
        while (outcome := game.outcome()) is None:
            view, rng = game.view(PLAYER), house_rng(self.seed, game.wait().cue)
            own = look if view.phase == "look" else player(view)
            first = own and Outlook(view).helpful_matches
            theirs = None if first else house_seats.next_move(game, _RIVALS, house.choose, rng)
            if made := theirs or (own and (PLAYER, own)):
                moves.append(made)
                game.push(*made, rng)
        return Played(outcome, moves)

    def par(self) -> int:
        return _par([self.play(look, careful) for look in LOOKS])


def house_rng(seed: str, turn: str) -> Random:
    """Breaks the house's ties by the turn alone, so that an idle look changes nothing."""
    return Random(f"{seed} {turn}")


def careful(view: View) -> Move | None:
    return Outlook(view).best


def careless(rng: Random) -> Player:
    """Plays at random, but never guesses at a match, which would make it too easy to beat."""

    def choose(view: View) -> Move | None:
        moves = [move for move in view.legal_moves() if move.verb != "match"]
        return rng.choice(moves) if moves else None

    return choose


def choose(seed: str, deck: Deck) -> tuple[Deal, int]:
    """Returns the first deal that is long enough and rewards care, and its par.

    Who wins plays no part, or a player could infer the hidden cards from it.
    """
    for number in range(1, _MOST_TRIED + 1):
        deal, games = Deal(seed, number, deck), []
        for played in _trials(deal):
            if played.draws < FEWEST_DRAWS:
                break
            games.append(played)
        else:
            par = _par(games[: len(LOOKS)])
            if par >= mean(each.score for each in games[len(LOOKS) :]) + _CARE_PAYS:
                return deal, par
    return deal, deal.par()


def _trials(deal: Deal) -> Iterator[Played]:
    yield from (deal.play(look, careful) for look in LOOKS)
    player = careless(Random(f"{deal.seed} careless {deal.number}"))
    yield from (deal.play(look, player) for look in LOOKS[:_CARELESS_GAMES])


def _par(games: list[Played]) -> int:
    return in_points(mean(each.score for each in games))
