"""Today at a glance: `/tea exemptions`, and Slack's App Home."""

from msgspec.structs import replace

from bot.chat.message import Message, say
from bot.features.people import me
from bot.features.reports.actions import SHARE, TODAY_PAGE
from bot.features.reports.views import today as views
from bot.framework.context import Context
from bot.framework.registry import command, press
from bot.language import _
from storage import clubs, duties, exemptions, ledger, rounds
from storage.clubs import Club


@command(
    "exemptions",
    _("Today at a glance: dealers, Jokers and biscuit duties."),
    aliases=("today", "", "exemption", "status"),
)
@press(TODAY_PAGE)
def show(ctx: Context, club: Club, page: int = 1) -> Message:
    return views.private(_today(ctx, club), ctx.user, page)


@press(SHARE)
def share(ctx: Context, club: Club) -> Message:
    ctx.announce(views.shared(_today(ctx, club), ctx.user))
    return say(views.SHARED, quiet=True)


def home(ctx: Context, user: str) -> Message:
    if (club := clubs.last_played_in(ctx.db, user)) is None:
        return views.welcome_home()
    debts = [each for each in ledger.debts(ctx.db, club.id) if user in (each.debtor, each.creditor)]
    in_fund = ledger.in_fund(ctx.db, club.id)
    return views.home(_today(ctx, club), me.about(ctx, club, user), in_fund, debts)


def _today(ctx: Context, club: Club) -> views.Today:
    db, round = ctx.db, rounds.open_in(ctx.db, club.id)
    if round and round.terms:
        club = replace(club, zone=round.terms.zone)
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
