"""Annulling the latest round, and cancelling the open one."""

from bot.chat.message import Message, Text, say
from bot.features.governance.actions import ANNUL, ANNUL_ROUND, CANCEL_ROUND
from bot.features.governance.views import club as views
from bot.features.rounds import closing
from bot.features.rounds.actions import LIVE, RESULT
from bot.features.rounds.open_round import OpenRound, refresh_open_round
from bot.features.rounds.places import place_of
from bot.features.rounds.putting_back import put_back
from bot.features.votes import voting
from bot.framework.context import Context, RichRefusal
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, press
from bot.language import _
from bot.language.wording import is_person
from games.refusal import NothingToDo
from games.tea_game import annul as rule
from storage import duties, rounds
from storage.clubs import Club
from storage.rounds import BeforeRound, Round
from storage.votes import Vote


@command(
    "club annul",
    _("Annul the latest round: an admin can, or a majority of its players."),
    aliases=("annul",),
)
@Gate(None)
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
@Gate(None, Role.ADMIN)
def annul_by_order(ctx: Context, club: Club, round_id: int) -> Message:
    vote = voting.motion_by(ctx, club, ANNUL, target=round_id)
    ctx.announce(views.by_order(_annul(ctx, club, vote), ctx.user))
    return say(views.ANNULLED, replaces=True, quiet=True)


@command("club cancel", _("Cancel the open round."), aliases=("cancel",))
@press(CANCEL_ROUND)
@Gate(None, Role.ADMIN)
def cancel(ctx: Context, round_id: int = 0) -> Message:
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
    if round.maker:
        note = say(*views.annulled_result(round).lines, panel=LIVE(round.id), quiet=True)
        ctx.whisper(place_of(round), round.maker, note)
    refresh_open_round(ctx, club)
    return views.annulled(round, biscuits_bought=any(each.bought_at is not None for each in drawn))
