"""Joining a round, and what a player can do until it closes."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat.message import Message, Text
from bot.chat.request import Pressed, Reacted
from bot.features.rounds import closing, orders, raising, results, trip
from bot.features.rounds.actions import (
    CHORES,
    CUP,
    DRAW,
    DRAW_ANYWAY,
    FAIR,
    JOIN,
    LEAVE,
    MORE,
    REVEAL,
    TEA,
    VOLUNTEER,
)
from bot.features.rounds.door import hold_at_the_door
from bot.features.rounds.open_round import OpenRound
from bot.features.rounds.places import place_of
from bot.features.rounds.views import live, panels, replies
from bot.features.rounds.views.trip import cup_button, just_too_late
from bot.framework import options
from bot.framework.context import Context, RichRefusal
from bot.framework.gate import Gate, Given
from bot.framework.registry import command, page_of, press
from bot.language import _
from games.refusal import BadInput, NothingToDo
from games.tea_game.fan import LONGEST_WAIT, SHORTEST_WAIT, Entrant
from games.tea_game.reveal import Timing, ask_to_reveal, in_grace
from storage import exemptions, people, rounds
from storage.clubs import Club

LARGEST_FAN = 216
# Until then, a bare `draw` is taken to have meant the round that has closed.
_JUST_TOO_LATE = 60


@command(
    "draw",
    _("Raise a round of tea, or join the open one."),
    options.duration(
        "wait",
        _("The raiser's wait is 30s to 15m."),
        SHORTEST_WAIT,
        LONGEST_WAIT,
        ("30s", "1m", "2m", "5m", "10m", "15m"),
        from_now=True,
    ),
    options.number(
        "position",
        _("A position is a card of the fan: 1 to 54 in a standard pack."),
        1,
        LARGEST_FAN,
        after=("card",),
    ),
    orders.DRINK,
    options.people("invite", _("People you name are invited, not entered.")),
    aliases=("join",),
)
@press(DRAW)
@Gate(TEA)
def draw(
    ctx: Context,
    club: Club,
    *,
    wait: int | None = None,
    position: int | None = None,
    drink: str | None = None,
    invite: Sequence[str] = (),
    anyway: bool = False,
) -> Message:
    if drink and not isinstance(ctx.request.act, Pressed):
        orders.must_not_be_a_chore(ctx, club, drink)
    round = rounds.open_in(ctx.db, club.id)
    missed = None if round or anyway else trip.open_to_a_late_cup(ctx, club)
    if (
        missed
        and ctx.now - (missed.turned_at or 0) < _JUST_TOO_LATE
        and not (wait or position or invite or drink)
    ):
        raise RichRefusal(just_too_late(missed))
    if round:
        open = OpenRound.of(ctx, round)
        open.must_be_here()
    else:
        ctx.must_be_able_to_post()
        raising.check_cooldown(ctx, club)
    if held_out := hold_at_the_door(ctx, club):
        return held_out
    invited = raising.invite(ctx, club, invite) if invite else []
    note, hint = None, raising.suggest_a_club(ctx, club, raising=round is None)
    if round is None:
        open, to_call = raising.raise_round(
            ctx,
            club,
            ctx.place,
            ctx.user,
            wait or club.window,
            invited,
            private=ctx.request.private,
        )
    else:
        to_call = [player for player in invited if not open.fan.find(player)]
        note = _change_wait(open, wait) if wait else None
    if (entrant := open.fan.find(ctx.user)) is None:
        entrant = _enter(open, position)
    elif position and entrant.position and position != entrant.position:
        entrant.position = open.fan.pick(position, ctx.rng)
    elif not (wait or drink or invite):
        raise RichRefusal(orders.receipt(open, entrant, replies.ALREADY_IN))
    entrant.drink = drink or entrant.drink
    open.save(entrant)
    open.show()
    raising.call(ctx, open.round, to_call)
    # A command can be typed far from the round's message, so it is always answered.
    reply = orders.receipt(open, entrant, note, *replies.invited(invite, invited), hint)
    return replace(
        reply, quiet=False, rows=(*reply.rows, (cup_button(missed),)) if missed else reply.rows
    )


@press(DRAW_ANYWAY)
@Gate(TEA)
def draw_anyway(ctx: Context, club: Club) -> Message:
    return draw(ctx, club, anyway=True)


def _switch_of_the_round(ctx: Context, given: Given) -> Gate | None:
    # The commonest press is spared a second reading of its round.
    if not ctx.policy.off:
        return None
    return Gate(CHORES if OpenRound.find(ctx, given["round_id"]).club.chore else TEA)


@press(JOIN)
@Gate(None, then=_switch_of_the_round)
def join(ctx: Context, round_id: int) -> Message:
    open = OpenRound.find(ctx, round_id)
    if entrant := open.fan.find(ctx.user):
        raise RichRefusal(orders.receipt(open, entrant, replies.ALREADY_IN))
    if held_out := hold_at_the_door(ctx, open.club):
        return held_out
    entrant = _enter(open, None)
    open.save(entrant)
    open.show()
    reply = orders.receipt(open, entrant, raising.suggest_a_club(ctx, open.club, raising=False))
    # A reaction gets no reply, so a newcomer's question goes to them unasked.
    by_reaction = isinstance(ctx.request.act, Reacted) and not reply.quiet
    if by_reaction and people.player(ctx.db, open.club.id, ctx.user).last_played_at is None:
        ctx.whisper(place_of(open.round), ctx.user, reply)
    return reply


@page_of(MORE)
@Gate(TEA, finishes=True)
def own_panel(ctx: Context, round_id: int) -> Message:
    if (round := rounds.get(ctx.db, round_id)) and round.status == "played":
        return results.own_panel(ctx, round)
    open = OpenRound.find(ctx, round_id)
    if (entrant := open.fan.find(ctx.user)) is None:
        return replies.not_in(open.round)
    return replace(orders.receipt(open, entrant), quiet=False)


@command("leave", _("Leave the open round before the cards turn."))
@press(LEAVE)
@Gate(TEA, finishes=True)
def leave(ctx: Context, round_id: int = 0) -> Message:
    open = OpenRound.find(ctx, round_id)
    open.fan.check_may_leave(ctx.user, ctx.now - open.round.raised_at)
    open.drop(ctx.user)
    if open.fan.entrants or open.round.raiser is None:
        open.show()
    else:
        closing.abandon(open, live.EVERYONE_LEFT)
    return replies.noted(open.round, replies.LEFT)


@command("volunteer", _("Offer to make this round, with no cards turned."))
@press(VOLUNTEER)
@Gate(TEA, finishes=True)
def volunteer(ctx: Context, club: Club, round_id: int = 0) -> Message:
    latest = rounds.latest_raised(ctx.db, club.id)
    if not round_id and latest and latest.decided_by == "stalemate":
        return closing.break_stalemate(ctx, latest.id)
    open = OpenRound.find(ctx, round_id)
    entrant = open.fan.volunteer(ctx.user)
    open.save(entrant)
    open.show()
    if open.fan.maker() is entrant:
        return replies.noted(open.round, replies.VOLUNTEERED)
    return replies.noted(open.round, replies.VOLUNTEERED_SECOND, quiet=False)


@command("reveal", _("Turn the cards early: the raiser can, or everyone can agree to."))
@press(REVEAL)
@Gate(TEA, finishes=True)
def reveal(ctx: Context, round_id: int = 0) -> Message:
    open = OpenRound.find(ctx, round_id)
    today = exemptions.joker_day(ctx.db, open.club.id, open.day.isoformat())
    timing = Timing(ctx.now, open.round.raised_at + open.terms.window, open.round.grace_until)
    raiser = ctx.user == open.round.raiser
    if ask_to_reveal(open.fan, ctx.user, timing, open.board, today, raiser=raiser):
        closing.close(open)
        if open.round.loser == ctx.user and not open.club.chore:
            return panels.for_the_kitchen(results.report_on(ctx, open.round))
        return replies.noted(open.round, replies.REVEALED)
    open.save(open.fan.entrant(ctx.user))
    open.show()
    return replies.agreed(open.round, open.fan, raiser=raiser, in_grace=in_grace(open.fan, timing))


@press(CUP)
@Gate(TEA, finishes=True)
def choose_drink(ctx: Context, round_id: int, drink: str) -> Message:
    open = OpenRound.find(ctx, round_id)
    if (entrant := open.fan.find(ctx.user)) is None:
        raise RichRefusal(replies.not_in(open.round))
    if drink not in ("tea", "coffee", "usual"):
        raise BadInput(replies.NOT_ON_THE_MENU)
    entrant.drink = None if drink == "usual" else drink
    open.save(entrant)
    return orders.receipt(open, entrant, replies.CHANGED)


@press(FAIR)
@Gate(TEA, finishes=True)
def explain_fairness(ctx: Context, round_id: int) -> Message:
    if (round := rounds.get(ctx.db, round_id)) is None:
        raise NothingToDo(replies.ROUND_OVER)
    return live.fairness(round)


def _enter(open: OpenRound, position: int | None) -> Entrant:
    ctx = open.ctx
    owed = [each.id for each in open.forfeits if each.player == ctx.user]
    position = None if open.board.sits_out(ctx.user) else open.fan.pick(position, ctx.rng)
    return open.fan.join(ctx.user, position, next(iter(owed), None))


def _change_wait(open: OpenRound, wait: int) -> Text:
    ctx, round = open.ctx, open.round
    if ctx.user != round.raiser:
        return replies.RAISER_SETS_THE_WAIT
    if round.raised_at + wait <= ctx.now:
        raise NothingToDo(replies.WAIT_HAS_PASSED)
    open.close_at(round.raised_at + wait)
    return None
