"""Standing orders, and the kitchen board that shows them."""

from bot.chat.message import Message
from bot.features.people import views
from bot.features.people.actions import BOARD_PAGE, LONGEST_DRINK, SET_USUAL
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command, press
from bot.language import _
from bot.reading.words import is_no
from storage import people
from storage.clubs import Club


@command(
    "drink",
    _("Keep a standing order on the kitchen board."),
    options.words(
        "order", _("The order is like: tea, milk, no sugar. Say none to clear it."), LONGEST_DRINK
    ),
)
def drink(ctx: Context, club: Club, *, order: str | None = None) -> Message:
    person = people.person(ctx.db, ctx.user)
    if order is None:
        return views.usual(person.drink)
    person.drink = None if is_no(order) else order
    people.PEOPLE.save(ctx.db, person)
    put_on_board(ctx, club)
    return views.usual_changed(person.drink)


@press(SET_USUAL)
def set_usual(ctx: Context, club: Club, order: str) -> Message:
    return drink(ctx, club, order=order)


def put_on_board(ctx: Context, club: Club) -> None:
    """A board shows the people whom its club knows."""
    people.PLAYERS.save(ctx.db, people.player(ctx.db, club.id, ctx.user), club.id)


@command("board", _("The kitchen board: everyone's standing order."), aliases=("kitchen",))
@press(BOARD_PAGE)
def board(ctx: Context, club: Club, page: int = 1) -> Message:
    known = people.persons(ctx.db, [each.id for each in people.everyone_in(ctx.db, club.id)])
    return views.board(known.values(), page)
