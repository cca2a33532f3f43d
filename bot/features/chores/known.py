"""Finding, adding and deleting a club's chores, and who has a say in each."""

import re
from collections.abc import Sequence

from bot.features.chores import drawing, views
from bot.features.chores.actions import SCHEDULE
from bot.framework.context import Context
from bot.framework.gate import Role, has_role
from bot.reading.calendar import DAYS
from bot.reading.languages import in_english
from bot.reading.words import fold, quoted, runs_on
from games.refusal import Ambiguous, BadInput, NotAllowed, NothingToDo
from storage import chores, rounds, undoing
from storage.clubs import Club

MOST_CHORES, MOST_CREW = 25, 50
_ONESELF = re.compile(r"\b(?:me|myself|ich|mich|mir|moi|yo|mí|eu|mim)\b")
# "The minutes" is a chore, so only a number or a day counts as a time here.
_WHEN = re.compile(rf"\b\d| (?:today|tomorrow|daily|weekly|every|{'|'.join(DAYS)})s?\b")


def find(ctx: Context, club: Club, name: str) -> Club | None:
    found = (each for each in chores.of(ctx.db, club.id) if fold(each.chore or "") == fold(name))
    return next((ctx.get_club(each.id) for each in found), None)


def named(ctx: Context, club: Club, name: str) -> Club:
    if (chore := find(ctx, club, name)) is None:
        raise BadInput(views.no_such_chore(name))
    return chore


def pressed(ctx: Context, chore_id: int, checksum: int) -> Club:
    if (chore := chores.get(ctx.db, chore_id)) is None or views.checksum(chore) != checksum:
        raise NothingToDo(views.GONE)
    return chore


def add(ctx: Context, club: Club, name: str) -> Club:
    if len(chores.of(ctx.db, club.id)) >= MOST_CHORES:
        raise NotAllowed(views.too_many(MOST_CHORES, MOST_CREW))
    chore = chores.add(ctx.db, club, name, ctx.now)
    drawing.follow(ctx, club)
    return ctx.get_club(chore.id)


def undo_subject(chore_id: int) -> str:
    return f"chore {chore_id}"


def delete(ctx: Context, chore: Club) -> None:
    ctx.cancel_timer(SCHEDULE, chore.id)
    undoing.forget(ctx.db, undo_subject(chore.id))
    chores.delete(ctx.db, chore.id)


def checked(people: Sequence[str]) -> tuple[str, ...]:
    if unknown := getattr(people, "unknown", ()):
        raise BadInput(views.not_people(unknown))
    if len(people) > MOST_CREW:
        raise BadInput(views.too_many(MOST_CHORES, MOST_CREW))
    return tuple(people)


def begun_by(ctx: Context, club: Club, text: str) -> Club | None:
    """Finds the chore with the longest name that the text begins with."""
    begun = (
        each
        for each in chores.of(ctx.db, club.id)
        if re.match(rf"{re.escape(fold(each.chore or ''))}(?!\w)", fold(text))
    )
    return max(begun, key=lambda each: len(each.chore or ""), default=None)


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


def has_a_say(ctx: Context, chore: Club) -> bool:
    """With no crew, a chore's people are those in its first draw."""
    its_own = chore.crew
    # Later draws do not count, because anyone can start one and name themselves.
    if not its_own and (first := rounds.earliest(ctx.db, chore.id)):
        its_own = tuple(each.player for each in rounds.fan(ctx.db, first).entrants)
    return not its_own or ctx.user in its_own or has_role(ctx, Role.OFFICIAL, chore.parent)


def must_have_a_say(ctx: Context, chore: Club) -> None:
    if not has_a_say(ctx, chore):
        raise NotAllowed(views.ONLY_ITS_OWN)
