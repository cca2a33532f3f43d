"""The commands that open and end table games. bot/tables runs them."""

from bot.chat.message import Button, Message, say
from bot.commands.draw import draw
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command, press
from bot.tables import lobby, party, play, race  # noqa: F401 (play declares the presses)
from games.refusal import Ambiguous, NothingToDo
from games.tea_time.house import SPEEDS
from storage import tables


@command(
    "party",
    "Queen's Tea Party: five minutes of memory and nerve, for 2 to 6.",
    options.duration(
        "timer", "The timer for a turn is 10s to 1d.", *party.TIMER_RANGE, ("30s", "1m", "1h", "1d")
    ),
    options.flag("memory", "With memory, a card you look at shows only until your next move."),
    options.flag("rose", "With rose, Rose wine counts Rose wines, not Dandelion.", "rose wine"),
    options.number("house", "Seat 0 to 5 house players, like: house 2.", 0, 5, bare=False),
)
def open_party(
    ctx: Context, *, timer: int = 30, memory: bool = False, rose: bool = False, house: int = 0
) -> Message:
    return lobby.open_table(ctx, "party", {"timer": timer, "memory": memory, "rose": rose}, house)


@command(
    "race",
    "IT'S TEA TIME: a race without turns, for 2 to 4.",
    options.flag("quick", "The quick game has three teapots, not eight."),
    options.number(
        "rounds", "A match is 1 to 5 rounds, like: rounds 3.", 1, race.MOST_ROUNDS, bare=False
    ),
    options.number("house", "Seat 0 to 3 house players, like: house 2.", 0, 3, bare=False),
    options.choice(
        "speed",
        "House players are gentle, steady or brisk.",
        list(SPEEDS),
        {"slow": "gentle", "easy": "gentle", "normal": "steady", "fast": "brisk", "hard": "brisk"},
    ),
)
@press("race")
def open_race(
    ctx: Context, *, quick: bool = False, rounds: int = 1, house: int = 0, speed: str = "steady"
) -> Message:
    return lobby.open_table(ctx, "race", {"quick": quick, "rounds": rounds, "speed": speed}, house)


@command("time", "Tea time: choose between a round of tea and the card race.")
def tea_time(ctx: Context) -> Message:
    return say(
        "Time for a round of tea, or for IT'S TEA TIME, the card race?",
        rows=[[Button("A round of tea", "draw", primary=True), Button("The race", "race")]],
    )


@press("draw")
def round_of_tea(ctx: Context) -> Message:
    return draw(ctx)


@command(
    "club end", "End a table game here: your own, or any if you are an admin.", aliases=("end",)
)
def end(ctx: Context) -> Message:
    here = [each for each in tables.unfinished(ctx.db) if each.channel == ctx.place.channel]
    if not here:
        raise NothingToDo("No table game is running in this channel.")
    if len(here := [each for each in here if each.host == ctx.user] or here) > 1:
        raise Ambiguous("Several games are running here. Press “End game” on the one you mean.")
    return lobby.end_game(ctx, here[0].id)
