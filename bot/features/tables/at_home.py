"""What the table games add to the home: their page, and a turn that is waiting."""

from collections.abc import Iterator
from contextlib import suppress

from bot.chat.message import Control, Message
from bot.features.tables.actions import GAMES_PAGE
from bot.features.tables.games import PRESENTERS
from bot.features.tables.running_game import RunningGame, TooNew
from bot.features.tables.views import lobby as views
from bot.framework.context import Context
from bot.framework.events import DOORS, WAITING_FOR_YOU, Waiting
from bot.framework.gate import Gate, is_on
from bot.framework.registry import page_of
from bot.language import _
from storage import tables
from storage.clubs import Club


@DOORS.listen
def door(ctx: Context, club: Club) -> list[Control]:
    return [GAMES_PAGE.button(_("Games"))] if any(is_on(ctx, each) for each in PRESENTERS) else []


@page_of(GAMES_PAGE)
@Gate(None)
def games(ctx: Context) -> Message:
    return views.games([game for name, game in PRESENTERS.items() if is_on(ctx, name)])


@WAITING_FOR_YOU.listen
def your_turn(ctx: Context, club: Club) -> Iterator[Waiting]:
    """Gives only the first, as its button could not say which table it is for."""
    for table in tables.played_by(ctx.db, ctx.user):
        with suppress(TooNew):
            running = RunningGame.resume(ctx, table)
            (seat,) = (each.number for each in running.seats if each.player == ctx.user)
            if seat in running.game.wait().seats or not running.presenter.takes_turns:
                words = _("🎴 It's your move in {game}.", game=running.presenter.title)
                yield Waiting(words, [running.seating.my_cards()])
                return
