"""Who votes."""

from collections.abc import Sequence
from typing import NamedTuple

from games.refusal import NothingToDo
from games.tea_game.players import (
    DAY,
    GUEST_VOTING_DAYS,
    VOTING_DAYS,
    Player,
)


class Electorate(NamedTuple):
    voters: list[str]
    # With no official player left, everyone who has played lately becomes one.
    made_official: list[Player]


def lately_since(latest_round_at: float | None) -> float:
    """Counted back from the latest round, so that a quiet month leaves a club its voters."""
    if latest_round_at is None:
        raise NothingToDo("There are no votes until the club has played a round. Try `/tea draw`.")
    return latest_round_at - VOTING_DAYS * DAY


def electorate(played_lately: Sequence[Player], now: float, *, with_guests: bool) -> Electorate:
    had_officials = any(each.standing == "official" for each in played_lately)
    made_official = [] if had_officials else list(played_lately)
    for player in made_official:
        player.standing = "official"
    voters = [each for each in played_lately if each.standing == "official"]
    if with_guests:
        since = now - GUEST_VOTING_DAYS * DAY
        voters += [e for e in played_lately if e.standing == "guest" and e.played_since(since)]
    return Electorate([each.id for each in voters], made_official)
