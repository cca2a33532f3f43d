"""Learning Queen's Tea Party by playing it. Each button says how far it has got, so nothing is
kept.
"""

from math import inf

from bot.chat.controls import unknown_control
from bot.chat.message import Message
from bot.features.tables.actions import LEARN, PARTY
from bot.features.tables.decks import standard_deck
from bot.features.tables.views import solo as views
from bot.features.tables.views.presenter import Seating
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import press
from bot.language.wording import HOUSE, HOUSE_NAMES
from games.queens_party import lesson
from storage.tables import Seat


@press(LEARN)
@Gate(PARTY)
def learn(ctx: Context, done: int) -> Message:
    if done > len(lesson.STEPS):
        raise unknown_control()
    seats = [Seat(0, ctx.user, ""), Seat(1, HOUSE + HOUSE_NAMES[0], HOUSE_NAMES[0])]
    return views.lesson(done, lesson.after(done, standard_deck()).view(0), Seating(0, seats, inf))
