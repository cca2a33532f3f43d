"""An open round, with all that its handlers need."""

from dataclasses import dataclass
from datetime import date
from typing import Self
from zoneinfo import ZoneInfo

from bot.chat.message import Message
from bot.features.rounds import results
from bot.features.rounds.actions import CLOSE, LIVE
from bot.features.rounds.places import place_of
from bot.features.rounds.views import live, replies
from bot.framework.context import Context, RichRefusal
from bot.framework.events import PERSON_LEFT
from bot.framework.registry import redraw
from games.refusal import NotAllowed, NothingToDo
from games.tea_game.fan import Entrant, Fan
from games.tea_game.reveal import drop_out
from games.tea_game.week import day_of
from games.tea_game.whiteboard import Whiteboard
from storage import clubs, open_rounds, outbox, rounds
from storage.clubs import Club
from storage.duties import Forfeit
from storage.rounds import Round, Terms


def terms_of(club: Club) -> Terms:
    return Terms(club.zone, club.window, club.rules)


@dataclass
class OpenRound:
    ctx: Context
    round: Round
    fan: Fan
    board: Whiteboard
    # The rounds that are owed, oldest first.
    forfeits: list[Forfeit]

    @classmethod
    def of(cls, ctx: Context, round: Round) -> Self:
        return cls(ctx, round, *open_rounds.read(ctx.db, ctx.get_club(round.club), round))

    @classmethod
    def find(cls, ctx: Context, round_id: int = 0) -> Self:
        """Finds the round that a control names, or with 0 the one in the channel's club."""
        db = ctx.db
        round = rounds.get(db, round_id) if round_id else rounds.open_in(db, ctx.found_club().id)
        if round and round.status == "played":
            raise RichRefusal(results.own_panel(ctx, round, replies.JUST_CLOSED))
        if round is None or round.status != "open":
            raise NothingToDo(replies.ROUND_OVER if round_id else replies.NO_ROUND)
        return cls.of(ctx, round)

    @property
    def club(self) -> Club:
        return self.ctx.get_club(self.round.club)

    @property
    def terms(self) -> Terms:
        return self.round.terms or terms_of(self.club)

    @property
    def day(self) -> date:
        return day_of(self.ctx.now, ZoneInfo(self.terms.zone))

    def must_be_here(self) -> None:
        if self.round.channel != self.ctx.place.channel:
            shown = outbox.find(self.ctx.db, LIVE(self.round.id))
            raise NotAllowed(replies.open_elsewhere(self.round, shown))

    def save(self, entrant: Entrant) -> None:
        rounds.ENTRANTS.save(self.ctx.db, entrant, self.round.id)

    def drop(self, player: str) -> None:
        rounds.drop_entrant(self.ctx.db, self.round.id, player)
        if grace_until := drop_out(self.fan, player, self.ctx.now):
            self._give_time_to_leave(grace_until)

    def close_at(self, instant: float) -> None:
        self.round.closes_at = max(instant, self.round.grace_until or 0)
        rounds.ROUNDS.save(self.ctx.db, self.round)
        self.ctx.set_timer(CLOSE, self.round.id, self.round.closes_at)

    def _give_time_to_leave(self, until: float) -> None:
        ctx, round = self.ctx, self.round
        round.grace_until = until
        self.close_at(round.closes_at)
        for entrant in self.fan.entrants:
            self.save(entrant)
            ctx.whisper(place_of(round), entrant.player, replies.maker_left(round))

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
    """Redraws the open round's message, after a change to something that it shows."""
    if round := rounds.open_in(ctx.db, club.id):
        ctx.touch(LIVE(round.id))


def take_out_of_round(ctx: Context, club: Club, player: str) -> None:
    if round := rounds.open_in(ctx.db, club.id):
        open = OpenRound.of(ctx, round)
        if open.fan.find(player):
            open.drop(player)
            open.show()


@PERSON_LEFT.listen
def leave_every_round(ctx: Context, player: str) -> None:
    for club in clubs.CLUBS.all(ctx.db):
        if (round := rounds.open_in(ctx.db, club.id)) and player in round.invited:
            round.invited = tuple(each for each in round.invited if each != player)
            rounds.ROUNDS.save(ctx.db, round)
        take_out_of_round(ctx, club, player)
        refresh_open_round(ctx, club)
