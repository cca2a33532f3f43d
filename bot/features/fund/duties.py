"""A biscuit duty's life: assigned, reminded of, and dropped."""

from bot.chat.message import Message
from bot.chat.request import Place
from bot.features import days_off
from bot.features.fund.actions import DUE, DUE_SOON, OFFER, REMINDERS
from bot.features.fund.views import biscuits as views
from bot.features.rounds.actions import RESULT
from bot.features.rounds.places import place_of
from bot.features.rounds.signals import ROUND_PLAYED, ROUND_PUT_BACK
from bot.framework.context import Context
from bot.framework.registry import timer
from games.tea_game.play import BISCUIT_TIME, Result
from games.tea_game.week import day_of
from storage import duties
from storage.clubs import Club
from storage.duties import Duty
from storage.rounds import Round
from storage.timers import Timer


@ROUND_PLAYED.listen
def owe_biscuits(ctx: Context, round: Round, played: Result) -> None:
    for holder in played.biscuits:
        assign_duty(ctx, ctx.get_club(round.club), holder, round.id, place_of(round))


@ROUND_PUT_BACK.listen
def let_off_biscuits(ctx: Context, round: Round) -> None:
    for duty in duties.from_round(ctx.db, round.id):
        if duty.bought_at is None:
            drop_duty(ctx, duty)


def assign_duty(ctx: Context, club: Club, holder: str, round: int | None, place: Place) -> Duty:
    duty = duties.DUTIES.add(
        ctx.db,
        Duty(0, club.id, holder, round, place.channel, ctx.now + BISCUIT_TIME, thread=place.thread),
    )
    instants = club.hours.reminders(ctx.now, duty.due_at, club.tz, days_off.of(club))
    for kind, instant in zip(REMINDERS, instants, strict=True):
        ctx.set_timer(kind, duty.id, instant)
    return duty


def drop_duty(ctx: Context, duty: Duty) -> None:
    duties.drop(ctx.db, duty.id)
    take_down_reminders(ctx, duty)


def take_down_reminders(ctx: Context, duty: Duty) -> None:
    for key in REMINDERS.values():
        ctx.remove(key(duty.id))
    ctx.remove(OFFER(duty.id))


def offer_if_away(ctx: Context, duty: Duty) -> bool:
    """Offers a duty to the others if its holder is away when it is due, and says if so."""
    due = day_of(max(duty.due_at, ctx.now), ctx.get_club(duty.club).tz)
    if away := ctx.get_person(duty.holder).is_away(due.isoformat()):
        _show(ctx, duty, OFFER(duty.id), views.offer(duty))
    else:
        ctx.remove(OFFER(duty.id))
    return away


@timer(DUE_SOON)
@timer(DUE)
def remind(ctx: Context, due: Timer) -> None:
    duty, last = duties.get(ctx.db, due.subject), due.kind == DUE
    if duty is None or duty.bought_at is not None or ctx.get_person(duty.holder).has_left:
        return
    today = ctx.day_in(club := ctx.get_club(duty.club))
    if days_off.of(club)(today) or offer_if_away(ctx, duty):
        return
    if ctx.get_person(duty.holder).is_away(today.isoformat()):
        return
    # After an outage both can be due together, and one will do.
    if last or duty.due_at > ctx.now:
        key = REMINDERS[DUE if last else DUE_SOON](duty.id)
        _show(ctx, duty, key, views.reminder(duty, ctx.now, last=last))


def _show(ctx: Context, duty: Duty, key: str, message: Message) -> None:
    ctx.show_aside(key, message, Place(duty.channel, duty.thread), RESULT(duty.round or 0))
