"""Making a channel a club of its own, and merging it back."""

from msgspec.structs import replace

from bot.chat.message import Message, line, say
from bot.features.chores import known, scheduling
from bot.features.governance.actions import MERGE, SPLIT
from bot.features.governance.known_settings import LISTED, SETTINGS
from bot.features.governance.views import club as views
from bot.features.rounds import schedule
from bot.features.rounds.actions import SCHEDULE
from bot.features.rounds.open_round import refresh_open_round
from bot.framework.context import Context, RichRefusal
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, heavy, press
from bot.language import _
from bot.reading.words import fold
from games.refusal import NotAllowed, NothingToDo
from storage import chores, clubs, duties, exemptions, ledger, members, merging, rounds, votes
from storage.clubs import Club


@command("club split", _("Make this channel a club of its own."), aliases=("split",))
@Gate(None, Role.SETTER)
def split(ctx: Context, club: Club) -> Message:
    _must_be_able_to_split(ctx, club)
    db = ctx.db
    left = views.LeftBehind(
        ledger.book(db, club.id).tin,
        len(ledger.settling(db, club.id)),
        len(duties.outstanding(db, club.id)),
        len(exemptions.whiteboard(db, club, None).exemptions),
    )
    if any(left):
        raise RichRefusal(views.split_first(club, left))
    return split_off(ctx, club)


@command(
    "club merge",
    _("Merge this channel's club back into the server's main one."),
    aliases=("merge",),
)
@heavy
@Gate(None, Role.ADMIN)
def merge(ctx: Context, club: Club) -> Message:
    db, main = ctx.db, _to_merge_into(ctx, club)
    # A schedule moves to a club that has none.
    names = (each for each in LISTED if each != "schedule" or (club.schedule and main.schedule))
    shown = ((each, SETTINGS[each].show) for each in names)
    both = ((name, show(club, ctx.policy), show(main, ctx.policy)) for name, show in shown)
    treasurer = members.treasurer(db, club.id)
    ending = views.Ending(
        [(name, own, other) for name, own, other in both if line(own) != line(other)],
        [each.text for each in clubs.rules_in_force(db, club.id)],
        club.rules != main.rules,
        club.observed != main.observed,
        treasurer.player if treasurer else None,
        [each.name for each in chores.of(db, club.id) if known.find(ctx, main, each.name)],
    )
    # Only a club that nothing has happened in can be split off again as it was.
    if any(ending) or club.last_number or not ledger.book(db, club.id).is_clear:
        raise RichRefusal(views.merge_first(ending))
    return merge_back(ctx, club)


def _to_merge_into(ctx: Context, club: Club) -> Club:
    db = ctx.db
    if club.channel is None or (main := clubs.of_channel(db, "")) is None:
        raise NothingToDo(views.NOT_SPLIT)
    if rounds.open_in(db, club.id) or votes.open_in(db, club.id):
        raise NotAllowed(views.MERGE_LATER)
    if club.money != main.money and not ledger.book(db, club.id).is_clear:
        raise NotAllowed(
            "This club holds or owes {here}, and the main club keeps {there}. "
            "Clear its kitty first.",
            here=club.currency,
            there=main.currency,
        )
    return main


@press(MERGE)
@heavy
@Gate(None, Role.ADMIN)
def merge_back(ctx: Context, club: Club) -> Message:
    main = _to_merge_into(ctx, club)
    if main.schedule is None:
        main.schedule, main.schedule_channel = club.schedule, club.schedule_channel
        main.schedule_thread, main.schedule_private = club.schedule_thread, club.schedule_private
    merging.merge(ctx.db, club, main, ctx.now, fold)
    ctx.forget_what_was_read()
    ctx.cancel_timer(SCHEDULE, club.id)
    schedule.set_next(ctx, main)
    scheduling.follow(ctx, main)
    refresh_open_round(ctx, main)
    ctx.announce(views.merged(ctx.user, ctx.place.channel))
    return say(views.MERGED, replaces=True)


def _must_be_able_to_split(ctx: Context, club: Club) -> None:
    if club.channel is not None:
        raise NothingToDo(views.SPLIT_ALREADY)
    if (round := rounds.open_in(ctx.db, club.id)) and round.channel == ctx.place.channel:
        raise NotAllowed(views.SPLIT_LATER)


@press(SPLIT)
@Gate(None, Role.SETTER)
def split_off(ctx: Context, club: Club) -> Message:
    _must_be_able_to_split(ctx, club)
    channel = ctx.place.channel
    new = replace(
        club, id=0, channel=channel, founded_at=ctx.now, first_round_at=None, last_number=0
    )
    # A schedule, or a chore that has one, stays with the channel that it posts in.
    without = club if club.schedule_channel == channel else new
    without.schedule = without.schedule_channel = without.schedule_thread = None
    clubs.save(ctx.db, club)
    new = clubs.CLUBS.add(ctx.db, new)
    for each in (club, new):
        schedule.set_next(ctx, each)
    for chore in chores.with_the_removed(ctx.db, club.id):
        if chore.channel == channel:
            chores.save(ctx.db, replace(chore, club=new.id))
    ctx.forget_what_was_read()
    ctx.announce(views.split_off(ctx.user, channel))
    return say(views.SPLIT_DONE, replaces=True)
