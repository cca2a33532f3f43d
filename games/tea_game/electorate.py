"""Who votes."""

from collections.abc import Sequence
from typing import NamedTuple

from games.refusal import NothingToDo
from games.tea_game.players import DAY, VOTING_DAYS, Player, affected_guests, voters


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
    officials = voters(played_lately)
    guests = affected_guests(played_lately, now) if with_guests else []
    return Electorate([each.id for each in officials + guests], [] if had_officials else officials)
