"""One private reminder, halfway through a vote, for whoever has not voted."""

from bot.chat.request import Place
from bot.features import days_off
from bot.features.votes import views, voting
from bot.features.votes.actions import BALLOT, REMIND
from bot.framework.context import DIRECT_A_MINUTE, Context
from bot.framework.registry import timer
from storage import outbox, votes
from storage.timers import Timer


@timer(REMIND)
def remind(ctx: Context, due: Timer) -> None:
    vote = votes.get(ctx.db, due.subject)
    if vote is None or (closes_at := voting.closes_at(ctx, vote)) <= ctx.now:
        return
    club = ctx.get_club(vote.club)
    if (opens := days_off.next_opening(club, ctx.now)) > ctx.now:
        ctx.set_timer(REMIND, vote.id, opens)
        return
    silent = voting.present(ctx, club, votes.to_be_reminded(ctx.db, vote.id))
    shown = outbox.find(ctx.db, BALLOT(vote.id))
    reminder = views.reminder(voting.describe(ctx, vote), vote, closes_at, shown)
    for voter in silent[:DIRECT_A_MINUTE]:
        votes.note_reminder(ctx.db, vote.id, voter)
        ctx.whisper(Place(vote.channel, vote.thread), voter, reminder, direct=True)
    if silent[DIRECT_A_MINUTE:]:
        ctx.set_timer(REMIND, vote.id, ctx.now + 60)
