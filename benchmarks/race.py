"""IT'S TEA TIME: presses for each player, and a move with the largest hands beside a tea tap.

It plays 500 games for each figure, between equally fast house players. A hoarder draws the whole
pile before it plays a run that does not claim. Half of the timed moves redraw the rival's view.
"""

from collections.abc import AsyncIterator, Callable, Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median

import msgspec

from benchmarks.figure import Figure, in_turns, time_ratio
from benchmarks.size import sized
from benchmarks.taps import Guest, lone_bot
from bot.features.tables.games import PRESENTERS
from games.table import Move
from games.tea_time import cards, house
from games.tea_time.game import SEATS, Race
from games.tea_time.view import Options, View
from storage import tables
from storage.connection import Db, in_transaction

GAMES = sized(500, 2)


def presses_each(seats: int, options: Options, rng: Random) -> float:
    """House players, all as fast as each other."""
    race, presses = Race.set_up(seats, options, rng), 0
    while race.outcome() is None:
        seat = rng.randrange(seats)
        if move := house.choose(race.view(seat), rng):
            race.push(seat, move, rng)
            presses += 1
    return presses / seats


def _dig(view: View) -> Move | None:
    return next((move for move in view.legal_moves() if move.verb in ("dig", "ready")), None)


def _playable(view: View) -> Iterator[Move]:
    return filter(None, map(view.next_on, range(len(view.teapots))))


def _claim(view: View) -> Move | None:
    return next((move for move in _playable(view) if cards.STEPS in view.run(move.args[1])), None)


def first_button(view: View) -> Move | None:
    return next(_playable(view), None) or _dig(view)


# Each hoarder draws the whole pile before it plays a run that does not claim.
RIVALS = {
    "the first button": first_button,
    "a hoarder who claims at once": lambda view: _claim(view) or _dig(view) or first_button(view),
    "a hoarder who draws first": lambda view: _dig(view) or _claim(view) or first_button(view),
}


def duel(options: Options, rival: Callable[[View], Move | None], rng: Random) -> Race:
    """The house is in seat 0. Each is as likely as the other to make the next press."""
    race = Race.set_up(2, options, rng)
    while race.outcome() is None:
        moves = [house.choose(race.view(0), rng), rival(race.view(1))]
        if not any(moves):
            race.time_out(rng)
        elif move := moves[seat := rng.randrange(2)]:
            race.push(seat, move, rng)
    return race


def deal_the_largest_hands(db: Db) -> None:
    """One player has 140 cards, with every run, and the other has the rest of the pack."""
    snapshot = tables.snapshot(db, 1)
    race = PRESENTERS["race"].load(snapshot.state)
    pack = cards.pack(quick=False)
    race.hands = [[2] * cards.KINDS, [pack.count(kind) - 2 for kind in range(cards.KINDS)]]
    race.pile = []
    snapshot.state = msgspec.json.encode(race).decode()
    tables.SNAPSHOTS.save(db, snapshot)


async def figures(folder: Path) -> AsyncIterator[Figure]:
    rng = Random(1)
    for name, options in (("full", Options()), ("quick", Options(quick=True))):
        each = (median(presses_each(n, options, rng) for _ in range(GAMES)) for n in SEATS)
        yield Figure(
            f"{name} game, median presses each for 2, 3 and 4", ", ".join(f"{n:.0f}" for n in each)
        )

    for (name, quick), rival in product((("full", False), ("quick", True)), RIVALS):
        races = [duel(Options(quick, cunning=True), RIVALS[rival], rng) for _ in range(GAMES)]
        won = mean(race.outcome().winners == [0] for race in races)
        goal = 0.6 if RIVALS[rival] is first_button else 0.5
        held_out = mean(race.outcome().ended_by == "idle" for race in races)
        poopers = mean(sum(card < cards.FIRST_SALVAGE for card in race.troubles) for race in races)
        yield Figure(
            f"{name} game, cunning against {rival}",
            f"wins {won:.0%}, holds out in {held_out:.0%}, {poopers:.1f} Poopers a game",
            f"wins at least {goal:.0%}",
            won >= goal,
        )

    async with lone_bot(folder) as bot:
        racers, drinkers = Guest(bot, "TRACE"), Guest(bot, "TTEA")
        await drinkers.say("UANN", "draw 15m")
        await racers.say("UANN", "race")
        for user, action in [("UBO", "sit:1"), ("UANN", "start:1")]:
            await racers.press(user, action)
        for user in ("UANN", "UBO"):
            await racers.press(user, "move:1:ready.1")

        async def deal(_: int) -> None:
            await bot.pool.run(racers.server, lambda db: in_transaction(db, deal_the_largest_hands))

        async def move(turn: int) -> None:
            panel = await racers.press(
                "UANN", f"move:1:{'salvage' if turn % 2 else 'pooper'}.1.0.0"
            )
            assert panel.lines[1][0].startswith("Count each"), panel

        _, moves, taps = await in_turns(3000, deal, move, drinkers.tap, gap=0.002)
    yield time_ratio("a move with 140 cards, median", moves, taps, 2)
