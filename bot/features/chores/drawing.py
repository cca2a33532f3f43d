"""Drawing for a chore: at once among its people, or in a round that people join."""

from collections.abc import Sequence

from bot.chat.message import Message, say
from bot.chat.request import Place
from bot.features.chores import views
from bot.features.chores.actions import CANT_TODAY, SCHEDULE
from bot.features.rounds import closing, raising, schedule
from bot.features.rounds.actions import CHORES, RESULT
from bot.features.rounds.open_round import OpenRound, terms_of
from bot.features.rounds.places import place_of
from bot.features.rounds.putting_back import put_back
from bot.framework.context import Context
from bot.framework.events import WOKEN
from bot.framework.gate import Gate
from bot.framework.registry import press, timer
from bot.language.wording import is_person
from games.refusal import NotAllowed, NothingToDo
from games.tea_game.shuffle import new_secret
from storage import chores, clubs, people, rounds
from storage.clubs import Club
from storage.rounds import Round
from storage.timers import Timer

USUAL_WAIT = 900


def available(ctx: Context, chore: Club, among: Sequence[str]) -> list[str]:
    present = people.present(ctx.db, among, ctx.day_in(chore).isoformat())
    return [each.id for each in present if is_person(each.id)]


def draw_at_once(
    ctx: Context, chore: Club, place: Place, players: Sequence[str], *, private: bool
) -> None:
    raiser, secret = ctx.asked.user if ctx.asked else None, new_secret(chore.rules.pack, ctx.rng)
    round = Round(
        0, chore.id, *place, private, raiser, ctx.now, ctx.now, secret, terms=terms_of(chore)
    )
    open = OpenRound.of(ctx, rounds.ROUNDS.add(ctx.db, round))
    for player in players:
        open.fan.join(player, None)
    closing.close(open, fewest=1)


def open_round(ctx: Context, chore: Club, place: Place, wait: int, *, private: bool) -> OpenRound:
    chore.window = wait
    return raising.raise_round(
        ctx, chore, place, ctx.asked.user if ctx.asked else None, wait, private=private
    )[0]


@press(CANT_TODAY)
@Gate(CHORES, finishes=True)
def cant_today(ctx: Context, round_id: int) -> Message:
    round = rounds.get(ctx.db, round_id)
    chore = ctx.get_club(round.club) if round else None
    before = rounds.before_latest(ctx.db, chore.id) if chore and chore.chore else None
    if (
        not (round and chore and before)
        or before.round != round.id
        or rounds.open_in(ctx.db, chore.id)
    ):
        raise NothingToDo(views.DRAWN_SINCE)
    if round.loser != ctx.user and not ctx.is_admin:
        raise NotAllowed(views.NOT_YOURS)
    others = [
        each.player for each in rounds.fan(ctx.db, round).entrants if each.player != round.loser
    ]
    if not (others := available(ctx, chore, others)):
        raise NothingToDo(views.NOBODY_ELSE)
    put_back(ctx, chore, round, before)
    ctx.amend(RESULT(round.id), views.passed_on(chore, round.loser or ""))
    draw_at_once(ctx, chore, place_of(round), others, private=round.private)
    return say(views.DONE, quiet=True)


def follow(ctx: Context, club: Club) -> None:
    """Gives a club's chores its zone and its days off."""
    for chore in (ctx.get_club(each.id) for each in chores.of(ctx.db, club.id)):
        chore.zone, chore.holidays, chore.closed = club.zone, club.holidays, club.closed
        clubs.save(ctx.db, chore)
        set_next(ctx, chore)


def set_next(ctx: Context, chore: Club) -> float | None:
    if chore.schedule is None:
        ctx.cancel_timer(SCHEDULE, chore.id)
        return None
    ctx.set_timer(SCHEDULE, chore.id, due := schedule.next_after(chore, ctx.now))
    return due


@WOKEN.listen
def bring_back_draws(ctx: Context) -> None:
    schedule.bring_back(ctx, SCHEDULE)


@timer(SCHEDULE)
def draw_on_schedule(ctx: Context, due: Timer) -> None:
    set_next(ctx, chore := ctx.get_club(due.subject))
    if not (place := schedule.place_to_raise_in(ctx, chore, due, CHORES)):
        return
    if not chore.crew:
        open_round(ctx, chore, place, USUAL_WAIT, private=chore.schedule_private)
    elif players := available(ctx, chore, chore.crew):
        draw_at_once(ctx, chore, place, players, private=chore.schedule_private)
