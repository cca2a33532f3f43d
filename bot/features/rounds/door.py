"""Holding a guest at the door until a vote admits them."""

from collections.abc import Callable

from bot.chat.message import Message, Text, say
from bot.features.rounds.actions import ADMIT
from bot.features.rounds.views import door as views
from bot.features.votes import voting
from bot.framework.context import Context
from games.tea_game import admission
from games.tea_game.players import Player, is_founding
from storage import people
from storage.clubs import Club
from storage.votes import Vote


def hold_at_the_door(ctx: Context, club: Club) -> Message | None:
    """Returns what to tell someone who may not join a round yet, or None if they may."""
    player, founding = ctx.asker_in(club.id), is_founding(club.first_round_at, ctx.now)
    if not admission.must_ask_to_join(player, club.rules, founding=founding):
        return None
    if ctx.user in (voters := voting.electorate(ctx, club)):
        return None
    change_standing(ctx, club, ctx.user, admission.hold_out)
    voting.put(ctx, voting.motion_by(ctx, club, ADMIT, subject=ctx.user), voters)
    return say(views.ASKED_FOR_YOU)


def change_standing(ctx: Context, club: Club, id: str, ruling: Callable[[Player], None]) -> None:
    ruling(player := people.player(ctx.db, club.id, id))
    people.PLAYERS.save(ctx.db, player, club.id)


@voting.motion(ADMIT, views.admitting)
def _admit(ctx: Context, club: Club, vote: Vote) -> Text:
    change_standing(ctx, club, guest := vote.subject or "", admission.admit)
    return views.admitted(guest)
