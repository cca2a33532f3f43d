"""Drawing for a chore when someone asks, in a way that dodges nothing."""

from collections.abc import Sequence

from bot.chat.message import Message
from bot.features.chores import afterwards, crews, drawing, known, pings, timetable
from bot.features.chores.actions import DRAW_ANOTHER, DRAW_NOW
from bot.features.chores.views import draw as views
from bot.features.chores.views.chore import OPEN_ALREADY, new_or_misspelt
from bot.features.rounds import joining, raising
from bot.features.rounds.actions import CHORES
from bot.framework import options
from bot.framework.context import Context, RichRefusal
from bot.framework.gate import Gate
from bot.framework.registry import command, press
from bot.language import _
from bot.reading.words import Meaning, Unclear, fold, nearest
from games.refusal import BadInput, NothingToDo
from games.tea_game.fan import SHORTEST_WAIT
from storage import chores, rounds
from storage.chores import Chore
from storage.clubs import Club
from storage.turns import Draw

_LONGEST_WAIT = 86400


@command(
    "chore draw",
    _("Draw for any other chore: among its crew, the people named, or whoever joins."),
    crews.NAME,
    crews.PEOPLE,
    options.duration(
        "wait",
        _("With no crew, people can join for 30s to 1d."),
        SHORTEST_WAIT,
        _LONGEST_WAIT,
        ("15m", "1h", "1d"),
    ),
    options.flag("new", _("Add new if its name is close to another's.")),
    instead=crews.instead,
)
@Gate(CHORES)
def typed_draw(
    ctx: Context,
    club: Club,
    *,
    name: str,
    people: Sequence[str] = (),
    wait: int | None = None,
    new: bool = False,
) -> Message:
    named = crews.with_groups(ctx, people)
    if (chore := known.find(ctx, club, name)) is None:
        spelt = {fold(each.name): each.name for each in chores.of(ctx.db, club.id)}
        if not new and (near := nearest(fold(name), spelt, 0.8)):
            words = ["chore draw new", name, *(f"<@{each}>" for each in named)]
            as_new = " ".join([*words, f"{wait}s" * bool(wait)])
            meanings = [Meaning(spelt[near], spelt[near]), Meaning(_("A new chore"), as_new, True)]
            raise Unclear(new_or_misspelt(name, spelt[near]), meanings)
        if not new:
            known.must_be_only_a_name(ctx, club, name)
        chore = known.add(ctx, club, name)
    return _draw(ctx, chore, named, wait)


@press(DRAW_NOW)
@Gate(CHORES)
def draw_now(ctx: Context, chore_id: int, checksum: int) -> Message:
    return _draw(ctx, known.pressed(ctx, chore_id, checksum))


@press(DRAW_ANOTHER)
@Gate(CHORES)
def draw_another(ctx: Context, chore_id: int, checksum: int) -> Message:
    return _draw(ctx, known.to_change(ctx, chore_id, checksum), is_another_turn=True)


def _draw(
    ctx: Context,
    chore: Chore,
    named: Sequence[str] = (),
    wait: int | None = None,
    *,
    is_another_turn: bool = False,
) -> Message:
    if open := rounds.open_in(ctx.db, chore.id):
        if named:
            raise NothingToDo(OPEN_ALREADY)
        return joining.join(ctx, open.id)
    raising.check_cooldown(ctx, ctx.get_club(chore.id))
    pings.spend(ctx, chore, chore.needs)
    if not (among := named or chore.crew):
        wait, private = wait or drawing.USUAL_WAIT, ctx.request.private
        round = drawing.open_round(ctx, chore, ctx.place, wait, private=private)
        return joining.join(ctx, round.id)
    if wait:
        raise BadInput(views.NO_WAIT)
    if not (present := drawing.roll(ctx, chore, among)):
        if named:
            raise RichRefusal(views.drawn(named))
        raise NothingToDo(views.NOBODY_HERE if known.crew(ctx, chore) else views.CREW_HAS_LEFT)
    absent, undone = (
        [each for each in named if each not in present],
        drawing.still_to_do(ctx, chore),
    )
    if not is_another_turn and (replaced := _replace(ctx, chore, undone, present, named)):
        return views.drawn(absent, replaced)

    # Or people could name themselves on a quiet day, and be safe on a busy one.
    if chore.crew:
        counts = {*known.available(ctx, chore, chore.crew)} <= {*present}
    else:
        counts = len(present) > chore.needs
    early = counts and timetable.is_due_today(ctx, chore)
    is_theirs = not chore.crew or known.has_a_say(ctx, chore)
    if undone and counts and chore.crew and not (is_another_turn or (early and is_theirs)):
        raise RichRefusal(views.has_it(chore, undone[0], has_a_say=is_theirs))
    if early := early and is_theirs:
        timetable.note_drawn(ctx, chore)
    # Nor can they draw outside its schedule, and count that as their own turn.
    is_extra = chore.schedule is not None and not early and not ctx.is_admin
    drawing.at_once(
        ctx,
        chore,
        ctx.place,
        present,
        private=ctx.request.private,
        terms=drawing.Terms(chore.needs, counts and is_theirs, not_for=ctx.user * is_extra),
    )
    return views.drawn(absent, early=early)


def _replace(
    ctx: Context, chore: Chore, undone: Sequence[Draw], present: Sequence[str], named: Sequence[str]
) -> list[str]:
    """Draws in place of whoever has it, if the asker may. Returns those who are replaced."""
    if own := next((each for each in undone if ctx.user in each.players), None):
        if named and not ({*afterwards.others(ctx, chore, own)} <= {*named} or ctx.is_admin):
            raise RichRefusal(views.cannot_pick(own.round))
        afterwards.pass_on(ctx, chore, own, ctx.user, present if named else None)
        return [ctx.user]
    today = known.today(ctx, chore)
    old = next((each for each in undone if each.round.day_played == today), None)
    if old is None or not ctx.is_admin:
        return []
    if not (others := [each for each in present if each not in old.players]):
        raise NothingToDo(views.NOBODY_ELSE)
    drawing.take_back(ctx, chore, old, views.drawn_again(chore, ctx.user))
    drawing.at_once(ctx, chore, ctx.place, others, private=ctx.request.private)
    return old.players
