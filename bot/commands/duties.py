"""A biscuit duty's life: assigned, reminded of, and dropped."""

from bot.chat.message import Button, Text, When, say
from bot.chat.request import Place
from bot.chat.wording import who
from bot.framework.context import Context
from bot.framework.registry import timer
from games.tea_game.play import BISCUIT_TIME
from storage import duties
from storage.duties import Duty
from storage.timers import Timer

REMINDERS = ("biscuits-soon", "biscuits-due")


def assign_duty(ctx: Context, holder: str, round: int | None, channel: str) -> Duty:
    duty = duties.DUTIES.add(
        ctx.db, Duty(0, ctx.club.id, holder, round, channel, ctx.now + BISCUIT_TIME)
    )
    instants = ctx.club.hours.reminders(ctx.now, duty.due_at, ctx.zone)
    for kind, instant in zip(REMINDERS, instants, strict=True):
        ctx.set_timer(kind, duty.id, instant)
    return duty


def drop_duty(ctx: Context, duty: Duty) -> None:
    duties.drop(ctx.db, duty.id)
    take_down_reminders(ctx, duty)


def take_down_reminders(ctx: Context, duty: Duty) -> None:
    for kind in REMINDERS:
        ctx.remove(f"{kind}:{duty.id}")


def describe(ctx: Context, duty: Duty) -> Text:
    state = ", overdue since " if duty.due_at <= ctx.now else ", by "
    return who(duty.holder), state, When(duty.due_at)


def buttons(ctx: Context, owed: list[Duty], user: str) -> list[Button | None]:
    mine = next((each for each in owed if each.holder == user), None)
    overdue = next((each for each in owed if each.due_at <= ctx.now and each.holder != user), None)
    return [
        Button("Bought them", f"bought:{mine.id}") if mine else None,
        Button("Propose a forfeit", f"overdue:{overdue.id}") if overdue else None,
    ]


@timer("biscuits-soon")
@timer("biscuits-due")
def remind(ctx: Context, due: Timer) -> None:
    duty = duties.get(ctx.db, due.subject)
    if duty is None or duty.bought_at is not None:
        return
    # After an outage both can be due together, and one will do.
    if due.kind == REMINDERS[0] and duty.due_at <= ctx.now:
        return
    last = "Last reminder: the" if due.kind == REMINDERS[1] else "The"
    tense = "were" if duty.due_at < ctx.now else "are"
    reminder = say(
        (
            "🍪 ",
            who(duty.holder, ping=True),
            f": {last} biscuits {tense} due ",
            When(duty.due_at),
            ".",
        ),
        rows=[buttons(ctx, [duty], duty.holder) + buttons(ctx, [duty], "")],
    )
    ctx.show(f"{due.kind}:{duty.id}", reminder, Place(duty.channel))
