"""The votes that wait for someone, on their page and on the home, and who voted which way."""

from bot.chat.message import Control, Message
from bot.features.votes import views
from bot.features.votes.actions import (
    BALLOTS_PAGE,
    VOTES_PAGE,
)
from bot.features.votes.voting import describe
from bot.framework.context import Context
from bot.framework.events import IN_THE_CLUB, WAITING_FOR_YOU, Waiting
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, page_of
from bot.language import _
from games.refusal import NothingToDo
from storage import votes
from storage.clubs import Club


@command("club votes", _("The open votes that are waiting for yours."), aliases=("votes", "vote"))
@page_of(VOTES_PAGE)
@Gate(None)
def still_to_vote(ctx: Context, club: Club) -> Message:
    """Shows a vote again, since its message can scroll away or be in another channel."""
    return views.page(next(iter(next_vote(ctx, club)), None))


@WAITING_FOR_YOU.listen
def next_vote(ctx: Context, club: Club) -> list[Waiting]:
    open = votes.open_in(ctx.db, club.id)
    mine = [each for each in open if ctx.user in votes.count(ctx.db, each).who(None)]
    return [views.waiting(describe(ctx, each), each, len(mine)) for each in mine[:1]]


@IN_THE_CLUB.listen
def button(ctx: Context, club: Club) -> list[Control]:
    return [VOTES_PAGE.button(_("Vote or propose"))]


@page_of(BALLOTS_PAGE)
@Gate(None)
def who_voted(ctx: Context, vote_id: int) -> Message:
    if (vote := votes.get(ctx.db, vote_id)) is None:
        raise NothingToDo(views.HAS_ENDED)
    theirs = vote.proposer == ctx.user or Gate(None, Role.ADMIN).admits(ctx, {})
    tally = votes.count(ctx.db, vote)
    return views.ballots(describe(ctx, vote), vote, tally, ctx.user, may_withdraw=theirs)
