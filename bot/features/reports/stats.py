"""`/tea stats`."""

from collections.abc import Callable
from datetime import date
from math import inf
from typing import NamedTuple

from bot.chat.message import Message, say
from bot.features.reports.views import stats as views
from bot.features.rounds.actions import TEA
from bot.features.tables.actions import PARTY
from bot.framework import options
from bot.framework.context import Context, LongRead
from bot.framework.gate import Gate, Given
from bot.framework.registry import command, heavy
from bot.language import _
from bot.language.catalogues import LANGUAGES
from bot.language.formats import one_of
from bot.language.wording import is_person
from bot.reading.dates import read_period, spell_stretch
from bot.reading.languages import in_english
from bot.reading.words import fold
from games.refusal import BadInput, NothingToDo
from games.tea_game.week import day_of
from storage import stats
from storage.clubs import Club
from storage.connection import Db
from storage.stats import Figures, Standing

_GAMES = (TEA, *views.TITLES)
_DAYS = {"week": 7, "month": 30, "year": 365, "all": 0}
_DAYS |= {"weekly": 7, "monthly": 30, "yearly": 365, "all time": 0, "ever": 0}
_EXAMPLES = ("week", "month", "year", "all", "last week", "this month", "last month", "this year")


class Period(NamedTuple):
    since: float
    until: float
    name: str


def _period(text: str, club: Club, now: float) -> Period:
    if (days := _DAYS.get(fold(text))) is not None:
        return Period(now - days * 86400 if days else -inf, inf, views.span(days))
    if (stretch := read_period(text, day_of(now, club.tz))) is None:
        raise BadInput(views.no_such_period(text))
    return Period(*stretch.instants(club.tz), spell_stretch(stretch))


def _is_a_period(text: str) -> bool:
    """Tries every language, since a line is sorted out before its club is known."""
    if fold(text) in _DAYS or read_period(text, date(2000, 1, 1)):
        return True
    foreign = not text.startswith("<") and fold(text) not in ("me", *_GAMES)
    return foreign and any(
        read_period(in_english(text, each), date(2000, 1, 1)) for each in LANGUAGES[1:]
    )


_PERIOD = options.Option(
    "period",
    _("The period is week, month, year or all, or like: last week, February, 2027."),
    str,
    claims=_is_a_period,
    suggest=lambda typed, given: [each for each in _EXAMPLES if fold(typed) in each],
    preview=lambda typed, given, club, now: _period(typed, club, now).name,
)


def _switch_of_the_game(ctx: Context, given: Given) -> Gate:
    game = given.get("game", TEA)
    return Gate(PARTY if game == "daily" else game)


@command(
    "stats",
    _("The leaderboard with a chart, for the channel; or one player's figures, for you."),
    options.person("player", _("Name a player to see only their figures."), required=False),
    _PERIOD,
    options.flag("me", _("Say me for your own.")),
    options.choice("game", _("The game is {games}.", games=one_of(_GAMES)), _GAMES),
    aliases=("leaderboard",),
)
@heavy
@Gate(None, then=_switch_of_the_game)
def show(
    ctx: Context,
    club: Club,
    *,
    player: str | None = None,
    period: str = "all",
    me: bool = False,
    game: str = "tea",
) -> LongRead:
    player, (since, until, span) = (
        ctx.user if me else player,
        ctx.read(club, lambda typed: _period(typed, club, ctx.now), period),
    )

    def read(db: Db) -> Callable[[Context], Message]:
        if game != "tea":
            ranked = stats.standings(db, club.id, game, since, until)
            return lambda ctx: _rivals(ctx, ranked, game, span, player)
        everyone = [
            each for each in stats.figures(db, club.id, since, until) if is_person(each.player)
        ]
        if player is None:
            return lambda ctx: _leaderboard(ctx, everyone, span)
        figures = next((each for each in everyone if each.player == player), Figures(player))
        streaks = stats.streaks(db, club.id, since, player, until)
        return lambda ctx: views.profile(figures, streaks, span)

    return LongRead(read)


def _leaderboard(ctx: Context, everyone: list[Figures], span: str) -> Message:
    if not everyone:
        raise NothingToDo(views.nothing_to_count(span))
    return _posted(ctx, views.leaderboard(everyone, span))


def _rivals(
    ctx: Context, ranked: list[Standing], game: str, span: str, player: str | None
) -> Message:
    if not any(player in (None, each.player) for each in ranked):
        raise NothingToDo(views.no_games(span))
    board = views.rivals(ranked, game, span, player)
    return board if player else _posted(ctx, board)


def _posted(ctx: Context, board: Message) -> Message:
    if ctx.request.cannot_post:
        return board
    ctx.announce(board)
    return say(views.POSTED)
