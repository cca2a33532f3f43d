"""Where a round's messages go."""

from bot.chat.request import Place
from storage.rounds import Round


def place_of(round: Round) -> Place:
    return Place(round.channel, round.thread)
