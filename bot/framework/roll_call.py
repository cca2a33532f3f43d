"""What only the platform knows about people: who has gone, who is a bot, and who is in a group.

A handler cannot wait for an answer. So it is rolled back, the core asks, and it runs again.
"""

from collections.abc import Collection, Iterable, Sequence

from bot.chat.request import Group, Profile
from bot.framework import forms
from bot.framework.asking import MustAsk
from bot.framework.context import Context
from bot.framework.events import ACCOUNT_GONE, PERSON_LEFT
from bot.language import _
from bot.language.wording import is_person, who
from storage import names, people


def check_on(ctx: Context, ids: Iterable[str]) -> None:
    """Marks whoever has gone without a word, or is a bot, before they are drawn or billed."""
    if (trusted_for := ctx.answers.trusted_for) is None:
        return
    others = [each for each in ids if is_person(each) and not (ctx.asked and each == ctx.user)]
    here = {id for id, each in people.persons(ctx.db, others).items() if not each.has_left}
    lately = {e.id for e in names.of(ctx.db, others) if e.learned_at > ctx.now - trusted_for}
    for id, profile in _profiles(ctx, here - lately, marks=True).items():
        if profile.gone or profile.bot:
            mark_gone(ctx, id)
        else:
            names.NAMES.save(ctx.db, names.Name(id, profile.name, ctx.now))


def must_be_here(ctx: Context, field: str, named: Collection[str]) -> None:
    """Refuses a form's field that names someone who has left."""
    check_on(ctx, named)
    if left := [each for each in named if ctx.get_person(each).has_left]:
        raise forms.fault(field, _("{name} has left the club.", name=who(min(left))))


def bots_among(ctx: Context, ids: Iterable[str]) -> set[str]:
    """One that got in before is left out, so that it can still be named, to be taken out."""
    asked = ctx.request
    new = {each for each in {*ids, *asked.bots} if not people.is_known(ctx.db, each)}
    doubtful = new - asked.bots - {asked.user, *asked.names}
    return new & asked.bots | {id for id, each in _profiles(ctx, doubtful).items() if each.bot}


def groups(ctx: Context) -> Sequence[Group] | None:
    """Returns None if the platform has groups, and will not show them."""
    if ctx.answers.trusted_for is not None and not ctx.answers.has_groups:
        raise MustAsk(groups=True)
    return ctx.answers.groups


def mark_gone(ctx: Context, player: str) -> None:
    """Records that someone's account is deactivated, or that they have left the server."""
    if not (person := ctx.get_person(player)).gone:
        person.gone = True
        people.PEOPLE.save(ctx.db, person)
        PERSON_LEFT.send(ctx, player)
        ACCOUNT_GONE.send(ctx, player)


def _profiles(ctx: Context, ids: set[str], *, marks: bool = False) -> dict[str, Profile]:
    """Leaves out anyone whom the platform said nothing about in time."""
    known = ctx.answers.profiles
    if ctx.answers.trusted_for is not None and (unasked := ids - known.keys()):
        raise MustAsk(sorted(unasked), marks=marks)
    return {id: profile for id in sorted(ids) if (profile := known.get(id))}
