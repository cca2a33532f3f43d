"""From the result to the desk: tea's ready, thanks, a nudge, a stand-in and late cups."""

from contextlib import suppress

from bot.chat.message import Message, say
from bot.features.rounds import closing, orders, results, whiteboard
from bot.features.rounds.actions import (
    ABOUT_THE_TRIP,
    ADD_CUP,
    ANSWER_OFFER,
    LIVE,
    NUDGE,
    OFFER,
    READY,
    RESULT,
    TEA,
    THANK,
    TRIP_GOES_ON,
)
from bot.features.rounds.door import hold_at_the_door
from bot.features.rounds.open_round import OpenRound
from bot.features.rounds.places import place_of
from bot.features.rounds.views import live
from bot.features.rounds.views import trip as views
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import press, timer
from bot.language.wording import is_person
from games.refusal import NothingToDo, Refusal
from games.tea_game.trip import GONE_COLD, NUDGE_AFTER, Trip
from games.tea_game.whiteboard import Claim
from storage import exemptions, outbox, people, rounds
from storage.clubs import Club
from storage.rounds import Round
from storage.timers import Timer


@press(READY)
@Gate(TEA, finishes=True)
def ready(ctx: Context, round_id: int) -> Message:
    round, trip = _under_way(ctx, round_id)
    trip.finish(ctx.user, ctx.now)
    round.ready_at = trip.ready_at
    rounds.ROUNDS.save(ctx.db, round)
    ctx.cancel_timer(TRIP_GOES_ON, round.id)
    _take_down_questions(ctx, round)
    drinkers = list(filter(is_person, trip.drinkers()))
    for start in range(0, len(drinkers), live.MOST_LISTED):
        _tell(
            ctx,
            round,
            f"ready:{start}",
            views.ready(round, drinkers[start : start + live.MOST_LISTED]),
        )
    club = ctx.get_club(round.club)
    board = exemptions.whiteboard(ctx.db, club, rounds.open_in(ctx.db, club.id))
    if board.claim(ctx.user) is Claim.MAY_SIGN and board.exemptions[ctx.user].round == round.id:
        whiteboard.sign(ctx, club, round.id)
    results.refresh(ctx, round)
    return say(views.TOLD, panel=LIVE(round.id), quiet=True)


@press(THANK)
@Gate(TEA, finishes=True)
def thank(ctx: Context, round_id: int) -> Message:
    round, trip = _under_way(ctx, round_id)
    rounds.GESTURES.save(ctx.db, trip.thank(ctx.user, ctx.now), round.id)
    results.refresh(ctx, round)
    return say(views.THANKED, quiet=ctx.place.thread == round.thread)


@press(NUDGE)
@Gate(TEA, finishes=True)
def nudge(ctx: Context, round_id: int) -> Message:
    round, trip = _under_way(ctx, round_id)
    rounds.GESTURES.save(ctx.db, trip.nudge(ctx.user, ctx.now), round.id)
    _tell(ctx, round, "nudge", views.nudge(round))
    results.refresh(ctx, round)
    return say(views.NUDGED)


@press(OFFER)
@Gate(TEA, finishes=True)
def offer(ctx: Context, round_id: int) -> Message:
    round, trip = _under_way(ctx, round_id)
    if round.decided_by == "forfeit":
        raise NothingToDo(views.NOT_PLAYED)
    rounds.GESTURES.save(ctx.db, trip.offer(ctx.user, ctx.now), round.id)
    _tell(ctx, round, f"offer:{len(trip.who('offer'))}", views.offer(round, ctx.user))
    return say(views.OFFERED)


@press(ANSWER_OFFER)
@Gate(TEA, finishes=True)
def answer_offer(ctx: Context, round_id: int, offerer: str, answer: str) -> Message:
    round, trip = _under_way(ctx, round_id)
    agreed = answer == "yes" and not ctx.get_person(offerer).has_left
    trip.answer(ctx.user, offerer, ctx.now, agreed=agreed)
    place = trip.who("offer").index(offerer)
    ctx.remove(ABOUT_THE_TRIP(round.id, "offer", str(place)))
    _tell(ctx, round, f"answer:{place}", views.answered(round, offerer, agreed=agreed))
    if agreed:
        round.made_by = offerer
        rounds.ROUNDS.save(ctx.db, round)
        _take_down_questions(ctx, round)
        results.refresh(ctx, round)
        results.hand_the_maker_the_order(ctx, round)
    return say(views.ANSWERED, quiet=True)


@press(ADD_CUP)
@Gate(TEA)
def add_cup(ctx: Context, round_id: int) -> Message:
    round, trip = _under_way(ctx, round_id)
    cup = trip.add_cup(ctx.user, ctx.now, had_one_today=_had_one_today(ctx, round))
    if held_out := hold_at_the_door(ctx, ctx.get_club(round.club)):
        return held_out
    cup.drink = ctx.get_person(ctx.user).drink
    rounds.GESTURES.save(ctx.db, cup, round.id)
    results.refresh(ctx, round)
    results.hand_the_maker_the_order(ctx, round)
    if rival := rounds.open_in(ctx.db, round.club):
        open = OpenRound.of(ctx, rival)
        if [each.player for each in open.fan.entrants] == [ctx.user] == [rival.raiser]:
            closing.abandon(open, live.EVERYONE_LEFT)
    return orders.late_cup(ctx, round, cup.drink, views.CUP_ADDED)


def open_to_a_late_cup(ctx: Context, club: Club) -> Round | None:
    """Finds the round that has just closed here, if the person could add their cup to it."""
    round = rounds.latest_played(ctx.db, club.id, ctx.now)
    if people.player(ctx.db, club.id, ctx.user).standing == "held out":
        return None
    if (
        round
        and round.channel == ctx.place.channel
        and ctx.now - (round.turned_at or 0) < NUDGE_AFTER
    ):
        with suppress(Refusal):
            rounds.trip(ctx.db, round).add_cup(
                ctx.user, ctx.now, had_one_today=_had_one_today(ctx, round)
            )
            return round
    return None


@timer(TRIP_GOES_ON)
def change_the_buttons(ctx: Context, due: Timer) -> None:
    if (round := rounds.get(ctx.db, due.subject)) and round.turned_at is not None:
        results.refresh(ctx, round)
        if ctx.now < round.turned_at + GONE_COLD:
            ctx.set_timer(TRIP_GOES_ON, round.id, round.turned_at + GONE_COLD)
        else:
            _take_down_questions(ctx, round)


def _under_way(ctx: Context, round_id: int) -> tuple[Round, Trip]:
    round = rounds.get(ctx.db, round_id)
    if (
        round is None
        or round.status != "played"
        or not round.loser
        or ctx.get_club(round.club).chore
    ):
        raise NothingToDo(views.NOT_PLAYED)
    return round, rounds.trip(ctx.db, round)


def _had_one_today(ctx: Context, round: Round) -> bool:
    return rounds.had_a_late_cup(ctx.db, round.club, ctx.user, round.day or "", ctx.now)


def _tell(ctx: Context, round: Round, part: str, message: Message) -> None:
    ctx.show_aside(ABOUT_THE_TRIP(round.id, part), message, place_of(round), RESULT(round.id))


def _take_down_questions(ctx: Context, round: Round) -> None:
    ctx.remove(ABOUT_THE_TRIP(round.id, "nudge"))
    for key in outbox.keys_under(ctx.db, ABOUT_THE_TRIP(round.id, "offer")):
        ctx.remove(key)
