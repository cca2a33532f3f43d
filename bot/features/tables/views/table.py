"""A table's messages once its game has begun, whatever the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Button, Message, Text, When, say
from bot.features.tables.actions import (
    AGAIN,
    END,
    HOW,
    MOVE,
    SIT,
    TABLE,
)
from bot.features.tables.games import game_of
from bot.features.tables.views.lobby import about_the_table, lobby_panel, players
from bot.features.tables.views.presenter import CARDS, Panel, Seating, more_button
from bot.language import _, ngettext
from bot.language.formats import all_of, listed
from bot.language.wording import explain, joined, who
from games.refusal import Refusal, TooLate

if TYPE_CHECKING:
    from storage.tables import Seat, Table

_MOST_BUTTONS = 3
_NOBODYS_FAULT = ("restored", "unposted")
_WHY_ABANDONED = {
    "expired": _("Nobody started it."),
    "deserted": _("Nobody was left playing."),
    "ended": _("It was ended early."),
    "restored": _("I was restored from a backup, and its cards have been seen."),
    "unposted": _("I couldn't post in its channel or thread."),
}


def playing(table: Table, seats: Sequence[Seat], *, threaded: bool) -> Message:
    game = game_of(table)
    return say(
        _("🫖 *{title}* is being played in this message's thread.", title=game.title)
        if threaded
        else _("🫖 *{title}* is being played here.", title=game.title),
        players(seats),
        rows=[[HOW.button(_("How to play"), table.id), more_button(table.id)]],
        title=game.title,
    )


def ended(table: Table, seats: Sequence[Seat]) -> Message:
    game, lines = game_of(table), [_is_off(table)]
    if table.status == "finished":
        lines = [
            _("🫖 *{title}*: {winners}", title=game.title, winners=winners(seats)),
            scores(seats),
        ]
    return say(*lines, *_absentees(table, seats), rows=[[_again(table)]], title=game.title)


def _is_off(table: Table) -> Text:
    if table.status != "abandoned":
        return None
    why = _WHY_ABANDONED[table.ended_by or "ended"]
    return _("🫖 *{title}* is off. {why}", title=game_of(table).title, why=why)


def _absentees(table: Table, seats: Sequence[Seat]) -> Iterator[Text]:
    left = [seat for seat in seats if seat.away and not seat.silent]
    if left and table.ended_by not in _NOBODYS_FAULT:
        yield _("Walked out, which counts as a loss: {names}.", names=players(left))
    no_shows = [seat for seat in seats if seat.never_came]
    if no_shows and table.status == "finished":
        yield _("Never came to the table, so could not win: {names}.", names=players(no_shows))


def board(panel: Panel, seating: Seating) -> Message:
    """The game's own buttons come before More, which the lobby has too."""
    own = [each for row in panel.rows for each in row if each]
    leads = any(getattr(each, "primary", False) for each in own)
    buttons = [*own, seating.my_cards()] if leads else [seating.my_cards(primary=True), *own]
    return say(*panel.lines, rows=[[*buttons, more_button(seating.table)][:_MOST_BUTTONS]])


def final(table: Table, view: object, seating: Seating) -> Message:
    picture = game_of(table).picture(view, seating)
    return say(
        None if picture else scores(seating.seats),
        *_absentees(table, seating.seats),
        headline=("🏁 ", winners(seating.seats, ping=True)),
        picture=picture,
        rows=[[_again(table), more_button(table.id)]],
    )


def game_over(table: Table, seats: Sequence[Seat], story: Sequence[Text]) -> Message:
    """Takes the place of a player's cards. `story` tells how each score was reached."""
    ending = _is_off(table) or _("*Game over.* {winners}", winners=winners(seats))
    return say(
        ending, *story, *_absentees(table, seats), rows=[[_again(table)]], panel=TABLE(table.id)
    )


def refused(refusal: Refusal, seating: Seating, seat: int) -> Text:
    first = refusal.beaten_by if isinstance(refusal, TooLate) else None
    sentences = [
        None
        if first is None or first == seat
        else _("{name} got there first.", name=seating.who(first)),
        explain(refusal),
        _("A house player has your seat until you make a move.")
        if seating.seats[seat].away
        else None,
    ]
    return "⚠️ ", joined(filter(None, sentences), " ")


def winners(seats: Sequence[Seat], *, ping: bool = False) -> Text:
    if not (won := [who(seat.player, ping=ping) for seat in seats if seat.won]):
        return _("Nobody scored, so nobody wins.")
    best = ngettext("{n} point", "{n} points", max(seat.score or 0 for seat in seats if seat.won))
    return ngettext(
        "{names} wins, with {points}.",
        "{names} share the win, with {points}.",
        len(won),
        names=all_of(won),
        points=best,
    )


def scores(seats: Sequence[Seat]) -> Text:
    ranked = sorted(seats, key=lambda seat: -(seat.score or 0))
    return joined(((who(seat.player), f" {seat.score}") for seat in ranked), " · ")


def at_the_table(
    table: Table, details: Sequence[Text], seating: Seating, me: Seat | None, *, is_admin: bool
) -> Message:
    """What is under More, while a game is being played."""
    may_leave = bool(me and not me.away and not table.daily)
    about = about_the_table(
        table.id, may_leave=may_leave, may_end=may_leave or (is_admin and not table.daily)
    )
    return say(
        *details or [players(seating.seats)],
        small=[_("Leaving counts as a loss, as does ending the game by yourself.")] * may_leave,
        rows=[[seating.my_cards(primary=True) if me else None, *about]],
        panel=TABLE(table.id),
    )


def stepped_away(seating: Seating, stayer: int) -> Message:
    return say(
        _(
            "The game is waiting for {name}, who has stepped away. You can come back once they "
            "play again.",
            name=seating.who(stayer),
        ),
        rows=[[seating.my_cards()]],
        panel=TABLE(seating.table),
    )


def asked_to_end(seating: Seating) -> Message:
    return say(
        _("I've asked the others. Keep playing until they all agree."),
        rows=[[seating.my_cards(primary=True)]],
        panel=TABLE(seating.table),
    )


def wish_to_end(seating: Seating, agreed: Sequence[int], until: float) -> Message:
    others = [n for n in range(len(seating.seats)) if seating.is_person(n) and n not in agreed]
    return say(
        _(
            "🏳️ For ending the game, with no winner: {names}.",
            names=listed(map(seating.who, agreed)),
        ),
        _(
            "{names}: press if you agree. The question lapses {when}.",
            names=listed(seating.who(seat, ping=True) for seat in others),
            when=When(until, "soon"),
        ),
        rows=[[END.button(_("End game"), seating.table)]],
    )


def stood_up(table: Table) -> Message:
    if table.status != "playing":
        return say(
            _("You've left the table."),
            rows=[[SIT.button(_("Join"), table.id)]],
            panel=lobby_panel(table),
            quiet=True,
        )
    return say(
        _("A house player has your seat. That counts as a loss, unless “My cards” takes it back."),
        rows=[[MOVE.button(_("My cards"), table.id, str(CARDS))]],
        panel=TABLE(table.id),
    )


def _again(table: Table) -> Button:
    return AGAIN.button(_("Play again"), table.id, primary=True)
