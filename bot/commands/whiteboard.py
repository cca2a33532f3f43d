"""Signing the whiteboard."""

from bot.chat.message import Button, Message, say
from bot.chat.wording import who
from bot.commands import result
from bot.commands.open_round import place_of, refresh_open_round
from bot.framework.context import Context
from bot.framework.registry import command, press, timer
from games.refusal import NotAllowed, NothingToDo
from games.tea_game.whiteboard import Claim
from storage import exemptions, rounds
from storage.timers import Timer


@command("sign", "Sign the whiteboard after losing, to be exempt next time.")
@press("sign")
def sign(ctx: Context, round_id: int = 0) -> Message:
    if named := rounds.get(ctx.db, round_id):
        ctx.enter(named.club)
        if named.loser != ctx.user:
            raise NotAllowed("That's the loser's button. Nobody signs for anyone else.")
    board = exemptions.whiteboard(ctx.db, ctx.club, rounds.open_in(ctx.db, ctx.club.id))
    held = board.exemptions.get(ctx.user)
    if round_id and (held is None or held.round != round_id):
        raise NothingToDo("That round's exemption is spent or void, so there's nothing to sign.")
    held = board.sign(ctx.user)
    exemptions.EXEMPTIONS.save(ctx.db, held, ctx.club.id)
    ctx.cancel_timer("unsigned", held.round)
    ctx.remove(f"unsigned:{held.round}")
    result.refresh(ctx, rounds.get(ctx.db, held.round))
    refresh_open_round(ctx)
    if board.claim(ctx.user) is Claim.LATE:
        return say("Signed, but a round was raised first. It counts only if that one is abandoned.")
    return say("Signed. You deal the next round you join.")


@timer("unsigned")
def remind(ctx: Context, due: Timer) -> None:
    round = rounds.get(ctx.db, due.subject)
    if round is None or round.loser is None:
        return
    board = exemptions.whiteboard(ctx.db, ctx.enter(round.club), None)
    if (
        board.claim(round.loser) is Claim.MAY_SIGN
        and board.exemptions[round.loser].round == round.id
    ):
        reminder = say(
            (
                who(round.loser, ping=True),
                ", the whiteboard is still blank. No name, no exemption.",
            ),
            rows=[[Button("Sign the whiteboard", f"sign:{round.id}", primary=True)]],
            reactions={result.PEN: (f"sign:{round.id}", None)},
        )
        ctx.show(f"unsigned:{round.id}", reminder, place_of(round))
