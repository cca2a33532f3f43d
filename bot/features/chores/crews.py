"""Adding people to a chore's crew, and taking them off."""

from collections.abc import Mapping, Sequence

from bot.chat.message import Control, Message
from bot.features.chores import changes, known, pages, pings
from bot.features.chores.actions import CHANGE_CREW, OFF_THE_CREW, SET_CREW, START
from bot.features.chores.views import chore as views
from bot.features.chores.views import crew as crew_views
from bot.features.rounds.actions import CHORES
from bot.features.votes import voting
from bot.framework import fields, forms, options, roll_call
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate
from bot.framework.registry import command, form, press
from bot.language import _
from bot.language.wording import names, who
from bot.reading.words import fold, quoted, runs_on, tagged
from games.refusal import BadInput, NothingToDo
from storage import undoing
from storage.chores import LONGEST_NAME, Chore
from storage.clubs import Club

NAME = options.words(
    "name", _("The name is the chore's, like minutes."), LONGEST_NAME, takes="loose", required=True
)
PEOPLE = options.people("people", _("Name its people."), or_groups=True)
# Slack's menus take this many.
_MOST_GROUPS = 100


def instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    """Offers the chore that a line begins with, or else the form for a new one."""
    name = typed.get("name", "")
    if chore := known.begun_by(ctx, club, name):
        return views.page_button(chore)
    # After "not" or "except", whoever is named may be the one to leave out.
    crew = [] if runs_on(name) else tagged(typed.get("people", ""), "@")
    return START.form(draft={"name": name, "crew": crew})


def with_groups(ctx: Context, people: Sequence[str], words: Sequence[str] = ()) -> list[str]:
    """Adds the people in each group that `words`, or a typed line's other words, name."""
    everyone = list(people)
    for word in words or getattr(people, "unknown", ()):
        groups = roll_call.groups(ctx) if word.startswith("@") else ()
        if groups is None:
            raise BadInput(
                "I can't tell who {typed} is. Slack wouldn't list its user groups just now: that "
                "takes a paid Slack plan and the usergroups:read scope.",
                typed=quoted(word),
            )
        named = (e for e in groups if fold(word[1:]) in map(fold, (e.handle, f"subteam^{e.id}")))
        if (group := next(named, None)) is None:
            raise options.not_a_person(word)
        _must_fit(group.people)
        # Nobody picked these by name, so its bots and leavers are simply not among its people.
        bots = roll_call.bots_among(ctx, group.people)
        roll_call.check_on(ctx, humans := [each for each in group.people if each not in bots])
        if not (here := voting.not_barred(ctx, humans)):
            raise BadInput("Nobody in {typed} could do a chore.", typed=quoted(word))
        everyone += here
    return _must_fit(list(dict.fromkeys(everyone)))


def _must_fit(people: Sequence[str]) -> list[str]:
    if len(people) > known.MOST_CREW:
        raise BadInput(views.too_many(known.MOST_CHORES, known.MOST_CREW))
    return list(people)


def announce(ctx: Context, chore: Chore, was: Sequence[str]) -> None:
    """Pings only those who are new to it."""
    added = [each for each in chore.crew if each not in was]
    dropped = [each for each in was if each not in chore.crew]
    others = [each for each in added if each != ctx.user]
    pinged = others if pings.may_send(ctx, chore, len(others)) else []
    ctx.announce(crew_views.changed(chore, known.crew(ctx, chore), ctx.user, pinged, dropped))


def _set(ctx: Context, chore: Chore, crew: Sequence[str], *, is_new: bool = False) -> Message:
    known.must_have_a_say(ctx, chore)
    roll_call.must_be_here(ctx, "add", {*crew} - {*chore.crew})
    if len(crew) > known.MOST_CREW:
        # Leavers give up their places, or their coming back could overfill it.
        crew = _must_fit(voting.not_barred(ctx, crew))
    now, change = changes.make(ctx, chore, is_new=is_new, crew=tuple(crew))
    announce(ctx, now, chore.crew)
    return said_back(ctx, now, change, ask_where=is_new)


def said_back(ctx: Context, chore: Chore, change: int, *, ask_where: bool = False) -> Message:
    crew = views.its_crew(chore, map(who, known.crew(ctx, chore)))
    return changes.said_back(ctx, chore, views.saved(chore, change, crew, ask_where=ask_where))


@command("chore crew", _("Name a chore and its people."), NAME, PEOPLE, instead=instead)
@Gate(CHORES)
def typed_crew(ctx: Context, club: Club, *, name: str, people: Sequence[str] = ()) -> Message:
    if not (named := with_groups(ctx, people)):
        return pages.page(ctx, known.named(ctx, club, name))
    if (chore := known.find(ctx, club, name)) is None:
        known.must_be_only_a_name(ctx, club, name)
        return _set(ctx, known.add(ctx, club, name), named, is_new=True)
    known.must_have_a_say(ctx, chore)
    if not (unnamed := [each for each in known.crew(ctx, chore) if each not in named]):
        return _set(ctx, chore, [*dict.fromkeys([*chore.crew, *named])])
    roll_call.must_be_here(ctx, "people", {*named} - {*chore.crew})
    # So many people would not fit in a button.
    asked = {"by": ctx.user, "named": named, "of": chore.crew}
    question = undoing.keep(ctx.db, changes.question_about(chore.id), asked, ctx.now)
    return crew_views.add_or_replace(chore, named, unnamed, question)


@press(SET_CREW)
@Gate(CHORES)
def answer(ctx: Context, chore_id: int, question: int, keeping: int) -> Message:
    chore = known.numbered(ctx, chore_id)
    asked = undoing.take(ctx.db, changes.question_about(chore_id), question)
    if not asked or asked["by"] != ctx.user or tuple(asked["of"]) != chore.crew:
        raise NothingToDo(crew_views.HAS_CHANGED)
    return _set(ctx, chore, [*dict.fromkeys([*(chore.crew if keeping else ()), *asked["named"]])])


def _changes(ctx: Context, club: Club, chore_id: int, checksum: int) -> list[Field]:
    known.to_change(ctx, chore_id, checksum)
    asked = [
        fields.people("add", _("Who joins it?"), ()),
        fields.people("remove", _("Who comes off it?"), ()),
    ]
    handles = sorted(f"@{each.handle}" for each in roll_call.groups(ctx) or ())
    labels = {each: each for each in handles[:_MOST_GROUPS]}
    hint = _("It adds who is in the group now.")
    group = fields.choice("group", _("Add a user group"), labels, hint=hint, optional=True)
    return [*asked, group] if labels else asked


@form(CHANGE_CREW, _changes)
@Gate(CHORES)
def change(
    ctx: Context,
    chore_id: int,
    checksum: int,
    *,
    add: Sequence[str] = (),
    remove: Sequence[str] = (),
    group: str = "",
) -> Message:
    chore = known.pressed(ctx, chore_id, checksum)
    with forms.about("group" if group else "add"):
        crew = dict.fromkeys([*chore.crew, *with_groups(ctx, add, [group] * bool(group))])
    if strangers := [each for each in remove if each not in crew or each in add]:
        why = _("Not on the crew, or also being added: {names}", names=names(strangers))
        raise forms.fault("remove", why)
    return _set(ctx, chore, [each for each in crew if each not in remove])


@command("chore leave", _("Take yourself off a chore's crew."), NAME)
@Gate(CHORES)
def leave(ctx: Context, club: Club, *, name: str) -> Message:
    return take_me_off(ctx, *views.which(known.named(ctx, club, name)))


@press(OFF_THE_CREW)
@Gate(CHORES)
def take_me_off(ctx: Context, chore_id: int, checksum: int) -> Message:
    if ctx.user not in (chore := known.pressed(ctx, chore_id, checksum)).crew:
        raise NothingToDo(crew_views.NOT_ON_IT)
    chore, undo = changes.make(ctx, chore, crew=tuple(e for e in chore.crew if e != ctx.user))
    ctx.announce(crew_views.taken_off(chore, ctx.user))
    return said_back(ctx, chore, undo)
