"""Today at a glance: `/tea exemptions`, and Slack's App Home."""

from msgspec.structs import replace

from bot.chat.message import Message, say
from bot.features.fund.actions import FUND
from bot.features.help.handlers import help
from bot.features.people import me
from bot.features.reports.actions import SHARE, TODAY_PAGE
from bot.features.reports.views import today as views
from bot.features.rounds.actions import TEA
from bot.framework.context import Context
from bot.framework.events import HOME
from bot.framework.gate import Gate, Role, is_on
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
@Gate(TEA, finishes=True)
def show(ctx: Context, club: Club, page: int = 1) -> Message:
    # This is what a bare /tea runs, and with the tea off there is no day to show.
    if not is_on(ctx, TEA):
        return help(ctx)
    return views.private(_today(ctx, club), ctx.user, page)


@press(SHARE)
@Gate(TEA)
def share(ctx: Context, club: Club) -> Message:
    ctx.announce(views.shared(_today(ctx, club), ctx.user))
    return say(views.SHARED, quiet=True)


@press(HOME)
@Gate(None, anywhere=Role.ANYONE)
def home(ctx: Context) -> Message:
    user, tea = ctx.user, is_on(ctx, TEA)
    if (club := clubs.last_played_in(ctx.db, user)) is None:
        return views.welcome_home()
    opening = views.home(_today(ctx, club), me.about(ctx, club, user)) if tea else help(ctx)
    if not is_on(ctx, FUND):
        return opening
    debts = [each for each in ledger.debts(ctx.db, club.id) if user in (each.debtor, each.creditor)]
    return views.with_the_fund(opening, club, ledger.in_fund(ctx.db, club.id), debts)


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
