"""A table's lobby, whatever its game, and why a press at a table is refused."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, Any
from zlib import crc32

from msgspec.structs import replace

from bot.chat.message import Button, Menu, Message, Text, When, say
from bot.features.rounds.actions import DRAW
from bot.features.tables.actions import (
    ADD_HOUSE,
    DROP_HOUSE,
    END,
    GAMES_PAGE,
    HOW,
    MOVE,
    OPTION,
    RACE,
    REMOVE,
    SIT,
    STAND,
    START,
    START_WITH_HOUSE,
    TABLE,
    UNSIT,
)
from bot.features.tables.games import game_of
from bot.features.tables.views.presenter import CARDS, GamePresenter, Seating, more_button
from bot.framework import retyping
from bot.framework.pages import way_back
from bot.framework.signals import Signal
from bot.language import _
from bot.language.wording import is_person, names, who

if TYPE_CHECKING:
    from storage.tables import Options, Seat, Table

# The features above add their buttons under the rules of the game that is named.
RULES_BUTTONS = Signal[[str], Button]()

JOIN = "🍵"
NONE_HERE = _("No table game is running in this channel.")
SEVERAL_HERE = _(
    "Several games are running here. On the one you mean, press More, then “End game”."
)
SEATED_ALREADY = _("You have a seat already.")
SEATED = _("You have a seat.")
SEATED_FOR_A_THREAD = _("You have a seat. The game will be in the lobby's thread.")
FULL = _("The table is full.")
NO_SUCH_OPTION = _("That isn't an option at this table.")
TAKES_TWO = _("It takes two. Wait for a colleague, or press “Add house player”.")
OPENED = _("Your table is open in the channel. Start it when everyone is seated.")
NOT_PLAYING = _("You aren't playing at this table.")
ONLY_THE_HOST_SEATS = _(
    "Only the host can add house players, or anyone seated once the lobby is 3 minutes old."
)
ONLY_THE_HOST_SETS = _(
    "Only the host can change the options, or anyone seated once the lobby is 3 minutes old."
)
ONLY_THE_HOST_STARTS = _(
    "Only the host can start the game, or anyone seated once the lobby is 3 minutes old."
)
DAILY_WAITS = _("A daily party can't be left. It waits until you finish it.")
NOT_OVER = _("That game isn't over yet.")
NO_SUCH_TABLE = _("I can't find that table.")
PLAYED_ALONE = _("That one is played alone, as it comes. Leave out the other options.")
NOT_STARTED = _("That game hasn't started yet.")
WELCOME_BACK = _("Welcome back: the seat is yours again.")
TOO_NEW = _(
    "That game was saved by a newer teabot, so I'm leaving it as it is. "
    "My host can upgrade me, or you can end it."
)


def tea_time() -> Message:
    return say(
        _("Time for a round of tea, or for IT'S TEA TIME, the card race?"),
        rows=[[DRAW.button(_("A round of tea"), primary=True), RACE.button(_("The race"))]],
    )


def how_to_play(game: GamePresenter[Any], options: Options) -> Message:
    lesson = [replace(game.lesson, primary=True)] if game.lesson else []
    return replace(game.how_to_play(options), rows=((*lesson, *RULES_BUTTONS.send(game.name)),))


def too_many_tables(most: int) -> str:
    return _("{n} tables are open here, which is the limit. Join one!", n=most)


def too_many_of_theirs(most: int) -> str:
    return _("You are the host of {n} tables. Finish or end one first.", n=most)


def may_not_end(table: Table) -> str:
    if table.status == "waiting":
        return _("Only the host or a server admin can close the lobby.")
    return _("Only its players together, or a server admin, can end a game that is under way.")


def full(table: Table) -> Message:
    return say(FULL, rows=[[another(table.game)]])


def started(table: Table, *, seated: bool) -> Message:
    onward = MOVE.button(_("My cards"), table.id, str(CARDS)) if seated else another(table.game)
    return say(_("That game has started."), rows=[[onward]])


def no_seat(table: Table) -> Message:
    return say(_("You have no seat at this table."), rows=[[another(table.game)]])


def another(command: str, *, primary: bool = False) -> Button | None:
    return retyping.button(_("Open a table"), command, primary=primary)


def dealt(table: Table, *, threaded: bool) -> Message:
    return say(
        _("Dealt. Open the lobby's thread to play.") if threaded else _("Dealt."),
        rows=[[MOVE.button(_("My cards"), table.id, str(CARDS))]],
        panel=lobby_panel(table),
    )


def games(on: Sequence[GamePresenter[Any]]) -> Message:
    rows = [
        [retyping.button(game.title, game.command), *(button for flag, button in game.alone)]
        for game in on
    ]
    about = (game.help for game in on)
    return say(_("*Games*"), *about, rows=[*rows, [way_back()]], page=GAMES_PAGE())


def waiting(table: Table, seats: Sequence[Seat], expires_at: float) -> Message:
    id, game = table.id, game_of(table)
    has_room, closes = _has_room(game, seats), When(expires_at, "soon")
    return say(
        _("🫖 *{title}*: {pitch}", title=game.title, pitch=game.pitch),
        _seated(game, seats),
        game.describe(table.options),
        _("{host} presses Start. The lobby closes {when}.", host=who(table.host), when=closes)
        if len(seats) >= game.seats[0]
        else _("The lobby closes {when}.", when=closes),
        rows=[
            [
                SIT.button(_("Join"), id, primary=True) if has_room else None,
                _start(table, seats, primary=not has_room),
                more_button(id),
            ]
        ],
        reactions={JOIN: (SIT(id), UNSIT(id))},
        title=game.title,
    )


def in_the_lobby(
    table: Table,
    seats: Sequence[Seat],
    notes: Sequence[Text],
    me: str,
    *,
    may_run: bool,
    may_end: bool,
    has_invited: bool = False,
) -> Message:
    """One person's own panel."""
    id, game, seated = table.id, game_of(table), any(seat.player == me for seat in seats)
    may_add = may_run and len(seats) < game.seats[-1]
    choices = _options(table, seats) if may_run else ()
    return say(
        *notes,
        _seated(game, seats),
        _("Nobody else yet? The bot's house players will play at once.")
        if may_run and len(seats) == 1 and not has_invited
        else None,
        game.describe(table.options),
        rows=[
            [
                SIT.button(_("Join"), id) if not seated and _has_room(game, seats) else None,
                _start(table, seats, primary=not has_invited) if may_run else None,
                ADD_HOUSE.button(_("Add house player"), id) if may_add else None,
                Menu(_("Options"), OPTION.begun(id), choices) if choices else None,
            ],
            [game.lesson, *about_the_table(id, may_leave=seated, may_end=may_end)],
        ],
        panel=lobby_panel(table),
    )


def lobby_panel(table: Table) -> str:
    return TABLE(table.id, "lobby")


def _options(table: Table, seats: Sequence[Seat]) -> tuple[tuple[str, str], ...]:
    game = game_of(table)
    choices = [
        (label, f"{name}={value}")
        for label, name, value in game.option_choices
        if (game.defaults | table.options)[name] != value
    ]
    if not all(is_person(seat.player) for seat in seats):
        choices.append((_("One house player fewer"), DROP_HOUSE))
    seating = Seating(table.id, seats, inf)
    choices += [
        (_("Remove {name}", name=seating.name(seat.number)), removal(seat))
        for seat in seats
        if is_person(seat.player) and seat.player != table.host
    ]
    return tuple(choices)


def _has_room(game: GamePresenter[Any], seats: Sequence[Seat]) -> bool:
    return sum(is_person(seat.player) for seat in seats) < game.seats[-1]


def _seated(game: GamePresenter[Any], seats: Sequence[Seat]) -> Text:
    most = game.seats[-1]
    return _("Seated ({n} of {most}): {names}", n=len(seats), most=most, names=players(seats))


def _start(table: Table, seats: Sequence[Seat], *, primary: bool) -> Button:
    if len(seats) < game_of(table).seats[0]:
        return START_WITH_HOUSE.button(_("Play with house players"), table.id, primary=primary)
    return START.button(_("Start"), table.id, primary=primary)


def removal(seat: Seat) -> str:
    return f"{REMOVE}{crc32(seat.player.encode())}"


def removed(table: Table, by: str) -> Message:
    game = game_of(table)
    return say(
        _("{name} has taken you out of the lobby for {title}.", name=who(by), title=game.title),
        rows=[[another(table.game)]],
        panel=lobby_panel(table),
    )


def invitation(table: Table, invited: Sequence[str], *, ping: bool) -> Message:
    return say(
        _(
            "🫖 {names}: {host} invites you to {title}.",
            names=names(invited, ping=ping),
            host=who(table.host),
            title=game_of(table).title,
        ),
        rows=[[SIT.button(_("Join"), table.id, primary=True)]],
    )


def players(seats: Sequence[Seat]) -> Text:
    return names(seat.player for seat in seats)


def about_the_table(table: int, *, may_leave: bool, may_end: bool) -> list[Button | None]:
    return [
        HOW.button(_("How to play"), table),
        STAND.button(_("Leave"), table) if may_leave else None,
        END.button(_("End game"), table) if may_end else None,
    ]
