"""Making a channel a club of its own."""

from msgspec.structs import replace

from bot.chat.message import Message, say
from bot.features.governance.settings import must_be_able_to_set
from bot.features.governance.views import club as views
from bot.features.rounds import schedule
from bot.framework.context import Context
from bot.framework.registry import command
from bot.language import _
from games.refusal import NotAllowed, NothingToDo
from storage import clubs, rounds
from storage.clubs import Club


@command("club split", _("Make this channel a club of its own."), aliases=("split",))
def split(ctx: Context, club: Club) -> Message:
    must_be_able_to_set(ctx, club)
    channel = ctx.place.channel
    if club.channel is not None:
        raise NothingToDo(views.SPLIT_ALREADY)
    if (round := rounds.open_in(ctx.db, club.id)) and round.channel == channel:
        raise NotAllowed(views.SPLIT_LATER)
    new = replace(
        club, id=0, channel=channel, founded_at=ctx.now, first_round_at=None, last_number=0
    )
    # A schedule stays with the channel that it posts in.
    without = club if club.schedule_channel == channel else new
    without.schedule = without.schedule_channel = None
    clubs.save(ctx.db, club)
    for each in (club, clubs.CLUBS.add(ctx.db, new)):
        schedule.set_next(ctx, each)
    ctx.announce(views.split_off(ctx.user, channel))
    return say(views.SPLIT)
