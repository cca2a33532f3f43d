"""`/tea stats`: the leaderboard, and one player's figures."""

from collections.abc import Callable

from bot.chat.message import Bar, Bold, Chart, Message, Text, say
from bot.chat.wording import cmd, count, is_person, who
from bot.framework import options
from bot.framework.context import Context, Study
from bot.framework.registry import command, heavy
from games.refusal import NothingToDo
from storage import stats
from storage.connection import Db
from storage.stats import Figures, Streaks

_DAYS = {"week": 7, "month": 30, "year": 365}
_LEADERS = 10


@command(
    "stats",
    "The leaderboard with a chart, for the channel; or one player's figures, for you.",
    options.person("player", "Name a player to see only their figures.", required=False),
    options.choice(
        "period", "The period is week, month, year or all.", (*_DAYS, "all"), {"all time": "all"}
    ),
    options.flag("me", "Say me for your own."),
    aliases=("leaderboard",),
)
@heavy
def show(
    ctx: Context, *, player: str | None = None, period: str = "all", me: bool = False
) -> Study:
    club, player = ctx.club.id, ctx.user if me else player
    since = ctx.now - _DAYS[period] * 86400 if period in _DAYS else float("-inf")
    span = f"the last {_DAYS[period]} days" if period in _DAYS else "all time"

    def read(db: Db) -> Callable[[Context], Message]:
        everyone = [each for each in stats.figures(db, club, since) if is_person(each.player)]
        if player is None:
            return lambda ctx: _leaderboard(ctx, everyone, span)
        figures = next((each for each in everyone if each.player == player), Figures(player))
        streaks = stats.streaks(db, club, since, player)
        return lambda _: _profile(figures, streaks, span)

    return Study(read)


def _luck(figures: Figures) -> str:
    return f"lost {figures.losses} on the cards, where chance predicts {figures.expected:.1f}"


def _leaderboard(ctx: Context, everyone: list[Figures], span: str) -> Message:
    if not everyone:
        raise NothingToDo(f"There's nothing to count for {span}. `/tea draw` raises a round.")
    leaders = everyone[:_LEADERS]
    lines: list[Text] = [("📊 ", Bold(f"Who made the tea: {span}"))]
    for place, each in enumerate(leaders, 1):
        extras = {"Joker": each.jokers, "biscuit Queen": each.biscuits, "table win": each.wins}
        more = "".join(f"; {count(number, noun)}" for noun, number in extras.items() if number)
        cups = f"made {count(each.made, 'cup')}, drank {each.drunk}"
        lines.append((f"{place}. ", who(each.player), f": {cups}; {_luck(each)}{more}"))
    if len(everyone) > _LEADERS:
        lines.append((f"And {len(everyone) - _LEADERS} more. For your own: ", cmd("stats me")))
    if ctx.request.cannot_post:
        return say(*lines)
    bars = tuple(Bar(each.player, each.losses, each.expected) for each in leaders)
    ctx.announce(say(*lines, chart=Chart(f"Luck of the draw: {span}", bars)))
    return say(("The leaderboard is in the channel. For your own figures: ", cmd("stats me")))


def _profile(figures: Figures, streaks: Streaks, span: str) -> Message:
    now = f"{abs(streaks.current)} {'lost' if streaks.current < 0 else 'survived'}"
    return say(
        ("📊 ", who(figures.player), ", ", Bold(span)),
        f"Made {count(figures.made, 'cup')} in {count(figures.rounds_made, 'round')}, "
        f"and drank {figures.drunk}.",
        f"Luck: {_luck(figures)}.",
        f"Streaks: {now} in a row now. The longest are {streaks.longest_losing} lost "
        f"and {streaks.longest_safe} survived.",
        f"Jokers: {figures.jokers}. Biscuit Queens: {figures.biscuits}. "
        f"Table-game wins: {figures.wins}.",
    )
