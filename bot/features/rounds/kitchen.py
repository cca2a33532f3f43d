"""Standing orders, and the kitchen board that shows them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.message import Message, say
from bot.features.rounds.actions import (
    BOARD_PAGE,
    ENTER_DEALERS,
    ENTER_ORDERS,
    LONGEST_DRINK,
    SET_USUAL,
    TEA,
)
from bot.features.rounds.open_round import refresh_open_round
from bot.features.rounds.views import kitchen as views
from bot.framework import fields, forms, options, roll_call
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, form, page_of
from bot.language import _
from bot.reading.words import free_text, is_no
from games.refusal import BadInput, NotAllowed, NothingToDo
from storage import exemptions, people
from storage.clubs import Club
from storage.people import Person


def _read_order(text: str) -> str:
    if text.lstrip().startswith("<@"):
        raise BadInput(views.NOT_YOUR_ORDER)
    return free_text(text, _("The order"), LONGEST_DRINK)


@command(
    "drink",
    _("Keep a standing order on the kitchen board."),
    options.Option(
        "order",
        _("The order is like: tea, milk, no sugar. Say none to clear it."),
        _read_order,
        takes="rest",
    ),
    replace(
        options.person(
            "player", _("An admin can name someone, to set their order."), required=False
        ),
        claims=lambda text: " " not in re.sub("<[^<>]*>", "", text) and text.startswith("<@"),
    ),
)
@Gate(TEA)
def drink(
    ctx: Context, club: Club, *, order: str | None = None, player: str | None = None
) -> Message:
    if player not in (None, ctx.user):
        return _about_another(ctx, club, player or "", order)
    if order is None:
        return views.usual(ctx.get_person(ctx.user).drink)
    return set_usual(ctx, club, drink=order)


def _about_another(ctx: Context, club: Club, player: str, order: str | None) -> Message:
    if order is None:
        return say(views.on_the_board(ctx.get_person(player)))
    if not ctx.is_admin:
        raise NotAllowed(views.NOT_YOUR_ORDER)
    return enter_orders(ctx, club, players=[player], drink=order)


def _orders(ctx: Context, club: Club) -> list[Field]:
    hint, example = _("Pick everyone who has the same."), _("Like: tea, milk, no sugar")
    return [
        fields.people("players", _("Whose order?"), (), hint=hint, optional=False),
        fields.text("drink", _("What do they have?"), hint=example, most=LONGEST_DRINK),
    ]


@form(ENTER_ORDERS, _orders)
@Gate(TEA, Role.ADMIN)
def enter_orders(ctx: Context, club: Club, *, players: Sequence[str], drink: str) -> Message:
    if not is_no(drink):
        roll_call.must_be_here(ctx, "players", players)
    said = []
    for person in map(ctx.get_person, players):
        was = person.drink
        keep_usual(ctx, club, person, None if is_no(drink) else drink)
        said.append(views.entered(person, was))
    return say(*said, small=[views.THEIRS_TO_CHANGE])


def _dealers(ctx: Context, club: Club) -> list[Field]:
    board, hint = exemptions.whiteboard(ctx.db, club, None), _("They are safe in their next round.")
    label = _("Who deals, by your own whiteboard?")
    return [fields.people("players", label, board.copied_in(), hint=hint)]


@form(ENTER_DEALERS, _dealers)
@Gate(TEA, Role.ADMIN)
def enter_dealers(ctx: Context, club: Club, *, players: Sequence[str] = ()) -> Message:
    board = exemptions.whiteboard(ctx.db, club, None)
    if {*players} == {*(were := board.copied_in())}:
        raise NothingToDo("Nothing has changed.")
    roll_call.must_be_here(ctx, "players", {*players} - {*were})
    with forms.about("players"):
        if earned := ({*players} & board.exemptions.keys()) - {*were}:
            raise BadInput(views.deals_already(min(earned)))
    board.copy_in(players, ctx.now)
    exemptions.save_whiteboard(ctx.db, club.id, board)
    refresh_open_round(ctx, club)
    ctx.announce(news := views.dealers_entered(ctx.user, players, were))
    return news


def drink_field(name: str, value: str = "", *, optional: bool = False) -> Field:
    label, hint = _("What will you have?"), _("Like: tea, milk, no sugar")
    return fields.text(name, label, value, hint=hint, most=LONGEST_DRINK, optional=optional)


def _usual(ctx: Context, club: Club) -> list[Field]:
    return [drink_field("drink", ctx.get_person(ctx.user).drink or "", optional=True)]


@form(SET_USUAL, _usual)
@Gate(TEA)
def set_usual(ctx: Context, club: Club, *, drink: str = "none") -> Message:
    keep_usual(ctx, club, person := ctx.get_person(ctx.user), None if is_no(drink) else drink)
    return views.usual_changed(person.drink)


def keep_usual(ctx: Context, club: Club, person: Person, drink: str | None) -> None:
    """Also makes them known to the club, whose board shows only those that it knows."""
    person.drink = drink
    people.PEOPLE.save(ctx.db, person)
    people.PLAYERS.save(ctx.db, people.player(ctx.db, club.id, person.id), club.id)


@command("board", _("The kitchen board: everyone's standing order."), aliases=("kitchen",))
@page_of(BOARD_PAGE)
@Gate(TEA)
def board(ctx: Context, club: Club, page: int = 1) -> Message:
    known = people.persons(ctx.db, [each.id for each in people.everyone_in(ctx.db, club.id)])
    return views.board((each for each in known.values() if not each.departed), page)
