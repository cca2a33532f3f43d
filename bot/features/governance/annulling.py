"""Annulling the latest round, and cancelling the open one."""

from bot.chat.message import Message, Text, say
from bot.features.fund.duties import drop_duty
from bot.features.governance.actions import ANNUL, ANNUL_ROUND, CANCEL_ROUND
from bot.features.governance.views import club as views
from bot.features.rounds import closing
from bot.features.rounds.actions import REMINDER, RESULT
from bot.features.rounds.open_round import OpenRound, refresh_open_round
from bot.features.votes import voting
from bot.framework.context import Context, RichRefusal
from bot.framework.registry import command, press
from bot.language import _
from bot.language.wording import is_person
from games.refusal import NotAllowed, NothingToDo
from games.tea_game import annul as rule
from games.tea_game.whiteboard import Whiteboard
from storage import clubs, duties, exemptions, people, rounds
from storage.clubs import Club
from storage.rounds import BeforeRound, Round
from storage.votes import Vote


@command(
    "club annul",
    _("Annul the latest round: an admin can, or a majority of its players."),
    aliases=("annul",),
)
def annul(ctx: Context, club: Club) -> Message:
    round = _latest(ctx, club)[0]
    if ctx.is_admin and (open := rounds.open_in(ctx.db, club.id)):
        raise RichRefusal(views.annul_which(round, open))
    if ctx.is_admin:
        return annul_by_order(ctx, club, round.id)
    entrants = [each.player for each in rounds.fan(ctx.db, round).entrants]
    players = voting.not_barred(ctx, list(filter(is_person, entrants)))
    jury = rule.jury(ctx.user, players, voting.present(ctx, club, players))
    vote = voting.motion_by(ctx, club, ANNUL, target=round.id, value=str(round.number))
    return voting.put(ctx, vote, jury)


@press(ANNUL_ROUND)
def annul_by_order(ctx: Context, club: Club, round_id: int) -> Message:
    if not ctx.is_admin:
        raise NotAllowed(views.ONLY_ADMINS)
    vote = voting.motion_by(ctx, club, ANNUL, target=round_id)
    ctx.announce(views.by_order(_annul(ctx, club, vote), ctx.user))
    return say(views.ANNULLED, replaces=True, quiet=True)


@command("club cancel", _("Cancel the open round."), permission="admin", aliases=("cancel",))
@press(CANCEL_ROUND)
def cancel(ctx: Context, round_id: int = 0) -> Message:
    if not ctx.is_admin:
        raise NotAllowed(views.ONLY_ADMINS)
    closing.abandon(OpenRound.find(ctx, round_id), views.cancelled_by(ctx.user))
    return say(views.CANCELLED, replaces=True, quiet=True)


def _latest(ctx: Context, club: Club) -> tuple[Round, BeforeRound]:
    before = rounds.before_latest(ctx.db, club.id)
    if before is None or (round := rounds.get(ctx.db, before.round)) is None:
        raise NothingToDo(views.NONE_TO_ANNUL)
    return round, before


@voting.motion(ANNUL, views.annulling)
def _annul(ctx: Context, club: Club, vote: Vote) -> Text:
    db, (round, before) = ctx.db, _latest(ctx, club)
    if round.id != vote.target:
        raise NothingToDo(views.PLAYED_SINCE)
    drawn = duties.from_round(db, round.id)
    put_back(ctx, club, round, before)
    ctx.amend(RESULT(round.id), views.annulled_result(round))
    refresh_open_round(ctx, club)
    return views.annulled(round, biscuits_bought=any(each.bought_at is not None for each in drawn))


def put_back(ctx: Context, club: Club, round: Round, before: BeforeRound) -> None:
    db, day, ids = ctx.db, round.day or "", [each.id for each in before.players]
    annulled = rule.annul(
        rule.PlayedRound(
            round.turned_at or 0, day, rounds.fan(db, round), rounds.turned(db, round.id)
        ),
        rule.Standings(before.first_round_at, before.players),
        {each.id: each for each in people.players(db, club.id, ids)},
        exemptions.joker_day(db, club.id, day),
    )

    board = Whiteboard(club.rules, {each.player: each for each in before.exemptions})
    exemptions.save_whiteboard(db, club.id, board)
    exemptions.forget_voids(db, round)
    exemptions.save_joker_day(db, club.id, day, annulled.jokers)
    rounds.restore_records(db, club.id, before.records)
    people.PLAYERS.save_all(db, annulled.players, club.id)
    if owing := annulled.owes_again:
        duties.mark_forfeit(db, owing.forfeit, owed=is_person(owing.player))
    for duty in duties.from_round(db, round.id):
        if duty.bought_at is None:
            drop_duty(ctx, duty)
    club.first_round_at, round.status = before.first_round_at, "annulled"
    clubs.save(db, club)
    rounds.ROUNDS.save(db, round)
    rounds.forget_before(db, club.id)

    ctx.remove(REMINDER(round.id))
