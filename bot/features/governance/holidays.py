"""The coming days off, to be checked: the club's region, and which of its holidays it keeps."""

from collections.abc import Collection
from zlib import crc32

from bot.chat.message import MENU_CHOICES, Message
from bot.features import days_off
from bot.features.days_off import Holiday
from bot.features.governance import settings
from bot.features.governance.actions import CHOOSE_HOLIDAYS, HOLIDAYS_PAGE, SET_REGION
from bot.features.governance.views import holidays as views
from bot.framework import fields
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.pages import on_top
from bot.framework.registry import form, page_of, press
from games.refusal import NothingToDo
from games.tea_game.week import still_ahead
from storage.clubs import Club


@page_of(HOLIDAYS_PAGE)
@Gate(None)
def show(ctx: Context, club: Club) -> Message:
    coming = days_off.coming(club, today := ctx.day_in(club))
    kept = [each for each in coming if days_off.keeps(club, each)]
    return views.page(club, coming, kept, still_ahead(club.closed, today))


@press(SET_REGION)
@Gate(None, Role.SETTER)
def set_region(ctx: Context, club: Club, region: str) -> Message:
    return settings.change(ctx, club, {"holidays": region})


def _offered(ctx: Context, club: Club) -> dict[str, Holiday]:
    """Returns the first day of each holiday, by its name's checksum, for as many as fit a menu."""
    coming = days_off.coming(club, ctx.day_in(club))
    firsts = {each.name: each for each in reversed(coming)}.values()
    # The days that are kept must be there, to be unticked.
    fitting = sorted(firsts, key=lambda each: (not days_off.keeps(club, each), each))[:MENU_CHOICES]
    if not fitting:
        raise NothingToDo(views.NO_REGION)
    return {str(crc32(each.name.encode())): each for each in sorted(fitting)}


def _days(ctx: Context, club: Club) -> list[Field]:
    offered = _offered(ctx, club)
    labels = {key: views.holiday(each) for key, each in offered.items()}
    kept = (key for key, each in offered.items() if days_off.keeps(club, each))
    return [fields.choices("kept", views.WHICH_DAYS, labels, kept, hint=views.EVERY_YEAR)]


@form(CHOOSE_HOLIDAYS, _days)
@Gate(None, Role.SETTER)
def choose(ctx: Context, club: Club, *, kept: Collection[str] = ()) -> Message:
    changed = {
        each.name: key in kept
        for key, each in _offered(ctx, club).items()
        if (key in kept) != days_off.keeps(club, each)
    }
    if not changed:
        raise NothingToDo("Nothing has changed.")
    undo = settings.keep_for_undo(ctx, club, ["holidays"], {"observed": club.observed})
    club.observed = club.observed | changed
    settings.put_in_force(ctx, club, ())
    ctx.announce(views.chosen(ctx.user, changed))
    return on_top(views.saved(undo), show(ctx, club))
