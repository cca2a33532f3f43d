"""Learning a game by playing it. Each button says how far it has got, so nothing is kept."""

from math import inf

from bot.chat.message import Message
from bot.features.tables.actions import LEARN, LEARN_RACE, PARTY, RACE
from bot.features.tables.decks import standard_deck
from bot.features.tables.lobby import with_house
from bot.features.tables.views import lessons as views
from bot.features.tables.views.presenter import Seating
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import press
from games.queens_party import lesson as party
from games.tea_time import lesson as race
from storage.tables import Seat


@press(LEARN)
@Gate(PARTY)
def learn_the_party(ctx: Context, done: int) -> Message:
    done = min(done, len(views.PARTY_STEPS))
    return views.party(
        done, party.after(done, standard_deck()).view(0), _seating(ctx.user, party.SEATS)
    )


@press(LEARN_RACE)
@Gate(RACE.verb)
def learn_the_race(ctx: Context, done: int) -> Message:
    done = min(done, len(race.STEPS))
    return views.race(done, race.after(done).view(0), _seating(ctx.user, race.SEATS))


def _seating(player: str, seats: int) -> Seating:
    return Seating(0, with_house([Seat(0, player, "")], seats - 1), inf)
