"""`/tea club`: annulling or cancelling a round, and splitting a channel off."""

from copy import copy

from msgspec.structs import replace

from bot.chat.message import ChannelName, Message, Text, say
from bot.chat.wording import is_person, who
from bot.commands import closing, result, voting
from bot.commands.duties import drop_duty
from bot.commands.open_round import TEA, OpenRound, refresh_open_round
from bot.commands.settings import must_be_able_to_set
from bot.framework.context import Context
from bot.framework.registry import command
from games.refusal import NotAllowed, NothingToDo
from games.tea_game.cards import JOKER
from games.tea_game.players import is_founding
from games.tea_game.whiteboard import Whiteboard
from storage import clubs, duties, exemptions, people, rounds
from storage.rounds import BeforeRound, Round
from storage.votes import Vote


@command(
    "club annul",
    "Annul the latest round: an admin can, or a majority of its players.",
    aliases=("annul",),
)
def annul(ctx: Context) -> Message:
    round, _ = _latest(ctx)
    vote = voting.motion_by(ctx, "annul", target=round.id, value=str(round.number))
    if ctx.is_admin:
        ctx.announce(say((_annul(ctx, vote), " By order of ", who(ctx.user), ".")))
        return say("Annulled.")
    players = [each.player for each in rounds.fan(ctx.db, round).entrants if is_person(each.player)]
    if ctx.user not in players:
        raise NotAllowed("Only a server admin or one of its players can ask to annul a round.")
    return voting.put(ctx, vote, voting.present(ctx, players))


@command("club cancel", "Cancel the open round.", permission="admin", aliases=("cancel",))
def cancel(ctx: Context) -> Message:
    closing.abandon(OpenRound.find(ctx), (who(ctx.user), " cancelled it."))
    return say("Cancelled.")


@command("club split", "Make this channel a club of its own.", aliases=("split",))
def split(ctx: Context) -> Message:
    must_be_able_to_set(ctx)
    old, channel = ctx.club, ctx.place.channel
    if old.channel is not None:
        raise NothingToDo("This channel is a club of its own already.")
    if (round := rounds.open_in(ctx.db, old.id)) and round.channel == channel:
        raise NotAllowed("A round is open here. Split the channel off once it has closed.")
    new = replace(
        old, id=0, channel=channel, founded_at=ctx.now, first_round_at=None, last_number=0
    )
    # A schedule stays with the channel that it posts in.
    keeper, other = (new, old) if old.schedule_channel == channel else (old, new)
    other.schedule = other.schedule_channel = None
    ctx.save_club()
    id = clubs.CLUBS.add(ctx.db, new).id
    if keeper is new and new.schedule:
        ctx.cancel_timer("schedule", old.id)
        ctx.set_timer("schedule", id, new.schedule.next_after(ctx.now, ctx.zone))
    news = " a club of its own, with its own exemptions, fund and records."
    ctx.announce(say((who(ctx.user), " made ", ChannelName(channel), news)))
    return say("Done. It starts with the same settings, and a clean slate.")


def _latest(ctx: Context) -> tuple[Round, BeforeRound]:
    before = rounds.before_latest(ctx.db, ctx.club.id)
    if before is None or (round := rounds.get(ctx.db, before.round)) is None:
        raise NothingToDo("There's no round to annul. Only the latest can be, and only once.")
    return round, before


def _annul(ctx: Context, vote: Vote) -> Text:
    db, club = ctx.db, ctx.club
    round, before = _latest(ctx)
    if round.id != vote.target:
        raise NothingToDo("Another round has been played since.")
    day = round.day or ""

    board = Whiteboard(club.rules, {each.player: each for each in before.exemptions})
    exemptions.save_whiteboard(db, club.id, board)
    exemptions.forget_voids(db, round)
    today = exemptions.joker_day(db, club.id, day)
    today.drawn.subtract(each.player for each in rounds.turned(db, round.id) if each.card == JOKER)
    exemptions.save_joker_day(db, club.id, day, today)
    rounds.restore_records(db, club.id, before.records)
    _restore_players(ctx, round, before)
    if (maker := rounds.fan(db, round).maker()) and round.decided_by == "forfeit":
        duties.mark_forfeit(db, maker.forfeit, owed=is_person(maker.player))
    drawn = duties.from_round(db, round.id)
    for duty in drawn:
        if duty.bought_at is None:
            drop_duty(ctx, duty)

    club.first_round_at, round.status = before.first_round_at, "annulled"
    ctx.save_club()
    rounds.ROUNDS.save(db, round)
    rounds.forget_before(db, club.id)
    ctx.remove(f"unsigned:{round.id}")
    ctx.amend(result.key(round), say(f"{TEA} Round {round.number} was annulled."))
    refresh_open_round(ctx)
    eaten = any(duty.bought_at is not None for duty in drawn)
    return (
        f"{TEA} Round {round.number} is annulled. Exemptions, duties and records are as they were.",
        " Biscuits already bought stay in the book." if eaten else None,
    )


def _restore_players(ctx: Context, round: Round, before: BeforeRound) -> None:
    """Takes back what the round did to each player, and nothing that has happened since."""
    played_at = round.turned_at or 0.0
    for was in before.players:
        player, after = people.player(ctx.db, round.club, was.id), copy(was)
        after.note_round(
            played_at, round.day or "", founding=is_founding(before.first_round_at, played_at)
        )
        if player.standing == after.standing:
            player.standing = was.standing
        player.days_played, player.last_day = was.days_played, was.last_day
        player.last_played_at = was.last_played_at
        people.PLAYERS.save(ctx.db, player, round.club)


voting.MOTIONS["annul"] = voting.Motion(
    "majority", lambda _, vote: f"annul round {vote.value}", _annul
)
