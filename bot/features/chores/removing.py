"""Removing a chore, and bringing it back within thirty days."""

from bot.chat.message import Message
from bot.features.chores import changes, crews, drawing, known, timetable
from bot.features.chores.actions import ASK_TO_REMOVE, BRING_BACK, FORGET, REMOVE
from bot.features.chores.views import chore as views
from bot.features.rounds.actions import CHORES
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import command, heavy, press, timer
from bot.language import _
from bot.reading.words import fold
from games.refusal import NothingToDo
from storage import chores, rounds, turns
from storage.chores import Chore
from storage.clubs import Club
from storage.timers import Timer

KEPT_DAYS = 30


@command("chore remove", _("Remove a chore."), crews.NAME, aliases=("chore delete",))
@Gate(CHORES)
def ask_to_remove(ctx: Context, club: Club, *, name: str) -> Message:
    return ask_first(ctx, *views.which(known.named(ctx, club, name)))


@press(ASK_TO_REMOVE)
@Gate(CHORES)
def ask_first(ctx: Context, chore_id: int, checksum: int) -> Message:
    return views.remove_first(known.to_change(ctx, chore_id, checksum), KEPT_DAYS)


@press(REMOVE)
@heavy
@Gate(CHORES)
def remove(ctx: Context, chore_id: int, checksum: int) -> Message:
    chore = known.to_change(ctx, chore_id, checksum)
    if rounds.open_in(ctx.db, chore.id):
        raise NothingToDo(views.OPEN_ALREADY)
    chore.removed_at = ctx.now
    _save(ctx, chore)
    ctx.set_timer(FORGET, chore.id, ctx.now + KEPT_DAYS * 86400)
    ctx.announce(views.removed(chore, ctx.user))
    return views.is_removed(chore)


@press(BRING_BACK)
@Gate(CHORES)
def bring_back(ctx: Context, key: str) -> Message:
    which = known.in_key(key)
    chore = chores.get(ctx.db, which[0])
    if chore is None or views.which(chore) != which or chore.removed_at is None:
        raise NothingToDo(views.NOT_REMOVED)
    known.must_have_a_say(ctx, chore)
    known.must_have_room(ctx, ctx.get_club(chore.club), chore.maker)
    if fold(chore.name) in (taken := {fold(each.name) for each in chores.of(ctx.db, chore.club)}):
        chore.name = chores.numbered(chore.name, taken, fold)
    chore.removed_at = None
    _save(ctx, chore)
    ctx.cancel_timer(FORGET, chore.id)
    ctx.announce(news := views.brought_back(chore, ctx.user))
    return changes.said_back(ctx, chore, news)


def _save(ctx: Context, chore: Chore) -> None:
    timetable.carry_over(ctx, chore, None)
    timetable.save(ctx, chore)
    for draw in turns.standing(ctx.db, chore.id, ctx.now):
        drawing.put_away(ctx, draw.round)


@timer(FORGET)
def forget(ctx: Context, due: Timer) -> None:
    if chore := chores.get(ctx.db, due.subject):
        changes.delete(ctx, chore)
