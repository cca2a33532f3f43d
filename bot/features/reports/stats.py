"""`/tea stats`."""

from collections.abc import Callable

from bot.chat.message import Message, say
from bot.features.reports.views import stats as views
from bot.framework import options
from bot.framework.context import Context, LongRead
from bot.framework.registry import command, heavy
from bot.language import _
from bot.language.wording import is_person
from games.refusal import NothingToDo
from storage import stats
from storage.clubs import Club
from storage.connection import Db
from storage.stats import Figures

_DAYS = {"week": 7, "month": 30, "year": 365}


@command(
    "stats",
    _("The leaderboard with a chart, for the channel; or one player's figures, for you."),
    options.person("player", _("Name a player to see only their figures."), required=False),
    options.choice(
        "period", _("The period is week, month, year or all."), (*_DAYS, "all"), {"all time": "all"}
    ),
    options.flag("me", _("Say me for your own.")),
    aliases=("leaderboard",),
)
@heavy
def show(
    ctx: Context, club: Club, *, player: str | None = None, period: str = "all", me: bool = False
) -> LongRead:
    player, span = ctx.user if me else player, views.span(_DAYS.get(period))
    since = ctx.now - _DAYS[period] * 86400 if period in _DAYS else float("-inf")

    def read(db: Db) -> Callable[[Context], Message]:
        everyone = [each for each in stats.figures(db, club.id, since) if is_person(each.player)]
        if player is None:
            return lambda ctx: _leaderboard(ctx, everyone, span)
        figures = next((each for each in everyone if each.player == player), Figures(player))
        streaks = stats.streaks(db, club.id, since, player)
        return lambda ctx: views.profile(figures, streaks, span)

    return LongRead(read)


def _leaderboard(ctx: Context, everyone: list[Figures], span: str) -> Message:
    if not everyone:
        raise NothingToDo(views.nothing_to_count(span))
    if ctx.request.cannot_post:
        return views.leaderboard(everyone, span)
    ctx.announce(views.leaderboard(everyone, span))
    return say(views.POSTED)
