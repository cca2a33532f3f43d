"""Starting a chore, changing its crew and schedule, and undoing that."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import msgspec

from bot.chat.message import Control, Message, say
from bot.features.chores import drawing, known, views
from bot.features.chores.actions import CHANGE, CHORES_PAGE, OFF_THE_CREW, START, UNDO
from bot.features.rounds.actions import CHORES
from bot.features.rounds.schedule import post_here, read_for
from bot.framework import fields, forms, options
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate
from bot.framework.registry import command, form, press
from bot.language import _
from bot.reading.words import Unclear, runs_on, tagged
from games.refusal import BadInput, NothingToDo
from games.tea_game.week import Schedule
from storage import chores, clubs, rounds, undoing
from storage.chores import LONGEST_NAME
from storage.clubs import Club

NAME = options.words(
    "name", _("The name is the chore's, like minutes."), LONGEST_NAME, takes="loose", required=True
)
PEOPLE = options.people("people", _("Name its people."))


_SCHEDULE = ("schedule", "schedule_channel", "schedule_thread", "schedule_private")


def instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    """Offers the chore that a line begins with, or else the form for a new one."""
    name = typed.get("name", "")
    if chore := known.begun_by(ctx, club, name):
        return views.page_button(chore)
    # After "not" or "except", whoever is named may be the one to leave out.
    crew = [] if runs_on(name) else tagged(typed.get("people", ""), "@")
    return START.form(draft={"name": name, "crew": crew})


@command("chore crew", _("Name a chore and its people."), NAME, PEOPLE, instead=instead)
@Gate(CHORES)
def typed_crew(ctx: Context, club: Club, *, name: str, people: Sequence[str] = ()) -> Message:
    if not people:
        return views.crew(known.named(ctx, club, name), None)
    if chore := known.find(ctx, club, name):
        return _arrange(ctx, chore, crew=known.checked(people))
    known.must_be_only_a_name(ctx, club, name)
    return start(ctx, club, name=name, crew=people)


def _schedule_instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    chore = known.begun_by(ctx, club, typed.get("name", ""))
    return (
        CHANGE.form(chore.id, views.checksum(chore))
        if chore
        else CHORES_PAGE.button(_("Chores"), 1)
    )


@command(
    "chore schedule",
    _("Draw for a chore by the clock, in this channel."),
    options.words("name", _("The name is the chore's, like minutes."), required=True),
    options.words("when", _("When is like monday 9:30, or off.")),
    instead=_schedule_instead,
)
@Gate(CHORES)
def typed_schedule(ctx: Context, club: Club, *, name: str, when: str = "") -> Message:
    # Typed as one line, the name ends where a known one does.
    words = name.split()
    cuts = [len(words)] if when else range(min(len(words), LONGEST_NAME), 0, -1)
    found = (at for at in cuts if known.find(ctx, club, " ".join(words[:at])))
    cut = next(found, len(words) if when else 1)
    name = " ".join(words[:cut])
    chore, before = known.named(ctx, club, name), "" if when else f"{name} "
    if not (when := when or " ".join(words[cut:])):
        raise BadInput(views.SAY_WHEN)
    known.must_have_a_say(ctx, chore)
    try:
        schedule = ctx.read(club, partial(read_for, chore), when)
    except Unclear as unclear:
        unclear.meanings = [each._replace(text=before + each.text) for each in unclear.meanings]
        raise
    return _arrange(ctx, chore, schedule=schedule)


def _fields(
    ctx: Context, club: Club, crew: Sequence[str], schedule: Schedule | None
) -> list[Field]:
    anyone, by_hand = (
        _("With nobody named, people join each draw."),
        _("With no day, it is drawn only by hand."),
    )
    return [
        fields.people("crew", _("Who shares it?"), crew, hint=anyone),
        fields.weekdays(
            "days", _("Draw on these days"), schedule.days if schedule else (), hint=by_hand
        ),
        fields.time(
            ctx,
            club,
            "time",
            _("At what time?"),
            schedule.times[0] if schedule else None,
            optional=True,
        ),
    ]


def _new(ctx: Context, club: Club) -> list[Field]:
    name = fields.text(
        "name", _("What is the chore?"), hint=_("Like: dishwasher"), most=LONGEST_NAME
    )
    return [name, *_fields(ctx, club, (), None)]


@form(START, _new)
@Gate(CHORES)
def start(
    ctx: Context,
    club: Club,
    *,
    name: str,
    crew: Sequence[str] = (),
    days: tuple[int, ...] = (),
    time: int | None = None,
) -> Message:
    with forms.about("name"):
        if known.find(ctx, club, name):
            raise BadInput("There is a chore of that name already.")
    with forms.about("days"):
        if time is not None and not days:
            raise BadInput(views.DAYS_AND_A_TIME)
    changes = _changes(chore := known.add(ctx, club, name), crew, days, time)
    return _arrange(ctx, chore, is_new=True, **{"crew": ()} | changes)


def _present(ctx: Context, club: Club, chore_id: int, checksum: int) -> list[Field]:
    known.must_have_a_say(ctx, chore := known.pressed(ctx, chore_id, checksum))
    return _fields(ctx, club, chore.crew, chore.schedule)


@form(CHANGE, _present)
@Gate(CHORES)
def change(
    ctx: Context,
    chore_id: int,
    checksum: int,
    *,
    crew: Sequence[str] = (),
    days: tuple[int, ...] = (),
    time: int | None = None,
) -> Message:
    chore = known.pressed(ctx, chore_id, checksum)
    return _arrange(ctx, chore, **_changes(chore, crew, days, time))


def _changes(
    chore: Club, crew: Sequence[str], days: tuple[int, ...], time: int | None
) -> dict[str, Any]:
    with forms.about("crew"):
        crew = known.checked(crew)
    with forms.about("time"):
        if days and time is None:
            raise BadInput(views.DAYS_AND_A_TIME)
    # The form shows only the first of a day's times, so left alone it keeps them all.
    times = (
        chore.schedule.times if chore.schedule and chore.schedule.times[0] == time else (time or 0,)
    )
    schedule = Schedule(days, times) if days else None
    changes: dict[str, Any] = {"crew": crew} if set(crew) != set(chore.crew) else {}
    return changes | ({"schedule": schedule} if schedule != chore.schedule else {})


def _arrange(ctx: Context, chore: Club, *, is_new: bool = False, **changes: Any) -> Message:
    """Changes a chore's `crew` or `schedule`, announces it, and says it back."""
    known.must_have_a_say(ctx, chore)
    undo = _keep(ctx, chore, is_new=is_new) if changes else None
    if "crew" in changes:
        chore.crew = changes["crew"]
        ctx.announce(views.crew(chore, ctx.user))
    if "schedule" in changes:
        chore.schedule = changes["schedule"]
        post_here(ctx, chore)
        ctx.announce(views.scheduled(chore, ctx.user, drawing.set_next(ctx, chore)))
    clubs.save(ctx.db, chore)
    return views.said_back(chore, undo)


@command("chore leave", _("Take yourself off a chore's crew."), NAME)
@Gate(CHORES)
def leave(ctx: Context, club: Club, *, name: str) -> Message:
    chore = known.named(ctx, club, name)
    return take_me_off(ctx, chore.id, views.checksum(chore))


@press(OFF_THE_CREW)
@Gate(CHORES)
def take_me_off(ctx: Context, chore_id: int, checksum: int) -> Message:
    if ctx.user not in (chore := known.pressed(ctx, chore_id, checksum)).crew:
        raise NothingToDo(views.NOT_ON_THE_CREW)
    undo = _keep(ctx, chore)
    chore.crew = tuple(each for each in chore.crew if each != ctx.user)
    clubs.save(ctx.db, chore)
    ctx.announce(views.taken_off(chore, ctx.user))
    return views.said_back(chore, undo)


def _keep(ctx: Context, chore: Club, *, is_new: bool = False) -> int:
    stored = msgspec.to_builtins(chore)
    before = {name: stored[name] for name in ("crew", *_SCHEDULE)}
    kept = {"by": ctx.user, "new": is_new, "was": before}
    return undoing.keep(ctx.db, known.undo_subject(chore.id), kept, ctx.now)


@press(UNDO)
@Gate(CHORES)
def undo(ctx: Context, chore_id: int, change: int) -> Message:
    kept = undoing.take(ctx.db, known.undo_subject(chore_id), change)
    chore = chores.get(ctx.db, chore_id)
    if not (kept and chore and kept["by"] == ctx.user):
        raise NothingToDo("That has changed since, so there's nothing to undo.")
    ctx.announce(views.undone(chore, ctx.user))
    if kept["new"] and not rounds.latest_raised(ctx.db, chore.id):
        known.delete(ctx, chore)
        return say(views.UNDONE, replaces=True)
    chore = ctx.loaded_clubs[chore.id] = msgspec.convert(
        msgspec.to_builtins(chore) | kept["was"], Club
    )
    clubs.save(ctx.db, chore)
    drawing.set_next(ctx, chore)
    return views.said_back(chore, None)
