"""IT'S TEA TIME: presses for each player, and a move with the largest hands beside a tea tap."""

from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from statistics import median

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


def first_button(view: View) -> Move | None:
    """The first lit teapot, or else "Draw until playable"."""
    for teapot in range(len(view.teapots) * (view.phase == "race")):
        if useful := [move for move in view.moves_on(teapot) if move.verb != "pooper"]:
            return useful[-1]
    return next((move for move in view.legal_moves() if move.verb in ("dig", "ready")), None)


def cunning_wins(options: Options, rng: Random) -> bool:
    """One against one, each as likely as the other to make the next press."""
    race = Race.set_up(2, options, rng)
    while (outcome := race.outcome()) is None:
        moves = [house.choose(race.view(0), rng), first_button(race.view(1))]
        if not any(moves):
            race.time_out(rng)
        elif move := moves[seat := rng.randrange(2)]:
            race.push(seat, move, rng)
    return outcome.winners == [0]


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

    for name, quick in (("full", False), ("quick", True)):
        won = sum(cunning_wins(Options(quick, cunning=True), rng) for _ in range(GAMES)) / GAMES
        yield Figure(
            f"{name} game, cunning against the first button",
            f"{won:.0%}",
            "at least 60%",
            won >= 0.6,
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
