"""The commands that open and end table games."""

from collections.abc import Sequence
from typing import Any

from bot.chat.message import Message
from bot.features.rounds.actions import TEA
from bot.features.tables import leaving, lobby
from bot.features.tables.actions import RACE
from bot.features.tables.games import PRESENTERS
from bot.features.tables.views import lobby as views
from bot.features.tables.views.presenter import GamePresenter
from bot.framework import dispatch, guesses, options
from bot.framework.context import Context, Reply
from bot.framework.gate import Gate, part
from bot.framework.registry import COMMANDS, command, press
from bot.language import _
from games.refusal import Ambiguous, BadInput, NothingToDo
from storage import tables
from storage.clubs import Club

_INVITE = options.people("invite", _("People you name are invited, not entered."))


def _declare(game: GamePresenter[Any]) -> None:
    guesses.add_game(game.name, game.title, house=min(2, game.seats[-1] - 1))

    @command(
        game.command,
        game.help,
        *(each.typed for each in game.options),
        _INVITE,
        *(flag for flag, button in game.alone),
        aliases=() if game.has_a_first_word else (game.name,),
    )
    @Gate(part(game.name, game.title))
    def open_table(
        ctx: Context, club: Club, *, house: int = 0, invite: Sequence[str] = (), **given: Any
    ) -> Reply:
        wanted = [button.action for flag, button in game.alone if given.pop(flag.name, False)]
        if not wanted:
            return lobby.open_table(
                ctx, club, game.name, game.defaults | given, house, invite=invite
            )
        if wanted[1:] or house or invite or any(given.values()):
            raise BadInput(views.PLAYED_ALONE)
        return dispatch.pressing(wanted[0])(ctx)


for _game in PRESENTERS.values():
    _declare(_game)


@press(RACE)
@COMMANDS["race"].gate
def open_race(ctx: Context, club: Club) -> Reply:
    return COMMANDS["race"].run(ctx, club)


@command("time", _("Tea time: choose between a round of tea and the card race."))
@Gate(TEA)
def tea_time(ctx: Context) -> Message:
    return views.tea_time()


@command(
    "club end",
    _("End a table game here, if its players agree or you are an admin."),
    aliases=("end",),
)
@Gate(None)
def end(ctx: Context) -> Message:
    here = [each for each in tables.unfinished(ctx.db) if each.channel == ctx.place.channel]
    if not here:
        raise NothingToDo(views.NONE_HERE)
    playing = tables.played_by(ctx.db, ctx.user)
    if len(here := [e for e in here if e.host == ctx.user or e in playing] or here) > 1:
        raise Ambiguous(views.SEVERAL_HERE)
    return leaving.end_game(ctx, here[0].id)
