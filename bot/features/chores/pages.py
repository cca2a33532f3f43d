"""The list of chores, each one's page, and what they add to the home."""

from itertools import islice

from bot.chat.message import Control, Message
from bot.features.chores import known, timetable
from bot.features.chores.actions import CHORE_PAGE, CHORES_PAGE
from bot.features.chores.views import pages as views
from bot.features.chores.views.schedule import next_draws
from bot.features.rounds.actions import CHORES
from bot.framework import options
from bot.framework.context import Context
from bot.framework.events import DOORS, WAITING_FOR_YOU, Waiting
from bot.framework.gate import Gate
from bot.framework.pages import on_top
from bot.framework.registry import command, page_of
from bot.language import _
from storage import chores, turns
from storage.chores import LONGEST_NAME, Chore
from storage.clubs import Club
from storage.turns import Draw

_MOST_AT_HOME, _LAST_DRAWS = 5, 5
# Never pressing Done costs nothing, so the home lets it go.
_AT_HOME_FOR = 7 * 86400


@command(
    "chore list",
    _("The club's chores, and who did each last."),
    options.words("name", _("The name is the chore's, like minutes."), LONGEST_NAME),
    aliases=("chore", "chores"),
    instead=lambda ctx, club, typed: CHORES_PAGE.button(_("Chores"), 1),
)
@page_of(CHORES_PAGE)
@Gate(CHORES)
def list_chores(ctx: Context, club: Club, number: int = 1, *, name: str = "") -> Message:
    if name:
        return page(ctx, known.named(ctx, club, name))
    every = [
        (each, max(turns.standing(ctx.db, each.id, ctx.now), key=lambda e: e.counts, default=None))
        for each in chores.of(ctx.db, club.id)
    ]
    removed = [each for each in chores.removed_from(ctx.db, club.id) if known.has_a_say(ctx, each)]
    return views.listing(every, removed, number)


@page_of(CHORE_PAGE)
@Gate(CHORES)
def show(ctx: Context, key: str) -> Message:
    return page(ctx, known.pressed(ctx, *known.in_key(key)))


def page(ctx: Context, chore: Chore) -> Message:
    db, crew = ctx.db, known.crew(ctx, chore)
    rota, counts = turns.rota(db, chore.id), turns.counts(db, chore.id)
    never_in = known.never_in(ctx, chore, crew)
    able = [each for each in crew if each not in never_in]
    # Someone who is away does not hold up the cycle.
    cycle = rota.cycle(known.in_on_other_days(ctx, chore, able) or able)
    everyone = crew if chore.crew else [each for each, n in counts.most_common(known.MOST_CREW)]
    record = views.Record(
        [each for each in able if rota.is_to_go(each, cycle)],
        never_in,
        {each: counts[each] for each in everyone},
        list(turns.latest(db, chore.id, ctx.now, _LAST_DRAWS)),
        turns.standing(db, chore.id, ctx.now),
        next_draws(timetable.coming(ctx, chore), ctx.get_club(chore.club).tz),
    )
    return views.page(chore, record, ctx.user, has_a_say=known.has_a_say(ctx, chore))


@DOORS.listen
def door(ctx: Context, club: Club) -> list[Control]:
    return [CHORES_PAGE.button(_("Chores"), 1)]


@WAITING_FOR_YOU.listen
def still_mine(ctx: Context, club: Club) -> list[Waiting]:
    return views.yours(_mine(ctx, club), ctx.day_in(club))


def with_what_they_have(ctx: Context, club: Club, reply: Message) -> Message:
    """Adds any of today's chores that the asker has just said that they are not there for."""
    for chore, draw in _mine(ctx, club):
        if draw.round.day_played == ctx.day_in(club) and not known.available(
            ctx, chore, [ctx.user]
        ):
            return on_top(reply, views.still_has(chore, draw.round))
    return reply


def _mine(ctx: Context, club: Club) -> list[tuple[Chore, Draw]]:
    lately = turns.undone_by(ctx.db, ctx.user, ctx.now - _AT_HOME_FOR)
    mine = (
        (chore, draw)
        for chore in (chores.of(ctx.db, club.id) if lately else ())
        if chore.id in lately
        for draw in turns.standing(ctx.db, chore.id, ctx.now)[::-1]
        if ctx.user in draw.players and not draw.round.ready_at
    )
    latest = {chore.id: (chore, draw) for chore, draw in mine}
    return list(islice(latest.values(), _MOST_AT_HOME))
