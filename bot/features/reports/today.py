"""Today at a glance: `/tea exemptions`, and the top of the home."""

from msgspec.structs import replace

from bot.chat.message import Message, Text
from bot.features.reports.actions import SHARE, TODAY_PAGE
from bot.features.reports.views import today as views
from bot.features.rounds.actions import TEA
from bot.framework import sharing
from bot.framework.context import Context, Reply
from bot.framework.dispatch import pressing
from bot.framework.events import HOME, TODAY
from bot.framework.gate import Gate, is_on
from bot.framework.registry import command, press
from bot.language import _
from storage import duties, exemptions, rounds
from storage.clubs import Club
from storage.rounds import Round


@command(
    "exemptions",
    _("Today at a glance: dealers, Jokers and biscuit duties."),
    aliases=("today", "exemption", "status"),
)
@press(TODAY_PAGE)
@Gate(TEA, finishes=True)
def show(ctx: Context, club: Club, page: int = 1) -> Reply:
    if not is_on(ctx, TEA):
        return pressing(HOME())(ctx)
    return views.private(_today(ctx, club), ctx.user, page)


@press(SHARE)
@Gate(TEA)
def share(ctx: Context, club: Club) -> Message:
    today = _today(ctx, club)
    return sharing.share(ctx, views.shared(today, ctx.user), (today.day, views.shared(today, "")))


@TODAY.listen
def who_is_safe(ctx: Context, club: Club) -> list[Text]:
    if not is_on(ctx, TEA):
        return []
    db, (round, club) = ctx.db, _as_played(ctx, club)
    jokers = exemptions.joker_day(db, club.id, ctx.day_in(club).isoformat())
    return views.in_brief(exemptions.whiteboard(db, club, round), jokers)


def _as_played(ctx: Context, club: Club) -> tuple[Round | None, Club]:
    """An open round keeps the zone that it was raised in."""
    round = rounds.open_in(ctx.db, club.id)
    return round, replace(club, zone=round.terms.zone) if round and round.terms else club


def _today(ctx: Context, club: Club) -> views.Today:
    db, (round, club) = ctx.db, _as_played(ctx, club)
    day = ctx.day_in(club)
    return views.Today(
        club,
        ctx.now,
        day,
        round,
        exemptions.whiteboard(db, club, round),
        exemptions.joker_day(db, club.id, day.isoformat()),
        exemptions.voided_on(db, club.id, day.isoformat()),
        duties.rounds_owed(db, club.id),
        duties.outstanding(db, club.id),
    )
