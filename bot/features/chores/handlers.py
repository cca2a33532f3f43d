"""`/tea chore`."""

from collections.abc import Sequence

from bot.chat.message import Message, say
from bot.features.chores import drawing, known, views
from bot.features.chores.actions import CHORES_PAGE, OFF_THE_CREW, REMOVE, SCHEDULE
from bot.features.rounds import joining, raising
from bot.features.rounds.actions import CHORES
from bot.features.rounds.schedule import post_here
from bot.framework import options
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import command, heavy, press
from bot.language import _
from bot.reading.calendar import read_schedule
from bot.reading.words import Meaning, Unclear, fold, is_no, nearest
from games.refusal import BadInput, NothingToDo
from games.tea_game.chores import LONGEST_WAIT
from games.tea_game.fan import SHORTEST_WAIT
from storage import chores, clubs, rounds
from storage.chores import LONGEST_NAME
from storage.clubs import Club

_NAME = options.words(
    "name", _("The name is the chore's, like minutes."), LONGEST_NAME, takes="loose", required=True
)
_PEOPLE = options.people("people", _("Name its people."))


@command("chore list", _("The club's chores, and who did each last."), aliases=("chore", "chores"))
@press(CHORES_PAGE)
@Gate(CHORES)
def list_chores(ctx: Context, club: Club, page: int = 1) -> Message:
    every = chores.of(ctx.db, club.id)
    return views.listing(
        [(each, rounds.latest_played(ctx.db, each.id, ctx.now)) for each in every], page
    )


@command("chore crew", _("Name a chore and its people."), _NAME, _PEOPLE)
@Gate(CHORES)
def crew(ctx: Context, club: Club, *, name: str, people: Sequence[str] = ()) -> Message:
    if not people:
        return views.crew(known.named(ctx, club, name), None)
    chore = known.find(ctx, club, name) or known.add(ctx, club, name)
    known.must_have_a_say(ctx, club, chore)
    chore.crew = known.checked(people)
    clubs.save(ctx.db, chore)
    ctx.announce(views.crew(chore, ctx.user))
    return say(views.DONE, quiet=True)


@command(
    "chore draw",
    _("Draw for any other chore: among its crew, the people named, or whoever joins."),
    _NAME,
    _PEOPLE,
    options.duration(
        "wait",
        _("With no crew, people can join for 30s to 1d."),
        SHORTEST_WAIT,
        LONGEST_WAIT,
        ("15m", "1h", "1d"),
    ),
    options.flag("new", _("Add new if its name is close to another's.")),
)
@Gate(CHORES)
def draw(
    ctx: Context,
    club: Club,
    *,
    name: str,
    people: Sequence[str] = (),
    wait: int | None = None,
    new: bool = False,
) -> Message:
    ctx.must_be_able_to_post()
    if (chore := known.find(ctx, club, name)) is None:
        spelt = {fold(each.chore or ""): each.chore or "" for each in chores.of(ctx.db, club.id)}
        if not new and (near := nearest(fold(name), spelt, 0.8)):
            as_new = " ".join(
                [
                    "chore draw new",
                    name,
                    *(f"<@{each}>" for each in people),
                    f"{wait}s" * bool(wait),
                ]
            )
            meanings = [Meaning(spelt[near], spelt[near]), Meaning(_("A new chore"), as_new, True)]
            raise Unclear(views.new_or_misspelt(name, spelt[near]), meanings)
        chore = known.add(ctx, club, name)
    if open := rounds.open_in(ctx.db, chore.id):
        if people:
            raise NothingToDo(views.OPEN_ALREADY)
        return joining.join(ctx, open.id)
    raising.check_cooldown(ctx, chore)
    if not (among := known.checked(people) or chore.crew):
        round = drawing.open_round(
            ctx, chore, ctx.place, wait or drawing.USUAL_WAIT, private=ctx.request.private
        )
        return joining.join(ctx, round.round.id)
    if wait:
        raise BadInput(views.NO_WAIT)
    if not (players := drawing.available(ctx, chore, among)):
        raise NothingToDo(views.NOBODY_HERE)
    drawing.draw_at_once(ctx, chore, ctx.place, players, private=ctx.request.private)
    if absent := [each for each in people if each not in players]:
        return say(views.left_out(absent))
    return say(views.DONE, quiet=True)


@command("chore leave", _("Take yourself off a chore's crew."), _NAME)
@Gate(CHORES)
def leave(ctx: Context, club: Club, *, name: str) -> Message:
    chore = known.named(ctx, club, name)
    return take_me_off(ctx, chore.id, views.checksum(chore))


@press(OFF_THE_CREW)
@Gate(CHORES)
def take_me_off(ctx: Context, chore_id: int, checksum: int) -> Message:
    if ctx.user not in (chore := known.pressed(ctx, chore_id, checksum)).crew:
        raise NothingToDo(views.NOT_ON_THE_CREW)
    chore.crew = tuple(each for each in chore.crew if each != ctx.user)
    clubs.save(ctx.db, chore)
    ctx.announce(views.taken_off(chore, ctx.user))
    return say(views.DONE, quiet=True)


@command(
    "chore schedule",
    _("Draw for a chore by the clock, in this channel."),
    options.words("name", _("The name is the chore's, like minutes."), required=True),
    options.words("when", _("When is like monday 9:30, or off.")),
)
@Gate(CHORES)
def schedule(ctx: Context, club: Club, *, name: str, when: str = "") -> Message:
    # Typed as one line, the name ends where a known one does.
    words = name.split()
    cuts = [len(words)] if when else range(min(len(words), LONGEST_NAME), 0, -1)
    cut = next(
        (at for at in cuts if known.find(ctx, club, " ".join(words[:at]))),
        len(words) if when else 1,
    )
    chore, before = (
        known.named(ctx, club, name := " ".join(words[:cut])),
        "" if when else f"{name} ",
    )
    if not (when := when or " ".join(words[cut:])):
        raise BadInput(views.SAY_WHEN)
    known.must_have_a_say(ctx, club, chore)
    try:
        chore.schedule = None if is_no(when) else ctx.read(club, read_schedule, when)
    except Unclear as unclear:
        unclear.meanings = [each._replace(text=before + each.text) for each in unclear.meanings]
        raise
    post_here(ctx, chore)
    clubs.save(ctx.db, chore)
    ctx.announce(views.scheduled(chore, ctx.user, drawing.set_next(ctx, chore)))
    return say(views.DONE, quiet=True)


@command("chore remove", _("Remove a chore."), _NAME, aliases=("chore delete",))
@Gate(CHORES)
def ask_to_remove(ctx: Context, club: Club, *, name: str) -> Message:
    known.must_have_a_say(ctx, club, chore := known.named(ctx, club, name))
    return views.remove_first(chore)


@press(REMOVE)
@heavy
@Gate(CHORES)
def remove(ctx: Context, chore_id: int, checksum: int) -> Message:
    chore = known.pressed(ctx, chore_id, checksum)
    known.must_have_a_say(ctx, ctx.get_club(chore.parent or 0), chore)
    if rounds.open_in(ctx.db, chore.id):
        raise NothingToDo(views.OPEN_ALREADY)
    ctx.cancel_timer(SCHEDULE, chore.id)
    chores.delete(ctx.db, chore.id)
    ctx.announce(views.removed(chore, ctx.user))
    return say(views.DONE, replaces=True, quiet=True)
