"""Signing the whiteboard."""

from functools import partial

from bot.chat.message import Message, say
from bot.features import days_off
from bot.features.rounds import results
from bot.features.rounds.actions import REMINDER, RESULT, SIGN, TEA, UNREMIND, UNSIGNED
from bot.features.rounds.open_round import refresh_open_round
from bot.features.rounds.places import place_of
from bot.features.rounds.views import panels, replies
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import command, press, timer
from bot.language import _
from games.refusal import NotAllowed, NothingToDo
from games.tea_game.whiteboard import Claim
from storage import exemptions, people, rounds
from storage.clubs import Club
from storage.rounds import Round
from storage.timers import Timer

_REMINDER_STAYS = 600


@command("sign", _("Sign the whiteboard after losing, to be exempt next time."))
@press(SIGN)
@Gate(TEA, finishes=True)
def sign(ctx: Context, club: Club, round_id: int = 0) -> Message:
    if named := rounds.get(ctx.db, round_id):
        club = ctx.get_club(named.club)
        if named.loser != ctx.user:
            raise NotAllowed(replies.NOT_THE_LOSER)
    board = exemptions.whiteboard(ctx.db, club, rounds.open_in(ctx.db, club.id))
    held = board.exemptions.get(ctx.user)
    if held is None or round_id not in (0, held.round):
        lately = [named] if named else rounds.lately_played(ctx.db, club.id, 20)
        lost = next((each for each in lately if each.loser == ctx.user), None)
        if lost and lost.status == "played" and lost.decided_by != "forfeit":
            void = exemptions.was_voided_since(ctx.db, club.id, ctx.user, lost)
            raise NothingToDo(replies.exemption_gone(lost, void=void))
        if round_id:
            raise NothingToDo(replies.NOTHING_TO_SIGN)
    held = board.sign(ctx.user)
    exemptions.EXEMPTIONS.save(ctx.db, held, club.id)
    ctx.cancel_timer(UNSIGNED, earned_in := held.round or 0)
    ctx.remove(REMINDER(earned_in))
    results.refresh(ctx, lost := rounds.get(ctx.db, earned_in))
    if lost and lost.maker == ctx.user and lost.ready_at is None:
        results.hand_the_maker_the_order(ctx, lost, only_in_place=True)
    refresh_open_round(ctx, club)
    late = board.claim(ctx.user) is Claim.LATE
    return say(
        replies.SIGNED_LATE if late else replies.SIGNED,
        replaces=True,
        quiet=bool(round_id) and not late,
    )


@timer(UNSIGNED)
def remind(ctx: Context, due: Timer) -> None:
    round = rounds.get(ctx.db, due.subject)
    if round is None or round.loser is None:
        return
    board = exemptions.whiteboard(ctx.db, club := ctx.get_club(round.club), None)
    today = ctx.day_in(club)
    if days_off.of(club)(today) or not people.present(ctx.db, [round.loser], today.isoformat()):
        return
    if (
        board.claim(round.loser) is Claim.MAY_SIGN
        and board.exemptions[round.loser].round == round.id
    ):
        ctx.whisper(
            place_of(round), round.loser, panels.reminder(round), partial(_remind_aloud, round)
        )


def _remind_aloud(round: Round, ctx: Context) -> None:
    ctx.show_aside(REMINDER(round.id), panels.reminder(round), place_of(round), RESULT(round.id))
    ctx.set_timer(UNREMIND, round.id, ctx.now + _REMINDER_STAYS)


@timer(UNREMIND)
def take_down_reminder(ctx: Context, due: Timer) -> None:
    ctx.remove(REMINDER(due.subject))
