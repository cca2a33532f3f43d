"""Standing orders, and the kitchen board that shows them."""

import re
from dataclasses import replace

from bot.chat.message import Message, say
from bot.features.rounds.actions import BOARD_PAGE, LONGEST_DRINK, SET_USUAL, TEA
from bot.features.rounds.views import kitchen as views
from bot.framework import fields, options
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate
from bot.framework.registry import command, form, press
from bot.language import _
from bot.reading.words import free_text, is_no
from games.refusal import BadInput, NotAllowed
from storage import people
from storage.clubs import Club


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
            "player", _("An admin can name someone, to clear their order."), required=False
        ),
        claims=lambda text: " " not in re.sub("<[^<>]*>", "", text) and text.startswith("<@"),
    ),
)
@Gate(TEA)
def drink(
    ctx: Context, club: Club, *, order: str | None = None, player: str | None = None
) -> Message:
    if player not in (None, ctx.user):
        return _about_another(ctx, player or "", order)
    if order is None:
        return views.usual(ctx.get_person(ctx.user).drink)
    return set_usual(ctx, club, drink=order)


def _about_another(ctx: Context, player: str, order: str | None) -> Message:
    person = ctx.get_person(player)
    if order is not None:
        if not (is_no(order) and ctx.is_admin):
            raise NotAllowed(views.NOT_YOUR_ORDER)
        person.drink = None
        people.PEOPLE.save(ctx.db, person)
    return say(views.on_the_board(person))


def drink_field(name: str, value: str = "", *, optional: bool = False) -> Field:
    label, hint = _("What will you have?"), _("Like: tea, milk, no sugar")
    return fields.text(name, label, value, hint=hint, most=LONGEST_DRINK, optional=optional)


def _usual(ctx: Context, club: Club) -> list[Field]:
    return [drink_field("drink", ctx.get_person(ctx.user).drink or "", optional=True)]


@form(SET_USUAL, _usual)
@Gate(TEA)
def set_usual(ctx: Context, club: Club, *, drink: str = "none") -> Message:
    person = ctx.get_person(ctx.user)
    person.drink = None if is_no(drink) else drink
    people.PEOPLE.save(ctx.db, person)
    put_on_board(ctx, club)
    return views.usual_changed(person.drink)


def put_on_board(ctx: Context, club: Club) -> None:
    """Makes the asker known to the club, whose board shows only those that it knows."""
    people.PLAYERS.save(ctx.db, people.player(ctx.db, club.id, ctx.user), club.id)


@command("board", _("The kitchen board: everyone's standing order."), aliases=("kitchen",))
@press(BOARD_PAGE)
@Gate(TEA)
def board(ctx: Context, club: Club, page: int = 1) -> Message:
    known = people.persons(ctx.db, [each.id for each in people.everyone_in(ctx.db, club.id)])
    return views.board(known.values(), page)
