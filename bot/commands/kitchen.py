"""Standing orders, and the kitchen board that shows them."""

from bot.chat.message import Bold, Message, Text, say
from bot.chat.wording import cmd, paged, who
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command, press
from bot.reading.words import is_no
from storage import people

LONGEST_DRINK = 200


@command(
    "drink",
    "Keep a standing order on the kitchen board.",
    options.words(
        "order", "The order is like: tea, milk, no sugar. Say none to clear it.", LONGEST_DRINK
    ),
)
def drink(ctx: Context, *, order: str | None = None) -> Message:
    person = people.person(ctx.db, ctx.user)
    if order is None:
        usual = f"Your usual is: {person.drink}" if person.drink else "You have no standing order."
        return say(usual, ("Set one like this: ", cmd("drink tea, milk, no sugar")))
    person.drink = None if is_no(order) else order
    people.PEOPLE.save(ctx.db, person)
    put_on_board(ctx)
    return say(
        f"On the kitchen board: {order}" if person.drink else "Your standing order is cleared."
    )


def put_on_board(ctx: Context) -> None:
    """A board shows the people whom its club knows."""
    people.PLAYERS.save(ctx.db, people.player(ctx.db, ctx.club.id, ctx.user), ctx.club.id)


@command("board", "The kitchen board: everyone's standing order.", aliases=("kitchen",))
@press("board")
def board(ctx: Context, page: int = 1) -> Message:
    known = people.persons(ctx.db, [each.id for each in people.everyone_in(ctx.db, ctx.club.id)])
    lines: list[Text] = [
        (
            "• ",
            who(each.id),
            f": {each.drink or 'no standing order'}",
            " (silent “h”)" if each.silent_h else None,
        )
        for each in known.values()
        if each.drink or each.silent_h
    ]
    empty = ("It's blank. Add your usual: ", cmd("drink tea, milk, no sugar"))
    return paged(Bold("The kitchen board"), lines or [empty], page, "board")
