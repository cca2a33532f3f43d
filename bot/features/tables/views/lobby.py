"""A table's messages, whatever its game: the lobby, then a signpost, then the final score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from zlib import crc32

from msgspec.structs import replace

from bot.chat.message import Button, Menu, Message, Text, When, say
from bot.features.rounds.actions import DRAW
from bot.features.tables.actions import (
    ADD_HOUSE,
    AGAIN,
    DROP_HOUSE,
    END,
    GAMES_PAGE,
    HOW,
    OPTION,
    RACE,
    REMOVE,
    SIT,
    STAND,
    START,
    TABLE,
    UNSIT,
)
from bot.features.tables.views.presenter import CARDS, GamePresenter, Panel, Seating
from bot.framework import retyping
from bot.framework.pages import way_back
from bot.framework.signals import Signal
from bot.language import _, ngettext
from bot.language.formats import all_of
from bot.language.wording import explain, is_person, joined, names, who
from games.refusal import Refusal, TooLate

if TYPE_CHECKING:
    from storage.tables import Options, Seat, Table

# The features above add their buttons under the rules of the game that is named.
RULES_BUTTONS = Signal[[str], Button]()

JOIN = "🍵"
NONE_HERE = _("No table game is running in this channel.")
SEVERAL_HERE = _("Several games are running here. Press “End game” on the one you mean.")
SEATED_ALREADY = _("You have a seat already.")
SEATED = _("You have a seat.")
SEATED_FOR_A_THREAD = _("You have a seat. The game will be in the lobby's thread.")
FULL = _("The table is full.")
NO_SUCH_OPTION = _("That isn't an option at this table.")
TAKES_TWO = _("It takes two. Wait for a colleague, or press “Add house player”.")
DEALT = _("Dealt.")
DEALT_IN_A_THREAD = _("Dealt. Open the lobby's thread to play.")
NOT_PLAYING = _("You aren't playing at this table.")
HOUSE_HAS_YOUR_SEAT = _("A house player has your seat. “My cards” takes it back.")
LEFT = _("You've left the table.")
ONLY_THE_HOST_ENDS = _("Only the host or a server admin can end the game. You can Leave it.")
ONLY_THE_HOST_SEATS = _(
    "Only the host can add house players, or anyone seated once the lobby is 3 minutes old."
)
ONLY_THE_HOST_SETS = _(
    "Only the host can change the options, or anyone seated once the lobby is 3 minutes old."
)
ONLY_THE_HOST_STARTS = _(
    "Only the host can start the game, or anyone seated once the lobby is 3 minutes old."
)
ENDED = _("Ended.")
NOT_OVER = _("That game isn't over yet.")
NO_SUCH_TABLE = _("I can't find that table.")
OVER = _("That game is over. “Play again” starts another.")
PLAYED_ALONE = _("That one is played alone, as it comes. Leave out the other options.")
NOT_STARTED = _("That game hasn't started yet.")
WELCOME_BACK = _("Welcome back: the seat is yours again.")
TOO_NEW = _(
    "That game was saved by a newer teabot, so I'm leaving it as it is. "
    "My host can upgrade me, or you can end it."
)
_WHY_ABANDONED = {
    "expired": _("Nobody started it."),
    "deserted": _("Nobody was left playing."),
    "ended": _("It was ended early."),
    "restored": _("I was restored from a backup, and its cards have been seen."),
    "unposted": _("I couldn't post in its channel or thread."),
}


def tea_time() -> Message:
    return say(
        _("Time for a round of tea, or for IT'S TEA TIME, the card race?"),
        rows=[[DRAW.button(_("A round of tea"), primary=True), RACE.button(_("The race"))]],
    )


def how_to_play(game: GamePresenter[Any], options: Options) -> Message:
    rules = game.how_to_play(options)
    return replace(rules, rows=(*rules.rows, tuple(RULES_BUTTONS.send(game.name))))


def too_many_tables(most: int) -> str:
    return _("{n} tables are open here, which is the limit. Join one!", n=most)


def too_many_lobbies(most: int) -> str:
    return _("You have {n} lobbies open. Start or end one first.", n=most)


def full(table: Table) -> str:
    return _("The table is full. `/tea {game}` opens another.", game=table.game)


def started(table: Table) -> str:
    return _("That game has started. `/tea {game}` opens another table.", game=table.game)


def no_seat(table: Table) -> str:
    return _("You have no seat at this table. `/tea {game}` opens another.", game=table.game)


def games(on: Sequence[GamePresenter[Any]]) -> Message:
    rows = [
        [retyping.button(game.title, game.command), *(button for flag, button in game.alone)]
        for game in on
    ]
    about = (game.help for game in on)
    return say(_("*Games*"), *about, rows=[*rows, [way_back()]], page=GAMES_PAGE())


def opened(table: Table, *notes: Text, can_start: bool) -> Message:
    return say(
        *notes,
        _("Your table is open in the channel. Start it when everyone is seated."),
        rows=[[START.button(_("Start"), table.id, primary=True) if can_start else None]],
    )


def waiting(
    game: GamePresenter[Any], table: Table, seats: Sequence[Seat], expires_at: float
) -> Message:
    id, most = table.id, game.seats[-1]
    choices = [
        (label, f"{name}={value}")
        for label, name, value in game.option_choices
        if (game.defaults | table.options)[name] != value
    ]
    if not all(is_person(seat.player) for seat in seats):
        choices.append((_("One house player fewer"), DROP_HOUSE))
    seating = Seating(id, seats, expires_at)
    choices += [
        (_("Remove {name}", name=seating.name(seat.number)), removal(seat))
        for seat in seats
        if is_person(seat.player) and seat.player != table.host
    ]
    return say(
        _("🫖 *{title}*: {pitch}", title=game.title, pitch=game.pitch),
        _("Seated ({n} of {most}): {names}", n=len(seats), most=most, names=_players(seats)),
        game.describe(table.options),
        _(
            "{host} starts it. The lobby closes {when}.",
            host=who(table.host),
            when=When(expires_at, "soon"),
        ),
        rows=[
            [
                SIT.button(_("Join"), id, primary=True),
                START.button(_("Start"), id),
                ADD_HOUSE.button(_("Add house player"), id) if len(seats) < most else None,
            ],
            [game.for_newcomers(), *_about(id)],
            [Menu(_("Options"), OPTION.begun(id), tuple(choices)) if choices else None],
        ],
        reactions={JOIN: (SIT(id), UNSIT(id))},
        title=game.title,
    )


def removal(seat: Seat) -> str:
    return f"{REMOVE}{crc32(seat.player.encode())}"


def removed(game: GamePresenter[Any], by: str) -> Message:
    return say(
        _("{name} has taken you out of the lobby for {title}.", name=who(by), title=game.title)
    )


def invitation(game: GamePresenter[Any], table: Table, invited: Sequence[str]) -> Message:
    return say(
        _(
            "🫖 {names}: {host} invites you to {title}.",
            names=names(invited, ping=True),
            host=who(table.host),
            title=game.title,
        ),
        rows=[[SIT.button(_("Join"), table.id, primary=True)]],
    )


def playing(
    game: GamePresenter[Any], table: Table, seats: Sequence[Seat], *, threaded: bool
) -> Message:
    return say(
        _("🫖 *{title}* is being played in this message's thread.", title=game.title)
        if threaded
        else _("🫖 *{title}* is being played here.", title=game.title),
        _players(seats),
        rows=[[HOW.button(_("How to play"), table.id), END.button(_("End game"), table.id)]],
        title=game.title,
    )


def ended(game: GamePresenter[Any], table: Table, seats: Sequence[Seat]) -> Message:
    if table.status == "abandoned":
        why = _WHY_ABANDONED[table.ended_by or "ended"]
        lines: list[Text] = [_("🫖 *{title}* is off. {why}", title=game.title, why=why)]
    else:
        lines = [
            _("🫖 *{title}*: {winners}", title=game.title, winners=winners(seats, game=game)),
            scores(seats),
        ]
    return say(*lines, rows=[[_again(table)]], title=game.title)


def board(panel: Panel, seating: Seating) -> Message:
    my_cards = seating.button(_("My cards"), CARDS, primary=not panel.rows)
    return say(*panel.lines, rows=[*panel.rows, [my_cards, *_about(seating.table)]])


def final(game: GamePresenter[Any], table: Table, view: object, seating: Seating) -> Message:
    return say(
        *game.reveal(view, seating),
        headline=("🏁 ", winners(seating.seats, ping=True, game=game)),
        picture=game.picture(view, seating),
        rows=[[_again(table)]],
    )


def game_over(game: GamePresenter[Any], table: Table, seats: Sequence[Seat]) -> Message:
    return say(
        _("*Game over.* {winners}", winners=winners(seats, game=game)),
        scores(seats),
        panel=TABLE(table.id),
    )


def refused(refusal: Refusal, seating: Seating, seat: int) -> Text:
    first = refusal.beaten_by if isinstance(refusal, TooLate) else None
    sentences = [
        None
        if first is None or first == seat
        else _("{name} got there first.", name=seating.who(first)),
        explain(refusal),
        _("A house player has your seat: Refresh takes it back.")
        if seating.seats[seat].away
        else None,
    ]
    return "⚠️ ", joined(filter(None, sentences), " ")


def winners(
    seats: Sequence[Seat], *, ping: bool = False, game: GamePresenter[Any] | None = None
) -> Text:
    won = [who(seat.player, ping=ping) for seat in seats if seat.won]
    if game and (verdict := game.verdict(all_of(won))):
        return verdict
    return ngettext("{names} wins.", "{names} share the win.", len(won), names=all_of(won))


def scores(seats: Sequence[Seat]) -> Text:
    ranked = sorted(seats, key=lambda seat: -(seat.score or 0))
    return joined(((who(seat.player), f" {seat.score}") for seat in ranked), " · ")


def _players(seats: Sequence[Seat]) -> Text:
    return names(seat.player for seat in seats)


def _about(table: int) -> list[Button]:
    return [
        HOW.button(_("How to play"), table),
        STAND.button(_("Leave"), table),
        END.button(_("End game"), table),
    ]


def _again(table: Table) -> Button:
    return AGAIN.button(_("Play again"), table.id, primary=True)
