"""`/tea stats`."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from bot.chat.controls import unknown_control
from bot.chat.message import Control, Message, say
from bot.features.reports.actions import HISTORY, SHARE_STATS, STATS
from bot.features.reports.views import stats as views
from bot.features.rounds.actions import TEA
from bot.features.tables import streaks as daily
from bot.features.tables.actions import PARTY
from bot.framework import options, sharing
from bot.framework.context import Context, LongRead
from bot.framework.events import IN_THE_CLUB
from bot.framework.gate import Gate, Given, is_on
from bot.framework.registry import command, heavy, press
from bot.language import _
from bot.language.formats import one_of
from bot.language.wording import cmd, is_person
from bot.reading.dates import read_period, spell_stretch
from bot.reading.words import Meaning, Misspelt, fold, nearest, quoted
from games.refusal import BadInput, NothingToDo
from games.tea_game.week import day_of
from storage import stats
from storage.clubs import Club
from storage.connection import Db
from storage.stats import Figures

_GAMES = (TEA, *views.TITLES)
_DAYS = views.PERIODS | {"weekly": 7, "monthly": 30, "yearly": 365, "all time": 0, "ever": 0}
_EXAMPLES = ("week", "month", "year", "all", "last week", "this month", "last month", "this year")


class Period(NamedTuple):
    since: float
    until: float
    name: str


def _period(text: str, club: Club, now: float) -> Period:
    if (days := _DAYS.get(fold(text))) is not None:
        return Period(now - days * 86400 if days else -inf, inf, views.span(days))
    if (stretch := read_period(text, day_of(now, club.tz))) is None:
        raise _not_a_period(text)
    return Period(*stretch.instants(club.tz), spell_stretch(stretch))


def _not_a_period(text: str) -> BadInput:
    """The period takes every word that nothing else has, so these may be meant for another part."""
    if "@" in text:
        return BadInput("That takes one person at a time.")
    if game := nearest(fold(text), set(_GAMES) - {fold(text)}, 0.75):
        meant = f"stats {game}"
        return Misspelt(
            _("I don't know {typed}. Did you mean {meant}?", typed=quoted(text), meant=cmd(meant)),
            [Meaning(f"/tea {meant}", meant, whole=True)],
        )
    return BadInput(
        "{typed} isn't a period. Try month, last week, February or 2027.", typed=quoted(text)
    )


_PERIOD = options.Option(
    "period",
    _("The period is week, month, year or all, or like: last week, February, 2027."),
    str,
    takes="loose",
    suggest=lambda typed, given: [each for each in _EXAMPLES if fold(typed) in each],
    preview=lambda typed, given, club, now: _period(typed, club, now).name,
)


def _part_of(game: str) -> str:
    return PARTY if game == "daily" else game


def _switch_of_the_game(ctx: Context, given: Given) -> Gate:
    return Gate(_part_of(given.get("game", TEA)))


@command(
    "stats",
    _("The leaderboard with a chart, for the channel; or one player's figures, for you."),
    options.person("player", _("Name a player to see only their figures."), required=False),
    _PERIOD,
    options.flag("me", _("Say me for your own.")),
    options.choice("game", _("The game is {games}.", games=one_of(_GAMES)), _GAMES),
    aliases=("leaderboard",),
    instead=lambda ctx, club, typed: views.button(),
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
    private: bool = False,
) -> LongRead:
    player = ctx.user if me else player
    since, until, span = ctx.read(club, lambda typed: _period(typed, club, ctx.now), period)

    today = daily.today(ctx)

    def show_board(ctx: Context, board: views.Board | None) -> Message:
        nothing = views.nothing_to_count(span) if game == TEA else views.no_games(span)
        if private:
            words = board.in_words if board else say(nothing)
            return views.page(words, game, period, can_share=bool(board))
        if board is None:
            raise NothingToDo(nothing)
        if player or ctx.request.cannot_post:
            return board.in_words
        reply = sharing.share(ctx, views.for_all(board, game, period), (game, span, board.gist))
        return views.posted(reply, board, game, period)

    def read(db: Db) -> Callable[[Context], Message]:
        if game == "daily":
            against_par = daily.standings(db, today, since, until)
            played = any(player in (None, each.player) for each in against_par)
            board = views.against_par(against_par, span, player or ctx.user, alone=bool(player))
            return partial(show_board, board=board if played else None)
        if game != "tea":
            ranked = stats.standings(db, club.id, game, since, until)
            played = any(player in (None, each.player) for each in ranked)
            board = views.rivals(ranked, game, span, player or ctx.user, alone=bool(player))
            return partial(show_board, board=board if played else None)
        everyone = [
            each for each in stats.figures(db, club.id, since, until) if is_person(each.player)
        ]
        if player is None:
            board = views.leaderboard(everyone, span, ctx.user)
            return partial(show_board, board=board if everyone else None)
        streaks = stats.streaks(db, club.id, since, player, until)
        figures = next((each for each in everyone if each.player == player), Figures(player))
        return lambda ctx: views.profile(figures, everyone, streaks, span)

    return LongRead(read)


def _switch_of_the_view(ctx: Context, given: Given) -> Gate:
    return Gate(_part_of(given["view"].partition("-")[0]))


@press(STATS)
@heavy
@Gate(None, then=_switch_of_the_view)
def privately(ctx: Context, club: Club, view: str) -> LongRead:
    return show(ctx, club, **_options_in(view), private=True)


@press(SHARE_STATS)
@heavy
@Gate(None, then=_switch_of_the_view)
def share(ctx: Context, club: Club, view: str) -> LongRead:
    ctx.must_be_able_to_post()
    return show(ctx, club, **_options_in(view))


def _options_in(view: str) -> dict[str, Any]:
    game, _gap, period = view.partition("-")
    if game not in _GAMES or period not in views.PERIODS:
        raise unknown_control()
    return {"game": game, "period": period}


@IN_THE_CLUB.listen
def buttons(ctx: Context, club: Club) -> list[Control]:
    on = (each for each in _GAMES if is_on(ctx, _part_of(each)))
    played = [HISTORY.button(_("Past rounds"), club.last_number)] * bool(club.last_number)
    return [*map(views.button, islice(on, 1)), *played]
