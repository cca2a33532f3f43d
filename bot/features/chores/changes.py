"""Saving a change to a chore, saying it back, and undoing it."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.chat.message import Message, say
from bot.features.chores import known, pages, timetable
from bot.features.chores.actions import SCHEDULE, UNDO
from bot.features.chores.views import chore as views
from bot.features.rounds.actions import CHORES
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.pages import on_top
from bot.framework.registry import press
from games.refusal import NothingToDo
from storage import chores, rounds, undoing
from storage.chores import Chore


def _subject(chore_id: int) -> str:
    return f"chore {chore_id}"


def question_about(chore_id: int) -> str:
    """Names the note that holds a typed crew, until its author says who stays."""
    return f"{_subject(chore_id)} crew"


def make(ctx: Context, was: Chore, *, is_new: bool = False, **changes: Any) -> tuple[Chore, int]:
    """Returns the chore as it now is, and the number by which the change can be undone."""
    if (chore := replace(was, **changes)) == was and not is_new:
        raise NothingToDo(views.NO_CHANGE)
    stored = msgspec.to_builtins(was)
    kept = {"by": ctx.user, "new": is_new, "was": {name: stored[name] for name in changes}}
    _save(ctx, chore, was)
    return chore, undoing.keep(ctx.db, _subject(chore.id), kept, ctx.now)


def _save(ctx: Context, chore: Chore, was: Chore) -> None:
    if chore.schedule != was.schedule:
        timetable.carry_over(ctx, chore, was.schedule)
    timetable.save(ctx, chore)


def said_back(ctx: Context, chore: Chore, note: Message) -> Message:
    return on_top(note, pages.page(ctx, chore))


@press(UNDO)
@Gate(CHORES)
def undo(ctx: Context, chore_id: int, change: int) -> Message:
    chore, kept = known.numbered(ctx, chore_id), undoing.take(ctx.db, _subject(chore_id), change)
    if not (kept and kept["by"] == ctx.user):
        raise NothingToDo("That has changed since, so there's nothing to undo.")
    ctx.announce(views.undone(chore, ctx.user))
    if kept["new"] and not rounds.latest_raised(ctx.db, chore.id):
        delete(ctx, chore)
        return say(views.UNDONE, replaces=True)
    was, chore = chore, msgspec.convert(msgspec.to_builtins(chore) | kept["was"], Chore)
    _save(ctx, chore, was)
    return said_back(ctx, chore, say(views.UNDONE))


def delete(ctx: Context, chore: Chore) -> None:
    ctx.cancel_timer(SCHEDULE, chore.id)
    for subject in (_subject(chore.id), question_about(chore.id)):
        undoing.forget(ctx.db, subject)
    chores.delete(ctx.db, chore.id)
