"""Starting a chore, and its options: where it is done, by how many, and its reminder."""

from collections.abc import Sequence

from bot.chat.message import Message
from bot.features.chores import changes, crews, known, scheduling
from bot.features.chores.actions import CHANGE_OPTIONS, NEEDS_THE_OFFICE, START
from bot.features.chores.views import chore as views
from bot.features.chores.views import schedule as schedule_views
from bot.features.rounds.actions import CHORES
from bot.framework import fields, forms, roll_call
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate
from bot.framework.registry import form, press
from bot.language import _, formats
from games.rota.recurrence import Recurrence
from storage.chores import LONGEST_NAME
from storage.clubs import Club

MOST_NEEDED = 6
_REMINDERS = (3600, 4 * 3600, 86400, 3 * 86400)


def _where(*, in_office: bool) -> Field:
    labels = {"office": _("Yes: only people who are in"), "anywhere": _("No: people at home too")}
    value = "office" if in_office else "anywhere"
    return fields.choice("where", _("Does it need the office?"), labels, value)


def _new(ctx: Context, club: Club) -> list[Field]:
    anyone = _("With nobody named, people join each draw.")
    by_hand = _("With no day, it is drawn only by hand. Its page has rarer schedules.")
    return [
        fields.text("name", _("What is the chore?"), hint=_("Like: dishwasher"), most=LONGEST_NAME),
        fields.people("crew", _("Who shares it?"), (), hint=anyone),
        fields.weekdays("days", _("Draw on these days"), (), hint=by_hand),
        fields.time(ctx, club, "time", _("At what time?"), None, optional=True),
        _where(in_office=True),
    ]


@form(START, _new)
@Gate(CHORES)
def start(
    ctx: Context,
    club: Club,
    *,
    name: str,
    where: str,
    crew: Sequence[str] = (),
    days: tuple[int, ...] = (),
    time: int | None = None,
) -> Message:
    if known.find(ctx, club, name):
        raise forms.fault("name", _("There is a chore of that name already."))
    if bool(days) == (time is None):
        raise forms.fault("time" if days else "days", schedule_views.DAYS_AND_A_TIME)
    with forms.about("crew"):
        roll_call.must_be_here(ctx, "crew", crew := crews.with_groups(ctx, crew))
    chore, change = changes.make(
        ctx,
        known.add(ctx, club, name),
        is_new=True,
        crew=tuple(crew),
        in_office=where == "office",
        **scheduling.held_here(ctx, None if time is None else Recurrence(days, (time,))),
    )
    crews.announce(ctx, chore, ())
    if chore.schedule:
        scheduling.announce(ctx, chore)
    return crews.said_back(ctx, chore, change)


def _options(ctx: Context, club: Club, chore_id: int, checksum: int) -> list[Field]:
    chore = known.to_change(ctx, chore_id, checksum)
    numbers = {str(each): str(each) for each in range(1, MOST_NEEDED + 1)}
    waits = {str(each): _("After {time}", time=formats.duration(each)) for each in _REMINDERS}
    return [
        _where(in_office=chore.in_office),
        fields.choice("needs", _("How many people does it take?"), numbers, str(chore.needs)),
        fields.choice(
            "remind",
            _("Remind them if it isn't done?"),
            {"0": _("No reminder"), **waits},
            str(chore.remind_after),
            hint=_("It comes once, privately, in working hours."),
        ),
    ]


@form(CHANGE_OPTIONS, _options)
@Gate(CHORES)
def set_options(
    ctx: Context, chore_id: int, checksum: int, *, where: str, needs: str, remind: str
) -> Message:
    chosen = {"in_office": where == "office", "needs": int(needs), "remind_after": int(remind)}
    return _change(ctx, chore_id, checksum, **chosen)


@press(NEEDS_THE_OFFICE)
@Gate(CHORES)
def needs_the_office(ctx: Context, chore_id: int, checksum: int) -> Message:
    return _change(ctx, chore_id, checksum, in_office=True)


def _change(ctx: Context, chore_id: int, checksum: int, **chosen: int) -> Message:
    was = known.to_change(ctx, chore_id, checksum)
    chore, change = changes.make(ctx, was, is_new=False, **chosen)
    ctx.announce(views.options_changed(chore, ctx.user))
    return changes.said_back(ctx, chore, views.saved(chore, change))
