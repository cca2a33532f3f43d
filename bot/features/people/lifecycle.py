"""A server's beginning and end."""

from contextlib import suppress

from bot.chat.request import Place, Request
from bot.features.help.views import greeting
from bot.features.people import views
from bot.features.people.actions import UNINSTALLED
from bot.features.rounds.open_round import refresh_open_round, terms_of
from bot.features.rounds.schedule import set_next
from bot.framework.context import Context
from bot.language.catalogues import ENGLISH
from bot.language.translating import translated
from bot.reading.zones import read_zone_unasked
from games.refusal import BadInput
from storage import clubs, notes, rounds, timers

GRACE_DAYS = 30


def adopt_zone(ctx: Context, club_id: int, zone: str) -> None:
    """A new club takes its founder's zone, unless someone has chosen one in the meantime."""
    club = ctx.get_club(club_id)
    with suppress(BadInput):
        if club.zone == ctx.host.zone:
            club.zone = read_zone_unasked(zone)
            clubs.save(ctx.db, club)
            set_next(ctx, club)
            # The founder's own round, which nobody has been shown yet.
            if round := rounds.open_in(ctx.db, club.id):
                round.terms = terms_of(club)
                rounds.ROUNDS.save(ctx.db, round)
            refresh_open_round(ctx, club)


def offer_language(ctx: Context, club_id: int, founding: Request, language: str) -> None:
    if ctx.get_club(club_id).language == ENGLISH:
        ctx.whisper(
            founding.place, founding.user, translated(views.language_offer(language), language)
        )


def greet(ctx: Context, channel: str) -> None:
    """Once in a channel, and only where the bot is allowed."""
    allowed, greeted = clubs.policy(ctx.db).channels, f"greeted {channel}"
    if not notes.get(ctx.db, greeted) and (channel in allowed or not allowed):
        notes.put(ctx.db, greeted, "yes")
        ctx.announce(greeting(), Place(channel))


def uninstalled(ctx: Context, just_now: bool) -> None:
    """Start the grace period. At its end the core asks the platform again before it deletes."""
    if just_now or timers.find(ctx.db, UNINSTALLED, 0) is None:
        ctx.set_timer(UNINSTALLED, 0, ctx.now + GRACE_DAYS * 86400)
