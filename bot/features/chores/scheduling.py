"""Setting a chore's schedule, and drawing for it by the clock."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.chat.message import Control, Message
from bot.chat.request import Place
from bot.features.chores import changes, drawing, known, timetable
from bot.features.chores.actions import CHANGE_SCHEDULE, CHORES_PAGE, SCHEDULE, SKIPPED
from bot.features.chores.views import schedule as views
from bot.features.chores.views.chore import saved, which
from bot.features.chores.views.draw import nobody_can
from bot.features.rounds.actions import CHORES
from bot.framework import fields, forms, options
from bot.framework.context import Context
from bot.framework.events import WOKEN
from bot.framework.fields import Field
from bot.framework.gate import Gate, is_on
from bot.framework.registry import command, form, timer
from bot.language import _
from bot.reading.calendar import NotWeekly, read_schedule
from bot.reading.words import Unclear, is_no
from games.refusal import BadInput
from games.rota.recurrence import Recurrence
from games.tea_game.week import WEEKDAYS, at_minute
from storage import chores, rounds
from storage.chores import LONGEST_NAME, Chore
from storage.clubs import Club
from storage.timers import Timer


def _instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    chore = known.begun_by(ctx, club, typed.get("name", ""))
    return CHANGE_SCHEDULE.form(*which(chore)) if chore else CHORES_PAGE.button(_("Chores"), 1)


def _read(was: Recurrence | None, text: str) -> Recurrence | None:
    """Times alone keep the days that it has."""
    try:
        typed = None if is_no(text) else read_schedule(text, ())
    except NotWeekly:
        raise BadInput(views.IN_THE_FORM) from None
    if typed is None:
        return None
    if was and not typed.days:
        return replace(was, times=typed.times)
    return Recurrence(typed.days or WEEKDAYS, typed.times)


@command(
    "chore schedule",
    _("Draw for a chore by the clock, in this channel."),
    options.words("name", _("The name is the chore's, like minutes."), required=True),
    options.words("when", _("When is like monday 9:30, or off.")),
    instead=_instead,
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
        schedule = ctx.read(club, partial(_read, chore.schedule), when)
    except Unclear as unclear:
        unclear.meanings = [each._replace(text=before + each.text) for each in unclear.meanings]
        raise
    return _set(ctx, chore, schedule, here=True)


def _next_date(schedule: Recurrence | None, today: date) -> date | None:
    """Returns the date that the form shows, for a schedule that counts from one."""
    if not (schedule and schedule.start):
        return None
    counts_from_it = schedule.every == "fortnight" or not schedule.days or schedule.start > today
    return next(schedule.dates(today)) if counts_from_it else None


def _fields(ctx: Context, club: Club, chore_id: int, checksum: int) -> list[Field]:
    chore = known.to_change(ctx, chore_id, checksum)
    was, club = chore.schedule, ctx.get_club(chore.club)
    coming = views.next_draws(timetable.coming(ctx, chore), club.tz)
    days_hint, first = _("A monthly date needs none."), _next_date(was, ctx.day_in(club))
    return [
        fields.choice("repeat", _("How often?"), views.REPEATS, views.repeat(was), hint=coming),
        fields.weekdays("days", _("Draw on these days"), was.days if was else (), hint=days_hint),
        fields.day(ctx, club, "start", _("Starting on, or the monthly date"), first, optional=True),
        fields.time(
            ctx, club, "time", _("At what time?"), was.times[0] if was else None, optional=True
        ),
    ]


@form(CHANGE_SCHEDULE, _fields)
@Gate(CHORES)
def change(
    ctx: Context,
    chore_id: int,
    checksum: int,
    *,
    repeat: str,
    days: tuple[int, ...] = (),
    start: date | None = None,
    time: int | None = None,
) -> Message:
    chore = known.pressed(ctx, chore_id, checksum)
    was, club = chore.schedule, ctx.get_club(chore.club)
    if repeat == "never":
        return _set(ctx, chore, None)
    days = () if repeat == "month" else days or ((start.weekday(),) if start else ())
    if repeat == "month" and not start:
        raise forms.fault("start", views.NEEDS_A_DATE)
    if repeat != "month" and not days:
        raise forms.fault("days", views.DAYS_AND_A_TIME)
    if time is None:
        raise forms.fault("time", views.DAYS_AND_A_TIME)
    # The form shows only the first of a day's times, so left alone it keeps them all.
    times, today = was.times if was and was.times[0] == time else (time,), ctx.day_in(club)
    if was and (repeat, days, start) == (views.repeat(was), was.days, _next_date(was, today)):
        return _set(ctx, chore, replace(was, times=times))
    if repeat == "fortnight":
        soonest = today + timedelta(days=at_minute(today, times[-1], club.tz) <= ctx.now)
        first = next(Recurrence(days, times).dates(start or soonest))
        return _set(ctx, chore, Recurrence(days, times, "fortnight", start=first))
    if repeat == "week":
        return _set(ctx, chore, Recurrence(days, times, start=start))
    return _set(ctx, chore, Recurrence(days, times, "month", int(repeat) if days else 0, start))


def held_here(ctx: Context, schedule: Recurrence | None) -> dict[str, Any]:
    """Returns the changes that have a chore drawn in the asker's channel or thread."""
    channel, thread = ctx.place if schedule else (None, None)
    private = bool(schedule and ctx.request.private)
    return {"schedule": schedule, "channel": channel, "thread": thread, "private": private}


def _set(ctx: Context, was: Chore, schedule: Recurrence | None, *, here: bool = False) -> Message:
    """A form can be opened anywhere, so it leaves a scheduled chore in its channel."""
    stays = was.schedule and schedule and not here
    chore, undo = changes.make(
        ctx, was, **{"schedule": schedule} if stays else held_here(ctx, schedule)
    )
    announce(ctx, chore)
    return changes.said_back(ctx, chore, saved(chore, undo))


def announce(ctx: Context, chore: Chore) -> None:
    coming = views.next_draws(timetable.coming(ctx, chore), ctx.get_club(chore.club).tz)
    ctx.announce(views.changed(chore, ctx.user, coming))


def follow(ctx: Context, club: Club) -> None:
    for chore in chores.with_the_removed(ctx.db, club.id):
        timetable.follow(ctx, chore)


@WOKEN.listen
def bring_back_draws(ctx: Context) -> None:
    """Mends what a clock that was ahead has left, beyond the end of today in any zone."""
    for chore in chores.every(ctx.db):
        if chore.drawn_until > ctx.now + 2 * 86400:
            chore.drawn_until = ctx.now
            timetable.save(ctx, chore)


@timer(SCHEDULE)
def draw_on_schedule(ctx: Context, due: Timer) -> None:
    chore = known.numbered(ctx, due.subject)
    if timetable.coming(ctx, chore, 1)[0] > ctx.now:
        timetable.save(ctx, chore)
        return
    timetable.note_drawn(ctx, chore)
    place = Place(chore.channel or "", chore.thread)
    is_allowed = ctx.policy.allows(place.channel) and is_on(ctx, CHORES)
    if not is_allowed or rounds.open_in(ctx.db, chore.id):
        return
    if not chore.crew:
        drawing.open_round(ctx, chore, place, drawing.USUAL_WAIT, private=chore.private)
    elif present := drawing.roll(ctx, chore, chore.crew):
        drawing.at_once(ctx, chore, place, present, private=chore.private)
    elif chore.schedule and chore.schedule.is_rare:
        # It will be a while until the next, so the channel should know.
        ctx.show(
            SKIPPED(chore.id, f"{ctx.now:.0f}"), nobody_can(chore, known.crew(ctx, chore)), place
        )
    else:
        ctx.announce(nobody_can(chore, known.crew(ctx, chore)), place)
