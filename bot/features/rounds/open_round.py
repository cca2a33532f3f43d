"""An open round, with all that its handlers need."""

from dataclasses import dataclass
from typing import Self

from bot.chat.message import Message
from bot.chat.request import Place
from bot.features.rounds.actions import LIVE
from bot.features.rounds.views import live, replies
from bot.framework.context import Context
from bot.framework.registry import redraw
from games.refusal import NotAllowed, NothingToDo
from games.tea_game.fan import Entrant, Fan
from games.tea_game.whiteboard import Whiteboard
from storage import exemptions, outbox, rounds
from storage.clubs import Club
from storage.rounds import Round


def place_of(round: Round) -> Place:
    return Place(round.channel, round.thread)


@dataclass
class OpenRound:
    ctx: Context
    round: Round
    fan: Fan
    board: Whiteboard

    @classmethod
    def of(cls, ctx: Context, round: Round) -> Self:
        board = exemptions.whiteboard(ctx.db, ctx.get_club(round.club), round)
        return cls(ctx, round, rounds.fan(ctx.db, round), board)

    @classmethod
    def find(cls, ctx: Context, round_id: int = 0) -> Self:
        """The round that a control names, or with 0 the one in the channel's club."""
        db = ctx.db
        round = rounds.get(db, round_id) if round_id else rounds.open_in(db, ctx.found_club().id)
        if round is None or round.status != "open":
            raise NothingToDo(replies.ROUND_OVER if round_id else replies.NO_ROUND)
        return cls.of(ctx, round)

    @property
    def club(self) -> Club:
        return self.ctx.get_club(self.round.club)

    def must_be_here(self) -> None:
        if self.round.channel != self.ctx.place.channel:
            shown = outbox.find(self.ctx.db, LIVE(self.round.id))
            raise NotAllowed(replies.open_elsewhere(self.round, shown))

    def save(self, entrant: Entrant) -> None:
        rounds.ENTRANTS.save(self.ctx.db, entrant, self.round.id)

    def drop(self, player: str) -> None:
        rounds.drop_entrant(self.ctx.db, self.round.id, player)
        self.fan.entrants = [each for each in self.fan.entrants if each.player != player]

    def post(self) -> None:
        key = LIVE(self.round.id)
        self.ctx.show(key, self.message(), place_of(self.round), live=True, urgent=True)

    def show(self) -> None:
        self.ctx.touch(LIVE(self.round.id))

    def message(self) -> Message:
        return live.message(self.club, self.round, self.fan, self.board)


@redraw(LIVE)
def live_message(ctx: Context, round_id: int) -> Message:
    return OpenRound.find(ctx, round_id).message()


def refresh_open_round(ctx: Context, club: Club) -> None:
    """For when something that the live message shows has changed."""
    if round := rounds.open_in(ctx.db, club.id):
        ctx.touch(LIVE(round.id))


def take_out_of_round(ctx: Context, club: Club, player: str) -> None:
    if round := rounds.open_in(ctx.db, club.id):
        open = OpenRound.of(ctx, round)
        if open.fan.find(player):
            open.drop(player)
            open.show()
