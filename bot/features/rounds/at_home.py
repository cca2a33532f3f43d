"""What rounds add to the home."""

from collections.abc import Iterator

from bot.chat.message import Control, When
from bot.features.rounds.actions import BOARD_PAGE, DRAW, JOIN, SIGN
from bot.framework.context import Context
from bot.framework.events import DOORS, IN_THE_CLUB, WAITING_FOR_YOU, Waiting
from bot.language import _
from games.tea_game.whiteboard import Claim
from storage import exemptions, rounds
from storage.clubs import Club


@WAITING_FOR_YOU.listen
def round_and_whiteboard(ctx: Context, club: Club) -> Iterator[Waiting]:
    round = rounds.open_in(ctx.db, club.id)
    if round and not rounds.fan(ctx.db, round).find(ctx.user):
        words = _("A round is open, and closes {when}.", when=When(round.closes_at, "soon"))
        yield Waiting(("🍵 ", words), [JOIN.button(_("Join the round"), round.id)])
    if exemptions.whiteboard(ctx.db, club, round).claim(ctx.user) is Claim.MAY_SIGN:
        words = _("Sign the whiteboard, and you're safe next round.")
        yield Waiting(("✍️ ", words), [SIGN.button(_("Sign the whiteboard"), 0)])


@DOORS.listen
def door(ctx: Context, club: Club) -> list[Control]:
    return [DRAW.button(_("A round of tea"), primary=True)]


@IN_THE_CLUB.listen
def board(ctx: Context, club: Club) -> list[Control]:
    return [BOARD_PAGE.button(_("Kitchen board"), 1)]
