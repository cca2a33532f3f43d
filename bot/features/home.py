"""The home, and the club's page behind it. Both are made of what the features add."""

from collections.abc import Iterable
from itertools import chain

from bot.chat.message import Control, Message, say
from bot.framework.context import Context
from bot.framework.dispatch import open_to
from bot.framework.events import CLUB_PAGE, DOORS, HOME, IN_THE_CLUB, TODAY, WAITING_FOR_YOU
from bot.framework.gate import Gate, Role, why_shut_out
from bot.framework.pages import way_back
from bot.framework.registry import page_of
from bot.language import _
from storage.clubs import Club

# An admin can come from any channel, to let the bot work there.
_FOR_ALL = Gate(None, Role.EVEN_THE_BARRED, anywhere=Role.ADMIN)


@page_of(HOME)
@_FOR_ALL
def home(ctx: Context) -> Message:
    if not (ctx.place.channel or ctx.club_of("")):
        return say(_("*Welcome to teabot*"), _("Type `/tea` in a channel to begin."))
    club = ctx.found_club()
    person = ctx.get_person(ctx.user)
    today = [why_shut_out(person)] if person.is_shut_out else list(chain(*TODAY.send(ctx, club)))
    waiting = [
        each for each in chain(*WAITING_FOR_YOU.send(ctx, club)) if _any_open(ctx, each.controls)
    ]
    return say(
        *today or [_("*teabot* settles things with cards.")],
        *(["", _("*Waiting for you*")] if waiting else []),
        *(each.text for each in waiting),
        rows=[
            chain(*(each.controls for each in waiting)),
            [*chain(*DOORS.send(ctx, club)), CLUB_PAGE.button(_("Club"))],
        ],
        panel=HOME(),
        page=HOME(),
    )


@page_of(CLUB_PAGE)
@_FOR_ALL
def club_page(ctx: Context, club: Club) -> Message:
    controls = [*chain(*IN_THE_CLUB.send(ctx, club)), way_back()]
    return say(_("*The club*"), rows=[controls], page=CLUB_PAGE())


def _any_open(ctx: Context, controls: Iterable[Control]) -> bool:
    return any(open_to(ctx, each) for each in controls)
