"""The list of chores, each one's page, and what they add to the home."""

from itertools import islice

from bot.chat.message import Control, Message
from bot.features.chores import known, timetable
from bot.features.chores.actions import CHORE_PAGE, CHORES_PAGE
from bot.features.chores.views import pages as views
from bot.features.chores.views.schedule import next_draws
from bot.features.rounds.actions import CHORES
from bot.framework.context import Context
from bot.framework.events import DOORS, WAITING_FOR_YOU, Waiting
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, page_of
from bot.language import _
from storage import chores, turns
from storage.chores import Chore
from storage.clubs import Club

_MOST_AT_HOME, _LAST_DRAWS = 5, 5
# Never pressing Done costs nothing, so the home lets it go.
_AT_HOME_FOR = 7 * 86400


@command("chore list", _("The club's chores, and who did each last."), aliases=("chore", "chores"))
@page_of(CHORES_PAGE)
@Gate(CHORES)
def list_chores(ctx: Context, club: Club, page: int = 1) -> Message:
    every = [
        (each, next(turns.latest(ctx.db, each.id, ctx.now), None))
        for each in chores.of(ctx.db, club.id)
    ]
    removed = [each for each in chores.removed_from(ctx.db, club.id) if known.has_a_say(ctx, each)]
    return views.listing(every, removed, page)


@page_of(CHORE_PAGE)
@Gate(CHORES)
def show(ctx: Context, key: str) -> Message:
    return page(ctx, known.pressed(ctx, *known.in_key(key)))


def page(ctx: Context, chore: Chore) -> Message:
    db, crew = ctx.db, known.crew(ctx, chore)
    rota, counts = turns.rota(db, chore.id), turns.counts(db, chore.id)
    # Someone who is away does not hold up the cycle.
    cycle = rota.cycle(known.in_on_other_days(ctx, chore, crew) or crew)
    everyone = crew if chore.crew else [each for each, n in counts.most_common(known.MOST_CREW)]
    record = views.Record(
        [each for each in crew if rota.is_to_go(each, cycle)],
        {each: counts[each] for each in everyone},
        list(turns.latest(db, chore.id, ctx.now, _LAST_DRAWS)),
        turns.standing(db, chore.id, ctx.now),
        next_draws(timetable.coming(ctx, chore), ctx.get_club(chore.club).tz),
    )
    has_a_say = ctx.user in (*chore.crew, chore.maker) or Gate(None, Role.ADMIN).admits(ctx, {})
    return views.page(chore, record, ctx.user, has_a_say=has_a_say)


@DOORS.listen
def door(ctx: Context, club: Club) -> list[Control]:
    return [CHORES_PAGE.button(_("Chores"), 1)]


@WAITING_FOR_YOU.listen
def still_mine(ctx: Context, club: Club) -> list[Waiting]:
    lately = turns.undone_by(ctx.db, ctx.user, ctx.now - _AT_HOME_FOR)
    mine = (
        (chore, draw)
        for chore in (chores.of(ctx.db, club.id) if lately else ())
        if chore.id in lately
        for draw in turns.standing(ctx.db, chore.id, ctx.now)[::-1]
        if ctx.user in draw.players and not draw.round.ready_at
    )
    latest = {chore.id: (chore, draw) for chore, draw in mine}
    return views.yours(list(islice(latest.values(), _MOST_AT_HOME)), ctx.day_in(club))
