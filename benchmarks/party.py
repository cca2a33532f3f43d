"""Queen's Tea Party on the real engine, with a house player in every seat.

It plays 3,000 games at each size. The first player is random, so a seat's advantage is measured
by the order of play.
"""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.figure import Figure
from benchmarks.size import sized
from bot.features.tables.decks import standard_deck
from games.queens_party import house
from games.queens_party.deals import careless
from games.queens_party.game import SEATS, Party
from games.queens_party.scoring import SPACES, points
from games.queens_party.view import Options, View
from games.table import Move

GAMES = sized(3000, 2)
FAMILIES = ("wine", "chocolate", "macaron", "fairycake")
Player = Callable[[View, Random], Move | None]


def play(game: Party, players: Sequence[Player], rng: Random) -> list[Move]:
    """Everyone has the chance to match before the player on turn moves."""
    moves: list[Move] = []
    while game.outcome() is None:
        others = [seat for seat in range(len(players)) if seat != game.on_turn]
        for seat in [*rng.sample(others, len(others)), game.on_turn]:
            if move := players[seat](game.view(seat), rng):
                game.push(seat, move, rng)
                moves.append(move)
                break
    return moves


def main_gift(game: Party, seat: int) -> str:
    faces = [spot.face for spot in game.view(None).collection(seat) if spot.face]
    worth: Counter[str] = Counter()
    for face, added in zip(faces, points(faces, SPACES - len(faces), game.wines()), strict=True):
        worth["wine" if face.gift in ("dandelion", "rose") else face.gift] += added
    return max(FAMILIES, key=worth.__getitem__)


def table_of(seats: int, rng: Random) -> list[Figure]:
    turns, presses, places, gifts = [], [], Counter(), Counter()
    for _ in range(GAMES):
        game = Party.set_up(seats, standard_deck(), Options(), rng)
        first = game.on_turn
        verbs = Counter(move.verb for move in play(game, [house.choose] * seats, rng))
        turns.append(verbs["draw"])
        # A swap is chosen in two steps.
        presses.append(verbs.total() + verbs["swap"])
        for seat in (winners := game.outcome().winners):
            # Who goes first is random, so it is the order of play that can be unfair.
            places[(seat - first) % seats] += 100 / len(winners) / GAMES
            gifts[main_gift(game, seat)] += 100 / len(winners) / GAMES
    off = max(abs(places[place] - 100 / seats) for place in range(seats))
    shares = ", ".join(f"{places[place]:.1f}" for place in range(seats))
    length = f"{median(turns):.0f} turns, {median(presses):.0f} presses"
    goal = ("18 to 26 turns", 18 <= median(turns) <= 26) if seats == 4 else ()
    return [
        Figure(f"{seats} players, median", length, *goal),
        Figure("  % of wins, in order of play", shares, "within 4 of even", off <= 4),
        Figure(
            "  % of wins, by main gift",
            ", ".join(f"{family} {gifts[family]:.0f}" for family in FAMILIES),
            "each wins some",
            all(gifts[family] >= 1 for family in FAMILIES),
        ),
    ]


async def figures(folder: Path) -> AsyncIterator[Figure]:
    rng = Random(1)
    for seats in SEATS:
        for figure in table_of(seats, rng):
            yield figure
    won = 0
    for _ in range(GAMES):
        game = Party.set_up(2, standard_deck(), Options(), rng)
        play(game, [house.choose, lambda view, rng: careless(rng)(view)], rng)
        won += game.outcome().winners == [0]
    yield Figure("house against random", f"{won / GAMES:.0%}", "at least 75%", won >= 0.75 * GAMES)
