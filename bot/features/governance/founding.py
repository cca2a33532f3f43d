"""What a new club takes from its founder."""

from contextlib import suppress

from bot.chat.request import Profile, Request
from bot.features.governance.views import settings as views
from bot.features.rounds.open_round import refresh_open_round, terms_of
from bot.features.rounds.schedule import set_next
from bot.framework.context import Context
from bot.framework.events import CLUB_FOUNDED
from bot.language.catalogues import ENGLISH
from bot.language.translating import translated
from bot.reading.languages import reported
from bot.reading.zones import read_zone_unasked
from games.refusal import BadInput
from storage import clubs, rounds


@CLUB_FOUNDED.listen
def adopt_zone(ctx: Context, club_id: int, founding: Request, founder: Profile) -> None:
    """Gives a new club its founder's zone, unless someone has chosen one in the meantime."""
    club = ctx.get_club(club_id)
    with suppress(BadInput):
        if founder.zone and club.zone == ctx.host.zone:
            club.zone = read_zone_unasked(founder.zone)
            clubs.save(ctx.db, club)
            set_next(ctx, club)
            # The founder's own round, which nobody has been shown yet.
            if round := rounds.open_in(ctx.db, club.id):
                round.terms = terms_of(club)
                rounds.ROUNDS.save(ctx.db, round)
            refresh_open_round(ctx, club)


@CLUB_FOUNDED.listen
def offer_language(ctx: Context, club_id: int, founding: Request, founder: Profile) -> None:
    language = reported(founder.locale) or ENGLISH
    if language != ENGLISH and ctx.get_club(club_id).language == ENGLISH:
        ctx.whisper(
            founding.place, founding.user, translated(views.language_offer(language), language)
        )
