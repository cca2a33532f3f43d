"""Finding and adding a club's chores, who has a say in each, and who can do it today."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from bot.chat.controls import unknown_control
from bot.features.chores.views import chore as views
from bot.features.votes import voting
from bot.framework.context import Context
from bot.framework.gate import Gate, Role
from bot.language.wording import is_person
from bot.reading.calendar import DAYS
from bot.reading.languages import in_english
from bot.reading.words import fold, quoted, runs_on
from games.refusal import Ambiguous, BadInput, NotAllowed, NothingToDo
from storage import chores, people
from storage.chores import Chore
from storage.clubs import Club

MOST_CHORES, MOST_EACH, MOST_CREW = 25, 10, 50
_ONESELF = re.compile(r"\b(?:me|myself|ich|mich|mir|moi|yo|mí|eu|mim)\b")
# "The minutes" is a chore, so only a number or a day counts as a time here.
_WHEN = re.compile(rf"\b\d| (?:today|tomorrow|daily|weekly|every|{'|'.join(DAYS)})s?\b")


def find(ctx: Context, club: Club, name: str) -> Chore | None:
    return next((e for e in chores.of(ctx.db, club.id) if fold(e.name) == fold(name)), None)


def named(ctx: Context, club: Club, name: str) -> Chore:
    if (chore := find(ctx, club, name)) is None:
        raise BadInput(
            "There's no chore called {typed}. `/tea chore` lists them.", typed=quoted(name)
        )
    return chore


def numbered(ctx: Context, chore_id: int) -> Chore:
    if (chore := chores.get(ctx.db, chore_id)) is None or chore.removed_at is not None:
        raise NothingToDo(views.GONE)
    return chore


def pressed(ctx: Context, chore_id: int, checksum: int) -> Chore:
    if views.which(chore := numbered(ctx, chore_id)) != (chore_id, checksum):
        raise NothingToDo(views.GONE)
    return chore


def to_change(ctx: Context, chore_id: int, checksum: int) -> Chore:
    must_have_a_say(ctx, chore := pressed(ctx, chore_id, checksum))
    return chore


def in_key(key: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,10})", key)):
        raise unknown_control()
    return int(found[1]), int(found[2])


def add(ctx: Context, club: Club, name: str) -> Chore:
    must_have_room(ctx, club, ctx.user)
    return chores.add(ctx.db, club, name, ctx.user, ctx.now)


def must_have_room(ctx: Context, club: Club, maker: str | None) -> None:
    makers = [each.maker for each in chores.of(ctx.db, club.id)]
    if len(makers) >= MOST_CHORES:
        raise NotAllowed(views.too_many(MOST_CHORES, MOST_CREW))
    if maker and makers.count(maker) >= MOST_EACH and not ctx.is_admin:
        raise NotAllowed(
            "One person can make up to {n} of a club's chores. An admin can make more.", n=MOST_EACH
        )


def begun_by(ctx: Context, club: Club, text: str) -> Chore | None:
    """Finds the chore with the longest name that the text begins with."""
    begun = (
        each
        for each in chores.of(ctx.db, club.id)
        if re.match(rf"{re.escape(fold(each.name))}(?!\w)", fold(text))
    )
    return max(begun, key=lambda each: len(each.name), default=None)


def must_be_only_a_name(ctx: Context, club: Club, name: str) -> None:
    """Refuses a typed name for a new chore that may hold stray words."""
    if (
        begun_by(ctx, club, name)
        or runs_on(name)
        or _ONESELF.search(fold(name))
        or _WHEN.search(in_english(name, club.language))
    ):
        raise Ambiguous(
            "I could misread {typed} as a chore's name, so nothing has changed.", typed=quoted(name)
        )


def has_a_say(ctx: Context, chore: Chore) -> bool:
    return ctx.user in (*chore.crew, chore.maker) or Gate(None, Role.ADMIN).admits(ctx, {})


def must_have_a_say(ctx: Context, chore: Chore) -> None:
    if not has_a_say(ctx, chore):
        raise NotAllowed(views.ONLY_ITS_OWN)


def today(ctx: Context, chore: Chore) -> date:
    return ctx.day_in(ctx.get_club(chore.club))


def crew(ctx: Context, chore: Chore) -> list[str]:
    """Leaves out whoever has left. They stay on the list, in case they come back."""
    return voting.not_barred(ctx, chore.crew)


def available(ctx: Context, chore: Chore, among: Iterable[str]) -> list[str]:
    day = today(ctx, chore)
    present = people.present(ctx.db, list(filter(is_person, among)), day.isoformat())
    return [each.id for each in present if not (chore.in_office and each.is_at_home(day))]


def in_on_other_days(ctx: Context, chore: Chore, among: Sequence[str]) -> list[str]:
    """Lists those who are not away, and whom only their usual week keeps at home."""
    day = today(ctx, chore)
    present = people.present(ctx.db, among, day.isoformat())
    at_home = {each.id for each in present if any(days.has(day) for days in each.at_home)}
    return [each.id for each in present if not (chore.in_office and each.id in at_home)]


def never_in(ctx: Context, chore: Chore, among: Sequence[str]) -> list[str]:
    """Lists those whose office days miss every day on which it is drawn."""
    days = {*chore.schedule.days} if chore.schedule and chore.in_office else set()
    weeks = {id: each.office_days for id, each in people.persons(ctx.db, among).items()}
    return [id for id, week in weeks.items() if days and week is not None and not days & {*week}]
