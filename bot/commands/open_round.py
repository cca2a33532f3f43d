"""An open round with all that its commands need, and its live message."""

from dataclasses import dataclass
from typing import Self

from bot.chat.message import Bold, Button, Code, Link, Menu, Message, Text, When, say
from bot.chat.request import Place
from bot.chat.wording import cmd, joined, names, who
from bot.framework.context import Context, Explained
from bot.framework.registry import redraw
from games.refusal import NothingToDo
from games.tea_game.fan import Entrant, Fan
from games.tea_game.shuffle import hash_of
from games.tea_game.whiteboard import Claim, Whiteboard
from storage import exemptions, outbox, rounds
from storage.clubs import Club
from storage.rounds import Round

TEA = "🍵"
DRINKS = (("Tea", "tea"), ("Coffee", "coffee"))
MOST_LISTED = 50
_CLAIMS = {Claim.MAY_SIGN: " (yet to sign)", Claim.LATE: " (didn't sign in time, so draws)"}


def live_key(round: Round) -> str:
    return f"round:{round.id}"


def place_of(round: Round) -> Place:
    return Place(round.channel, round.thread)


def link_to(ctx: Context, key: str, text: str) -> Text:
    letter = outbox.find(ctx.db, key)
    return Link(text, letter.channel, letter.thread, letter.ref) if letter and letter.ref else text


def hash_line(round: Round) -> Text:
    return "Shuffle hash: ", Code(hash_of(round.secret))


def zone_note(club: Club) -> Text:
    """For the club's first round."""
    change = cmd("settings zone Europe/London")
    return f"Days here run on {club.zone} time. To change that: ", change


@dataclass
class OpenRound:
    ctx: Context
    round: Round
    fan: Fan
    board: Whiteboard

    @classmethod
    def of(cls, ctx: Context, round: Round) -> Self:
        club = ctx.enter(round.club)
        return cls(
            ctx, round, rounds.fan(ctx.db, round), exemptions.whiteboard(ctx.db, club, round)
        )

    @classmethod
    def find(cls, ctx: Context, round_id: int = 0) -> Self:
        """The round that a control names, or with 0 the club's."""
        round = rounds.get(ctx.db, round_id) if round_id else rounds.open_in(ctx.db, ctx.club.id)
        if round is None or round.status != "open":
            words = "That round is over." if round_id else "No round is open."
            raise NothingToDo(f"{words} `/tea draw` raises a new one.")
        return cls.of(ctx, round)

    def must_be_here(self) -> None:
        round = self.round
        if round.channel != self.ctx.place.channel:
            where: Text = "One is open in a private channel"
            if not round.private:
                where = link_to(self.ctx, live_key(round), "One is open in another channel")
            closes = When(round.closes_at, "soon")
            raise Explained(
                say(("It's one round at a time. ", where, ", and closes ", closes, "."))
            )

    def save(self, entrant: Entrant) -> None:
        rounds.ENTRANTS.save(self.ctx.db, entrant, self.round.id)

    def drop(self, player: str) -> None:
        rounds.drop_entrant(self.ctx.db, self.round.id, player)
        self.fan.entrants = [each for each in self.fan.entrants if each.player != player]

    def post(self) -> None:
        self.ctx.show(
            live_key(self.round), self.message(), place_of(self.round), live=True, urgent=True
        )

    def show(self) -> None:
        self.ctx.touch(live_key(self.round))

    def message(self) -> Message:
        round, fan, club = self.round, self.fan, self.ctx.club
        raised = (who(round.raiser), " wants tea") if round.raiser else "It's time for tea"
        dealers = [
            (who(player), _CLAIMS.get(self.board.claim(player) or Claim.GOOD))
            for player in self.board.exemptions
        ]
        players = [each.player for each in fan.entrants]
        return say(
            (
                f"{TEA} ",
                Bold(f"Round {club.last_number + 1}:"),
                (" ", raised, ". Pick a card to join; the lowest makes it."),
            ),
            ("The cards turn ", When(round.closes_at, "soon"), "."),
            ("Dealers: ", joined(dealers, most=10)) if dealers else "No dealer, so I deal.",
            (f"In ({len(players)}): ", names(players, MOST_LISTED) if players else "nobody yet"),
            self._maker(),
            self._agreement(),
            ("Calling ", names(round.invited, MOST_LISTED, ping=True)) if round.invited else None,
            zone_note(club) if club.first_round_at is None else None,
            hash_line(round),
            rows=[
                [
                    Button("Pick a card", f"join:{round.id}", primary=True),
                    Button("Leave", f"leave:{round.id}"),
                    Button("Volunteer", f"volunteer:{round.id}"),
                    Button("Reveal", f"reveal:{round.id}"),
                    Menu("Drink", f"cup:{round.id}", DRINKS),
                ]
            ],
            reactions={TEA: (f"join:{round.id}", f"leave:{round.id}")},
        )

    def _maker(self) -> Text:
        if (maker := self.fan.maker()) is None:
            return None
        why = "has volunteered" if maker.forfeit is None else "owes this round as a forfeit"
        return who(maker.player), f" {why}, so no cards will be turned. Join to get a cup."

    def _agreement(self) -> Text:
        raiser = self.fan.find(self.round.raiser or "")
        waiting = [each.player for each in self.fan.entrants if not each.agreed]
        if raiser is None or not raiser.agreed or not waiting:
            return None
        return who(raiser.player), " would reveal now. To agree, press Reveal: ", names(waiting)


@redraw("round")
def live_message(ctx: Context, round_id: int) -> Message:
    return OpenRound.find(ctx, round_id).message()


def refresh_open_round(ctx: Context) -> None:
    """For when something that the live message shows has changed."""
    if round := rounds.open_in(ctx.db, ctx.club.id):
        ctx.touch(live_key(round))
