"""Turning the cards early, and the grace that players get when their maker drops out."""

from typing import NamedTuple

from games.refusal import IllegalMove, NothingToDo
from games.tea_game.draws import JokerDay
from games.tea_game.fan import Fan
from games.tea_game.whiteboard import Whiteboard

# For those who joined for a free cup, when whoever was to make it drops out.
TIME_TO_LEAVE = 30


class Timing(NamedTuple):
    now: float
    # When the club's usual window ends, however long the raiser has asked to wait.
    window_ends: float
    grace_until: float | None


def drop_out(fan: Fan, player: str, now: float) -> float | None:
    """Takes a player out. If that leaves the rest with no maker, returns when their grace ends."""
    had_a_maker = fan.maker()
    fan.entrants = [each for each in fan.entrants if each.player != player]
    if not (had_a_maker and fan.entrants) or fan.maker():
        return None
    for entrant in fan.entrants:
        entrant.agreed = False
    return now + TIME_TO_LEAVE


def in_grace(fan: Fan, timing: Timing) -> bool:
    """Says whether the players are still free to leave. A new maker ends their grace."""
    return timing.now < (timing.grace_until or 0) and not fan.maker()


def ask_to_reveal(
    fan: Fan, player: str, timing: Timing, board: Whiteboard, today: JokerDay, *, raiser: bool
) -> bool:
    """Returns whether the cards turn. If that takes everyone's word, this is the player's."""
    entrant, players = fan.entrant(player), [each.player for each in fan.entrants]
    if len(players) < 2:
        raise IllegalMove("It takes two players to turn the cards. Give the others a moment.")
    at_risk = sum(not (board.sits_out(each) or today.protects(each)) for each in players)
    needs_nobody = timing.now >= timing.window_ends or (raiser and (at_risk >= 2 or fan.maker()))
    if needs_nobody and not in_grace(fan, timing):
        return True
    if entrant.agreed and not all(each.agreed for each in fan.entrants):
        raise NothingToDo("You've agreed to reveal already. The others have yet to.")
    entrant.agreed = True
    return all(each.agreed for each in fan.entrants)
