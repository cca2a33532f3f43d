"""Seeing chores, drawing for one, and removing one."""

import re
from collections.abc import Sequence
from itertools import islice

from bot.chat.controls import unknown_control
from bot.chat.message import Control, Message, say
from bot.features.chores import arranging, drawing, known, views
from bot.features.chores.actions import (
    ASK_TO_REMOVE,
    CHORE_PAGE,
    CHORES_PAGE,
    DRAW_NOW,
    REMOVE,
)
from bot.features.rounds import joining, raising
from bot.features.rounds.actions import CHORES
from bot.framework import options
from bot.framework.context import Context
from bot.framework.events import DOORS, WAITING_FOR_YOU, Waiting
from bot.framework.gate import Gate
from bot.framework.registry import command, heavy, page_of, press
from bot.language import _
from bot.reading.words import Meaning, Unclear, fold, nearest
from games.refusal import BadInput, NothingToDo
from games.tea_game.chores import LONGEST_WAIT
from games.tea_game.fan import SHORTEST_WAIT
from storage import chores, rounds
from storage.clubs import Club
from storage.rounds import Round

_MOST_AT_HOME = 5


@command("chore list", _("The club's chores, and who did each last."), aliases=("chore", "chores"))
@page_of(CHORES_PAGE)
@Gate(CHORES)
def list_chores(ctx: Context, club: Club, page: int = 1) -> Message:
    every = chores.of(ctx.db, club.id)
    return views.listing(
        [(each, rounds.latest_played(ctx.db, each.id, ctx.now)) for each in every], page
    )


@page_of(CHORE_PAGE)
@Gate(CHORES)
def show(ctx: Context, key: str) -> Message:
    if not (found := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,10})", key)):
        raise unknown_control()
    chore = known.pressed(ctx, int(found[1]), int(found[2]))
    latest = rounds.latest_played(ctx.db, chore.id, ctx.now)
    mine = latest if latest and _is_mine_today(ctx, chore, latest) else None
    return views.page(chore, latest, mine, ctx.user, has_a_say=known.has_a_say(ctx, chore))


@DOORS.listen
def door(ctx: Context, club: Club) -> list[Control]:
    return [CHORES_PAGE.button(_("Chores"), 1)]


@WAITING_FOR_YOU.listen
def mine_today(ctx: Context, club: Club) -> list[Waiting]:
    mine = (
        each
        for each in chores.of(ctx.db, club.id)
        if (latest := rounds.latest_played(ctx.db, each.id, ctx.now))
        and _is_mine_today(ctx, each, latest)
    )
    return list(map(views.yours, islice(mine, _MOST_AT_HOME)))


def _is_mine_today(ctx: Context, chore: Club, round: Round) -> bool:
    return round.loser == ctx.user and round.day_played == ctx.day_in(chore)


@press(DRAW_NOW)
@Gate(CHORES)
def draw_now(ctx: Context, chore_id: int, checksum: int) -> Message:
    chore = known.pressed(ctx, chore_id, checksum)
    return draw(ctx, ctx.get_club(chore.parent or 0), name=chore.chore or "")


@command(
    "chore draw",
    _("Draw for any other chore: among its crew, the people named, or whoever joins."),
    arranging.NAME,
    arranging.PEOPLE,
    options.duration(
        "wait",
        _("With no crew, people can join for 30s to 1d."),
        SHORTEST_WAIT,
        LONGEST_WAIT,
        ("15m", "1h", "1d"),
    ),
    options.flag("new", _("Add new if its name is close to another's.")),
    instead=arranging.instead,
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
        if not new:
            known.must_be_only_a_name(ctx, club, name)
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


@command("chore remove", _("Remove a chore."), arranging.NAME, aliases=("chore delete",))
@Gate(CHORES)
def ask_to_remove(ctx: Context, club: Club, *, name: str) -> Message:
    chore = known.named(ctx, club, name)
    return ask_first(ctx, chore.id, views.checksum(chore))


@press(ASK_TO_REMOVE)
@Gate(CHORES)
def ask_first(ctx: Context, chore_id: int, checksum: int) -> Message:
    known.must_have_a_say(ctx, chore := known.pressed(ctx, chore_id, checksum))
    return views.remove_first(chore)


@press(REMOVE)
@heavy
@Gate(CHORES)
def remove(ctx: Context, chore_id: int, checksum: int) -> Message:
    chore = known.pressed(ctx, chore_id, checksum)
    known.must_have_a_say(ctx, chore)
    if rounds.open_in(ctx.db, chore.id):
        raise NothingToDo(views.OPEN_ALREADY)
    known.delete(ctx, chore)
    ctx.announce(views.removed(chore, ctx.user))
    return say(views.DONE, replaces=True, quiet=True)
