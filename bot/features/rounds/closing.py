"""Closing a round: playing it and writing down all that follows, or abandoning it."""

from copy import copy
from functools import partial

from bot.chat.message import Message, Text
from bot.features.rounds import raising, results
from bot.features.rounds.actions import CLOSE, LIVE, RESULT, STALEMATE, TEA, TRIP_GOES_ON, UNSIGNED
from bot.features.rounds.open_round import OpenRound
from bot.features.rounds.places import place_of
from bot.features.rounds.signals import ROUND_PLAYED
from bot.features.rounds.views import live, panels, replies, result
from bot.framework.context import Context
from bot.framework.events import WOKEN
from bot.framework.gate import Gate
from bot.framework.registry import press, timer, undeliverable
from bot.framework.signals import Signal
from games.refusal import NothingToDo
from games.tea_game.draws import JokerDay
from games.tea_game.fan import order_for
from games.tea_game.play import Occasion, Result, play, volunteer_after_stalemate
from games.tea_game.players import is_founding
from games.tea_game.records import losing_card, records_set
from games.tea_game.shuffle import pack_of, shuffled
from games.tea_game.trip import LATE_CUP_TIME
from games.tea_game.whiteboard import REMIND_AFTER, Claim, Whiteboard
from storage import clubs, duties, exemptions, people, rounds
from storage.rounds import BeforeRound, Round
from storage.timers import Timer

# People join a chore's round here, and the feature above plays it.
CHORE_CLOSING = Signal[[OpenRound], None]()


@timer(CLOSE)
def close_on_time(ctx: Context, due: Timer) -> None:
    close(OpenRound.find(ctx, due.subject))


@WOKEN.listen
def reopen_from_the_future(ctx: Context) -> None:
    for round in rounds.ROUNDS.all(ctx.db, "status = 'open'"):
        if ctx.is_from_the_future(round.raised_at):
            wait = round.closes_at - round.raised_at
            round.raised_at, round.grace_until = ctx.now, None
            OpenRound.of(ctx, round).close_at(ctx.now + wait)
            ctx.touch(LIVE(round.id))


@undeliverable(LIVE)
def abandon_unseen(ctx: Context, round_id: int) -> None:
    if (round := rounds.get(ctx.db, round_id)) and round.status == "open":
        abandon(OpenRound.of(ctx, round), live.UNPOSTED)


def abandon(open: OpenRound, why: Text, *, offer_practice: bool = False) -> None:
    ctx, round = open.ctx, open.round
    ctx.cancel_timer(CLOSE, round.id)
    raising.stop_calling(ctx, round)
    if round.raiser is None and not open.fan.entrants:
        rounds.delete(ctx.db, round.id)
        ctx.remove(LIVE(round.id))
        return
    round.status, round.invited = "abandoned", ()
    rounds.ROUNDS.save(ctx.db, round)
    if chore := open.club.chore:
        ctx.amend(LIVE(round.id), live.chore_abandoned(chore, why))
    else:
        ctx.amend(LIVE(round.id), live.abandoned(why, offer_practice=offer_practice))


def close(open: OpenRound) -> None:
    ctx, round, fan, board = open.ctx, open.round, open.fan, open.board
    if open.terms.rules.chore:
        CHORE_CLOSING.send(open)
        return
    if len(fan.entrants) < 2:
        abandon(open, live.TOO_FEW, offer_practice=True)
        return
    db, club, date = ctx.db, open.club, open.day
    ids, day = [each.player for each in fan.entrants], date.isoformat()
    persons, players = people.persons(db, ids), people.players(db, club.id, ids)
    before = BeforeRound(
        club.id,
        round.id,
        club.first_round_at,
        list(board.exemptions.values()),
        [copy(each) for each in players],
        rounds.records(db, club.id),
    )
    rounds.BEFORE.save(db, before)

    today = exemptions.joker_day(db, club.id, day)
    when = Occasion(round.id, ctx.now, date, {id for id in ids if persons[id].silent_h})
    played = play(fan, pack_of(round.secret), partial(shuffled, round.secret), board, today, when)

    club.last_number += 1
    if club.first_round_at is None:
        club.first_round_at = ctx.now
    clubs.save(db, club)
    round.status, round.number, round.turned_at = "played", club.last_number, ctx.now
    round.day, round.loser, round.decided_by, round.invited = (
        day,
        played.loser,
        played.decided_by,
        (),
    )
    for entrant, player in zip(fan.entrants, players, strict=True):
        entrant.drink = order_for(entrant.drink, persons[entrant.player].drink)
        open.save(entrant)
        player.note_round(ctx.now, day, founding=is_founding(club.first_round_at, ctx.now))
    people.PLAYERS.save_all(db, players, club.id)
    round.terms = round.grace_until = None
    if (maker := fan.maker()) and played.decided_by == "forfeit":
        duties.mark_forfeit(db, maker.forfeit, owed=False)
    _write_down(ctx, round, played, today, before)
    _hang_whiteboard(ctx, round, board)
    ROUND_PLAYED.send(ctx, round, played)

    ctx.cancel_timer(CLOSE, round.id)
    raising.stop_calling(ctx, round)
    told = result.message(results.report_on(ctx, round))
    ctx.show(RESULT(round.id), told, place_of(round), urgent=True)
    _set_off(ctx, round)
    first = before.first_round_at is None
    ctx.amend(LIVE(round.id), live.closed(club, round, len(ids), first=first))
    # Their buttons have had their day.
    for earlier in {each.round for each in before.exemptions if each.round and not each.signed}:
        results.refresh(ctx, rounds.get(db, earlier))


@press(STALEMATE)
@Gate(TEA, finishes=True)
def break_stalemate(ctx: Context, round_id: int) -> Message:
    db, round = ctx.db, rounds.get(ctx.db, round_id)
    if round is None or round.status != "played" or round.decided_by != "stalemate":
        raise NothingToDo(replies.NO_STALEMATE)
    board = exemptions.whiteboard(db, ctx.get_club(round.club), None)
    silent_h = [ctx.user] if ctx.get_person(ctx.user).silent_h else []
    volunteer_after_stalemate(
        ctx.user,
        rounds.fan(db, round),
        board,
        Occasion(round.id, ctx.now, round.day_played, silent_h),
        raised_since=rounds.latest_raised(db, round.club) != round,
    )
    round.loser, round.decided_by = ctx.user, "volunteer"
    rounds.ROUNDS.save(db, round)
    _hang_whiteboard(ctx, round, board)
    results.refresh(ctx, round)
    _set_off(ctx, round)
    return panels.for_the_kitchen(results.report_on(ctx, round))


def _set_off(ctx: Context, round: Round) -> None:
    if round.loser:
        ctx.set_timer(TRIP_GOES_ON, round.id, max(ctx.now, (round.turned_at or 0) + LATE_CUP_TIME))
        results.hand_the_maker_the_order(ctx, round)


def _write_down(
    ctx: Context, round: Round, played: Result, today: JokerDay, before: BeforeRound
) -> None:
    db, day = ctx.db, round.day or ""
    rounds.CARDS.save_all(db, played.turned, round.id)
    exemptions.save_joker_day(db, round.club, day, today)
    for player in played.voided:
        exemptions.VOIDS.add(db, exemptions.Void(round.club, day, player, round.id))
    records = records_set(before.records, round.id, losing_card(played.turned, played.loser), today)
    rounds.RECORDS.save_all(db, records, round.club)
    stood = {record.kind for record in before.records}
    round.broke = tuple(record.kind for record in records if record.kind in stood)
    rounds.ROUNDS.save(db, round)


def _hang_whiteboard(ctx: Context, round: Round, board: Whiteboard) -> None:
    exemptions.save_whiteboard(ctx.db, round.club, board)
    board.raised = None
    if round.loser and board.claim(round.loser) is Claim.MAY_SIGN:
        ctx.set_timer(UNSIGNED, round.id, ctx.now + REMIND_AFTER)
