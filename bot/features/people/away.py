"""Time away: one's own, and anyone's for an admin."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import partial

import msgspec

from bot.chat.message import Control, Message, Text
from bot.features.chores import pages
from bot.features.fund.duties import offer_if_away
from bot.features.people import views
from bot.features.people.actions import AWAY_PAGE, CHANGE_AWAY, GO_AWAY, UNDO_AWAY
from bot.framework import fields, forms, options
from bot.framework.context import Context
from bot.framework.events import IN_THE_CLUB
from bot.framework.fields import Field
from bot.framework.gate import Gate, Given, Role
from bot.framework.registry import command, form, press
from bot.language import _
from bot.language.formats import listed
from bot.reading.dates import (
    Absence,
    check_ahead,
    few_enough,
    read_absence,
    read_stretches,
    spell_stretch,
)
from bot.reading.words import fold, is_no, tagged
from games.refusal import Ambiguous, BadInput, NotAllowed, NothingToDo
from games.tea_game.week import Stretch, day_of
from storage import clubs, duties, people, undoing
from storage.clubs import Club
from storage.people import Person

_MOST_TRIED = 10


def preview(typed: str, given: Mapping[str, str], club: Club, now: float) -> Text:
    if given.get("setting", "away") != "away":
        return None
    return listed(map(spell_stretch, read_absence(typed, day_of(now, club.tz)).stretches))


def _likely(ctx: Context, club: Club, text: str) -> Stretch | None:
    """Reads the longest run of words that can be read."""
    words, read = text.split()[:_MOST_TRIED], partial(read_stretches, today=ctx.day_in(club))
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            with suppress(BadInput, Ambiguous):
                return ctx.read(club, read, " ".join(words[start : start + length]))[0]
    return None


def form_instead(ctx: Context, club: Club, player: str, text: str) -> Control:
    """Fills in the form with what can be read of a line."""
    today = ctx.day_in(club)
    first, last = _likely(ctx, club, text) or (today, None)
    # One day among other words is more likely a beginning, unless it is today.
    ends = last and (first < last or last == today)
    return GO_AWAY.form(player, draft={"first": str(first), "last": str(last) if ends else ""})


def _instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    player, *_others = [*tagged(typed.get("player", ""), "@"), ctx.user]
    return form_instead(ctx, club, player, typed.get("when", ""))


@command(
    "players away",
    _("Who is away. An admin can also set it for someone."),
    options.person("player", _("Name the player."), required=False),
    options.words(
        "when", _("When is like: tomorrow, next week, 3 June to 10 June, or off."), preview=preview
    ),
    instead=_instead,
)
@press(AWAY_PAGE)
@Gate(None)
def away(
    ctx: Context, club: Club, page: int = 1, *, player: str | None = None, when: str | None = None
) -> Message:
    if when:
        return change(ctx, club, player or ctx.user, when)
    today = ctx.day_in(club)
    known = [ctx.get_person(player)] if player else people.with_absences(ctx.db)
    return views.who_is_away({each.id: each.absences(today) for each in known}, today, page)


def change(ctx: Context, club: Club, player: str, text: str) -> Message:
    _must_be_theirs_to_set(ctx, player)
    person, today = ctx.get_person(player), ctx.day_in(club)
    before = person.absences(today)
    later = [each for each in before if not each.has(today)]
    if fold(text) == "back" and not person.is_away(today.isoformat()):
        raise NothingToDo(views.NOT_AWAY)
    if is_no(text) or fold(text) == "back":
        # Coming back ends this absence. For someone who is here, it clears those to come.
        absence, kept = Absence([]), later if person.is_away(today.isoformat()) else []
    else:
        absence = ctx.read(club, lambda typed: read_absence(typed, today), text)
        from_now = any(each.first <= today < each.last for each in absence.stretches)
        kept = later if from_now or fold(text).startswith(("until", "till")) else list(before)
    return _set(ctx, club, person, [*kept, *absence.stretches], absence.or_only_on)


def _dates(ctx: Context, club: Club, player: str, ending: int = 0) -> list[Field]:
    today = ctx.day_in(club)
    mine = (e for e in ctx.get_person(player).absences(today) if e.last.toordinal() == ending)
    first, last = next(mine, (today, None))
    return [
        fields.day(ctx, club, "first", _("First day away"), first),
        fields.day(ctx, club, "last", _("Last day away"), last),
    ]


def _theirs_to_set(ctx: Context, given: Given) -> Gate | None:
    return None if given["player"] == ctx.user else Gate(None, Role.ADMIN)


@form(CHANGE_AWAY, _dates)
@Gate(None, Role.EVEN_THE_BARRED, then=_theirs_to_set)
def change_dates(
    ctx: Context, club: Club, player: str, ending: int, *, first: date, last: date
) -> Message:
    person, today = ctx.get_person(player), ctx.day_in(club)
    with forms.about("last"):
        check_ahead(Stretch(first, last), today)
    kept = [each for each in person.absences(today) if each.last.toordinal() != ending]
    return _set(ctx, club, person, [*kept, Stretch(first, last)])


@form(GO_AWAY, _dates)
@Gate(None, Role.EVEN_THE_BARRED, then=_theirs_to_set)
def go_away(ctx: Context, club: Club, player: str, *, first: date, last: date) -> Message:
    return change_dates(ctx, club, player, 0, first=first, last=last)


def _set(
    ctx: Context,
    club: Club,
    person: Person,
    stretches: list[Stretch],
    or_only_on: date | None = None,
) -> Message:
    today = ctx.day_in(club)
    undo = undoing.keep(ctx.db, f"away {person.id}", {"away": person.absences(today)}, ctx.now)
    _plan(ctx, person, stretches, today)
    said = views.absences(person, mine=person.id == ctx.user, undo=undo, or_only_on=or_only_on)
    return pages.with_what_they_have(ctx, club, said)


@IN_THE_CLUB.listen
def button(ctx: Context, club: Club) -> list[Control]:
    return [AWAY_PAGE.button(_("Who is away"), 1)]


@press(UNDO_AWAY)
@Gate(None, Role.EVEN_THE_BARRED)
def undo(ctx: Context, club: Club, player: str, change: int, only_on: int) -> Message:
    _must_be_theirs_to_set(ctx, player)
    if (before := undoing.take(ctx.db, f"away {player}", change)) is None:
        raise NothingToDo(views.AWAY_HAS_CHANGED)
    stretches, today = msgspec.convert(before["away"], list[Stretch]), ctx.day_in(club)
    if 0 <= only_on - today.toordinal() < 800:
        stretches.append(Stretch(day := date.fromordinal(only_on), day))
    _plan(ctx, person := ctx.get_person(player), stretches, today)
    return views.absences(person, mine=player == ctx.user)


def _must_be_theirs_to_set(ctx: Context, player: str) -> None:
    if player != ctx.user and not ctx.is_admin:
        raise NotAllowed(views.ONLY_ADMINS_SET_AWAY)


def _plan(ctx: Context, person: Person, stretches: list[Stretch], today: date) -> None:
    person.plan_absences(stretches, today)
    few_enough(person.away)
    people.PEOPLE.save(ctx.db, person)
    for club in clubs.every(ctx.db):
        for duty in duties.outstanding(ctx.db, club.id):
            if duty.holder == person.id:
                offer_if_away(ctx, duty)
