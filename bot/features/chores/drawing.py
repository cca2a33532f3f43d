"""Drawing for a chore: at once among its people, or in a round that they have joined."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.chat.message import Message
from bot.chat.request import Place
from bot.features.chores import known, timetable
from bot.features.chores.actions import REMIND, SWAP
from bot.features.chores.views import draw as views
from bot.features.rounds import closing, raising, results
from bot.features.rounds.actions import CLOSE, LIVE, RESULT
from bot.features.rounds.open_round import OpenRound
from bot.features.rounds.places import place_of
from bot.features.rounds.signals import CHORE_RESULT
from bot.features.rounds.views import live
from bot.features.votes import voting
from bot.framework import roll_call
from bot.framework.context import Context
from games.rota.turns import draw
from games.tea_game.cards import Pack
from games.tea_game.fan import Fan
from games.tea_game.shuffle import new_secret, shuffled
from storage import chores, clubs, rounds, turns, votes
from storage.chores import Chore
from storage.rounds import Round
from storage.turns import Draw, Turn

USUAL_WAIT = 900


class Terms(NamedTuple):
    """How many places a draw fills, and what they earn."""

    wanted: int
    counts: bool = True
    # It is a one-off if it goes to this person.
    not_for: str = ""
    # Those who keep their places from the draw that it replaces.
    staying: Sequence[Turn] = ()


def roll(ctx: Context, chore: Chore, among: Sequence[str]) -> list[str]:
    """Lists who can do it today, having asked the platform whether anyone has gone."""
    roll_call.check_on(ctx, among)
    return known.available(ctx, chore, among)


def open_round(ctx: Context, chore: Chore, place: Place, wait: int, *, private: bool) -> Round:
    (owner := ctx.get_club(chore.id)).window = wait
    raiser = ctx.asked.user if ctx.asked else None
    return raising.raise_round(ctx, owner, place, raiser, wait, private=private)[0].round


def at_once(
    ctx: Context,
    chore: Chore,
    place: Place,
    present: Sequence[str],
    *,
    private: bool,
    terms: Terms | None = None,
) -> None:
    raiser, secret = ctx.asked.user if ctx.asked else None, new_secret(Pack(), ctx.rng)
    round = Round(0, chore.id, *place, private, raiser, ctx.now, ctx.now, secret, "played")
    fan = Fan(Pack().size, [])
    for player in present:
        fan.join(player, None)
    round = rounds.ROUNDS.add(ctx.db, round)
    _play(ctx, chore, round, fan, terms or Terms(chore.needs))


@closing.CHORE_CLOSING.listen
def close(open: OpenRound) -> None:
    ctx, round, fan = open.ctx, open.round, open.fan
    chore, joined = known.numbered(ctx, round.club), [each.player for each in fan.entrants]
    if len(joined) < 2 and not fan.maker():
        closing.abandon(open, live.TOO_FEW)
        return
    earlier = next((each for each in still_to_do(ctx, chore) if round.raiser in each.players), None)
    placed = {*earlier.players} - {round.raiser} if earlier else ()
    present = known.available(ctx, chore, (each for each in joined if each not in placed))
    terms = Terms(chore.needs)
    if not present:
        closing.abandon(open, views.NOBODY_HERE)
        return
    for player in {*joined} - {*present}:
        rounds.drop_entrant(ctx.db, round.id, player)
    fan.entrants = [each for each in fan.entrants if each.player in present]
    if earlier:
        why = views.drawn_again(chore, round.raiser or "")
        terms = Terms(1, staying=take_back(ctx, chore, earlier, why, only=round.raiser))
    ctx.cancel_timer(CLOSE, round.id)
    _play(ctx, chore, round, fan, terms)
    ctx.amend(LIVE(round.id), live.closed(open.club, round, len(present), first=False))


def _play(ctx: Context, chore: Chore, round: Round, fan: Fan, terms: Terms) -> None:
    db, rota, earlier = (
        ctx.db,
        turns.rota(ctx.db, chore.id),
        turns.standing(ctx.db, chore.id, ctx.now),
    )
    present = [each.player for each in fan.entrants]
    keen = sorted((e for e in fan.entrants if e.volunteered), key=lambda e: e.volunteered or 0)
    willing = [each.player for each in keen]
    in_turn = rota.line(present, turns.had_it_last(db, chore.id, ctx.now))
    line = [[each] for each in willing] + [[p for p in e if p not in willing] for e in in_turn]
    for entrant in fan.entrants:
        entrant.position = entrant.position or fan.free()[0]
    positions = {each.player: each.position or 0 for each in fan.entrants}
    chosen, turned = draw(line, terms.wanted, positions, partial(shuffled, round.secret))
    with_a_card = {each.player for each in turned}
    for entrant in fan.entrants:
        if entrant.player not in with_a_card:
            entrant.position, entrant.dealt = None, entrant.player not in chosen
    if counts := terms.counts and terms.not_for not in chosen:
        for player in chosen:
            rota.give(player)
        rota.excuse_the_away(present, known.in_on_other_days(ctx, chore, chore.crew))
        turns.save_rota(db, chore.id, rota)

    (owner := ctx.get_club(chore.id)).last_number += 1
    clubs.save(db, owner)
    round.status, round.number, round.turned_at = "played", owner.last_number, ctx.now
    round.day, round.loser = known.today(ctx, chore).isoformat(), chosen[0]
    round.decided_by = "volunteer" if willing else "cards" if turned else "turn"
    round.terms = round.grace_until = None
    rounds.ROUNDS.save(db, round)
    rounds.ENTRANTS.save_all(db, fan.entrants, round.id)
    rounds.CARDS.save_all(db, turned, round.id)
    for place, turn in enumerate(
        [*(Turn(0, each, each, counts) for each in chosen), *terms.staying]
    ):
        turn.place = place
        turns.TURNS.save(db, turn, round.id)

    if chore.remind_after:
        ctx.set_timer(REMIND, round.id, ctx.now + chore.remind_after)
    ctx.show(RESULT(round.id), result(ctx, round, None), place_of(round), urgent=True)
    # Their buttons have had their day.
    for overtaken in (each for each in earlier if counts and each.round.day != round.day):
        put_away(ctx, overtaken.round)


def still_to_do(ctx: Context, chore: Chore) -> list[Draw]:
    """Lists the turns that another draw would be taken to replace: today's, or a rare chore's."""
    today = known.today(ctx, chore)
    # On the day of its next draw, the last one has had its time.
    is_rare = chore.schedule and chore.schedule.is_rare and not timetable.is_due_today(ctx, chore)
    return [
        each
        for each in turns.standing(ctx.db, chore.id, ctx.now)
        if each.counts and not each.round.ready_at and (is_rare or each.round.day_played == today)
    ]


def take_back(
    ctx: Context, chore: Chore, old: Draw, why: Message, only: str | None = None
) -> list[Turn]:
    """Cancels a draw, so that it earns nothing. With `only`, the others' turns are returned."""
    rota, staying = (
        turns.rota(ctx.db, chore.id),
        [e for e in old.turns if only and e.player != only],
    )
    for turn in (each for each in old.turns if each.counts and each not in staying):
        rota.take_back(turn.player)
    turns.save_rota(ctx.db, chore.id, rota)
    old.round.status = "annulled"
    rounds.ROUNDS.save(ctx.db, old.round)
    put_away(ctx, old.round)
    ctx.amend(RESULT(old.round.id), why)
    return staying


def put_away(ctx: Context, round: Round) -> None:
    """Ends a draw's reminder and its requests to swap, and draws its result afresh."""
    ctx.cancel_timer(REMIND, round.id)
    withdraw_swaps(ctx, round)
    results.refresh(ctx, round)


def withdraw_swaps(ctx: Context, round: Round, by: str | None = None) -> None:
    for vote in votes.VOTES.all(
        ctx.db, "status = 'open' AND kind = ? AND target = ?", SWAP, round.id
    ):
        if by in (None, vote.proposer):
            voting.end(ctx, vote, "withdrawn")


def report_on(ctx: Context, round: Round) -> views.Report:
    chore, db = chores.get(ctx.db, round.club), ctx.db
    assert chore
    standing = [] if chore.removed_at else turns.standing(db, chore.id, ctx.now)
    return views.Report(
        chore,
        turns.draw(db, round),
        rounds.fan(db, round).entrants,
        rounds.turned(db, round.id),
        any(each.round.id == round.id for each in standing),
    )


@CHORE_RESULT.listen
def result(ctx: Context, round: Round, reader: str | None) -> Message:
    report = report_on(ctx, round)
    return views.result(report) if reader is None else views.panel(report, reader)
