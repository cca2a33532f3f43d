"""Annulling the latest round puts back what it changed, and nothing that has happened since."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

from games.refusal import NotAllowed
from games.tea_game.cards import JOKER
from games.tea_game.draws import JokerDay, Turned
from games.tea_game.fan import Entrant, Fan
from games.tea_game.players import Player, is_founding


class PlayedRound(NamedTuple):
    at: float
    day: str
    fan: Fan
    turned: Sequence[Turned]


class Standings(NamedTuple):
    """As they were before the round. Its exemptions and records simply come back."""

    first_round_at: float | None
    players: Sequence[Player]


class Annulled(NamedTuple):
    players: list[Player]
    jokers: JokerDay
    # Who served a forfeit with it, and so owes that again.
    owes_again: Entrant | None


def jury(asker: str, players: Sequence[str], present: Sequence[str]) -> list[str]:
    """A majority of the round's players, and at least two: if need be, those who are away."""
    if asker not in players:
        raise NotAllowed("Only a server admin or one of its players can ask to annul a round.")
    return list(present if len(present) >= 2 else players)


def annul(
    round: PlayedRound, before: Standings, now: Mapping[str, Player], jokers: JokerDay
) -> Annulled:
    drawn = Counter(each.player for each in round.turned if each.card == JOKER)
    maker = round.fan.maker()
    return Annulled(
        [_as_before(was, now[was.id], round, before) for was in before.players],
        JokerDay(jokers.drawn - drawn),
        maker if maker and maker.forfeit is not None else None,
    )


def _as_before(was: Player, now: Player, round: PlayedRound, before: Standings) -> Player:
    left_by_round, player = copy(was), copy(now)
    founding = is_founding(before.first_round_at, round.at)
    left_by_round.note_round(round.at, round.day, founding=founding)
    if now.standing == left_by_round.standing:
        player.standing = was.standing
    player.days_played, player.last_day = was.days_played, was.last_day
    player.last_played_at = was.last_played_at
    return player
