"""One private reminder, halfway through a vote, for whoever has not voted."""

from bot.chat.request import Place
from bot.features import days_off
from bot.features.votes import views, voting
from bot.features.votes.actions import BALLOT, REMIND
from bot.framework.context import DIRECT_A_MINUTE, Context
from bot.framework.registry import timer
from storage import outbox, timers, votes
from storage.timers import Timer

_TOGETHER = 3600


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
    motion, shown = voting.describe(ctx, vote), outbox.find(ctx.db, BALLOT(vote.id))
    # One message does for every vote whose reminder is due about now.
    soon = {e.subject for e in timers.of_kind(ctx.db, REMIND) if e.due < ctx.now + _TOGETHER}
    together = [vote.id, *(each.id for each in votes.open_in(ctx.db, club.id) if each.id in soon)]
    for voter in silent[:DIRECT_A_MINUTE]:
        waiting = sum(votes.note_reminder(ctx.db, each, voter) for each in together)
        reminder = views.reminder(motion, vote, closes_at, shown, waiting - 1)
        ctx.whisper(Place(vote.channel, vote.thread), voter, reminder, direct=True)
    if silent[DIRECT_A_MINUTE:]:
        ctx.set_timer(REMIND, vote.id, ctx.now + 60)
