"""The daily party's deal: choosing one that is worth playing, and finding its par."""

from collections.abc import Callable
from itertools import combinations, takewhile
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
_CARE_PAYS, _CARELESS_GAMES = 3, 3
# A host's own deck may have no such deal.
_MOST_TRIED = 60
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
        return rng.choice(moves) if (moves := view.turn_moves()) else None

    return choose


def choose(seed: str, deck: Deck) -> tuple[Deal, int]:
    """Returns the day's first deal that is worth playing, and its par."""
    for number in range(1, _MOST_TRIED + 1):
        if (par := _par_if_worth_playing(deal := Deal(seed, number, deck))) is not None:
            return deal, par
    return deal, deal.par()


def _par_if_worth_playing(deal: Deal) -> int | None:
    """Who wins plays no part, or a player could infer the hidden cards from it."""
    if not (best := _if_long_enough(deal, LOOKS, careful)):
        return None
    # The highlighted look must be neither a trap nor a free win.
    if abs(best[0].score - (par := _par(best))) > 1:
        return None
    player = careless(Random(f"{deal.seed} careless {deal.number}"))
    worst = _if_long_enough(deal, LOOKS[:_CARELESS_GAMES], player)
    return par if worst and par >= _par(worst) + _CARE_PAYS else None


def _if_long_enough(deal: Deal, looks: list[Move], player: Player) -> list[Played]:
    """Plays a game from each look, and gives up at one that is short."""
    games = (deal.play(look, player) for look in looks)
    long = list(takewhile(lambda each: each.draws >= FEWEST_DRAWS, games))
    return long if len(long) == len(looks) else []


def _par(games: list[Played]) -> int:
    return in_points(mean(each.score for each in games))
