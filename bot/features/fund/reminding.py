"""One private nudge for those who owe: in working hours, once a week, and not for pennies."""

from functools import partial

from bot.chat.message import Message
from bot.chat.request import Place
from bot.features import days_off
from bot.features.fund import settling
from bot.features.fund.actions import FUND, NUDGES, REMIND
from bot.features.fund.views import reminding as views
from bot.features.votes import voting
from bot.framework.context import DIRECT_A_MINUTE, Context
from bot.framework.gate import Gate, Role, has_role, is_on
from bot.framework.registry import press, timer
from bot.language.wording import is_person
from games.refusal import NotAllowed
from games.tea_game.fund import small_change
from games.tea_game.players import DAY
from storage import clubs, ledger, members
from storage.clubs import Club
from storage.members import Member
from storage.timers import Timer

_BETWEEN_NUDGES = 7 * DAY


@press(REMIND)
@Gate(FUND)
def remind(ctx: Context, club: Club) -> Message:
    if ledger.balance(ctx.db, club.id, ctx.user) <= 0 and not has_role(ctx, Role.TREASURER):
        raise NotAllowed(views.NOT_OWED)
    debtors = [each.debtor for each in ledger.settling(ctx.db, club.id) if each.debtor != ctx.user]
    every = (members.get(ctx.db, club.id, each) for each in filter(is_person, debtors))
    due = [each for each in every if not each.nudge_about and _to_ask_for(ctx, club, each)]
    for member in due:
        member.nudge_about = ctx.place.channel
    members.MEMBERS.save_all(ctx.db, due, club.id)
    opens = days_off.next_opening(club, ctx.now)
    if due:
        _send_what_is_due(ctx)
    least = small_change(club.decimals)
    return views.reminded(club, len(due), least, opens if opens > ctx.now else None)


@timer(NUDGES)
def send_later(ctx: Context, due: Timer) -> None:
    _send_what_is_due(ctx)


def _send_what_is_due(ctx: Context) -> None:
    later = []
    for club in clubs.every(ctx.db):
        if not (waiting := members.to_be_nudged(ctx.db, club.id)):
            continue
        if (opens := days_off.next_opening(club, ctx.now)) > ctx.now:
            later.append(opens)
            continue
        for member in waiting[:DIRECT_A_MINUTE]:
            _nudge(ctx, club, member)
        later += [ctx.now + 60] * (len(waiting) > DIRECT_A_MINUTE)
    if later:
        ctx.set_timer(NUDGES, 0, min(later))


def _to_ask_for(ctx: Context, club: Club, member: Member) -> int:
    """Returns what someone owes, or 0 if they are not to be nudged for it."""
    if member.nudged_at and ctx.now < member.nudged_at + _BETWEEN_NUDGES:
        return 0
    owed = settling.still_to_pay(ctx, club, member.player)
    is_here = is_on(ctx, FUND) and voting.present(ctx, club, [member.player])
    return owed if is_here and owed >= small_change(club.decimals) else 0


def _nudge(ctx: Context, club: Club, member: Member) -> None:
    place, member.nudge_about = Place(member.nudge_about or ""), None
    if owed := _to_ask_for(ctx, club, member):
        member.nudged_at = ctx.now
        nudge = views.nudge(club, owed, place.channel, members.treasurer(ctx.db, club.id))
        asker = (ctx.place, ctx.user) if ctx.asked else None
        refused = partial(_note_refusal, club.id, member.player, asker)
        ctx.whisper(place, member.player, nudge, refused, direct=True)
    members.MEMBERS.save(ctx.db, member, club.id)


def _note_refusal(club: int, person: str, asker: tuple[Place, str] | None, ctx: Context) -> None:
    """A nudge that never arrived does not use up the week's."""
    if (member := members.get(ctx.db, club, person)).nudged_at:
        member.nudged_at = None
        members.MEMBERS.save(ctx.db, member, club)
    if asker:
        ctx.whisper(*asker, views.not_delivered(person))
