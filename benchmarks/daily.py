"""The daily party, over 200 days of one server's seed.

Each deal is played by pressing whatever the real panel highlights, and again at random, without
guessing at matches. tests/support/leaks.py changes every unseen card, and compares what is shown.
"""

from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter

from benchmarks.figure import Figure, time_ratio
from benchmarks.size import sized
from bot.features.tables.decks import standard_deck
from bot.features.tables.games import PRESENTERS
from games.queens_party import deals
from games.queens_party.view import View
from games.table import Move
from tests.support.leaks import SEATING, leaks

DAYS = sized(200, 2)


def highlighted(view: View) -> Move | None:
    """Presses what the real panel highlights."""
    rows = PRESENTERS["party"].panel(view, SEATING, None, ()).rows
    lit = [each for row in rows for each in row if getattr(each, "primary", False)]
    return Move.parse(lit[0].action.split(":")[-1]) if lit else None


def stops(played: deals.Played) -> int:
    return sum(seat == deals.PLAYER and move.verb == "match" for seat, move in played.moves)


async def figures(folder: Path) -> AsyncIterator[Figure]:
    rng, chosen, choosing, playing = Random(1), [], [], []
    for day in range(DAYS):
        started = perf_counter()
        chosen.append(deals.choose(f"benchmark {day}", standard_deck()))
        choosing.append(perf_counter() - started)
        deal, started = chosen[-1][0], perf_counter()
        deal.play(deals.LOOKS[0], deals.careful)
        playing.append(perf_counter() - started)

    pars = [par for _, par in chosen]
    lit = [deal.play(highlighted(deal.set_up().view(0)), highlighted) for deal, _ in chosen]
    # Not the games by which the deal was chosen.
    careless = [deal.play(rng.choice(deals.LOOKS), deals.careless(rng)) for deal, _ in chosen]
    unchosen = [deal._replace(number=0).play(deals.LOOKS[0], highlighted) for deal, _ in chosen]

    for name, games in (("highlighted", lit), ("careless", careless)):
        draws = [each.draws for each in games]
        value = f"median {median(draws):.0f}, from {min(draws)} to {max(draws)}"
        yield Figure(f"draws, {name}", value, "median at least 7", median(draws) >= 7)
    yield Figure("draws, with no choosing", f"median {median(e.draws for e in unchosen):.0f}")

    above = [each.score - par for each, par in zip(lit, pars, strict=True)]
    near = mean(abs(each) <= 1 for each in above)
    yield Figure("par", f"{mean(pars):.1f} on average, from {min(pars)} to {max(pars)}")
    yield Figure(
        "highlighted against par",
        f"{mean(above):+.2f} on average, and within 1 on {near:.0%} of days",
        "within 1 on every day",
        near == 1,
    )
    below = mean(each.score for each in careless) - mean(pars)
    yield Figure("careless against par", f"{below:+.1f}", "at most -3", below <= -3)
    yield Figure("stops for a match", f"{mean(map(stops, lit)):.1f} a game")
    won = [mean(deals.PLAYER in e.outcome.winners for e in games) for games in (lit, unchosen)]
    yield Figure("highlighted wins", f"{won[0]:.0%}, and {won[1]:.0%} with no choosing")

    changed = sum(len(leaks(deal, rng)) for deal, _ in chosen)
    yield Figure(
        "par moves, panels and reviews that a hidden card changed",
        str(changed),
        "none",
        not changed,
    )
    yield Figure("deals tried", f"{mean(deal.number for deal, _ in chosen):.1f} a day")
    yield time_ratio("choosing, beside one game", choosing, playing)
