"""How soon one person may raise another round, or invite people again."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

INVITE_COOLDOWN = 60
# This many rounds that came to nothing, in this many seconds, and a person waits.
MOST_UNPLAYED, UNPLAYED_TIME = 5, 300


class Raising(NamedTuple):
    at: float
    abandoned: bool


def counts_since(now: float, cooldown: int) -> float:
    """Returns the instant before which a round can no longer hold its raiser back."""
    return now - max(cooldown, UNPLAYED_TIME)


def may_raise_at(theirs: Sequence[Raising], cooldown: int) -> float:
    latest = max((each.at for each in theirs), default=-inf)
    unplayed = sorted(each.at for each in theirs if each.abandoned)
    too_many = len(unplayed) >= MOST_UNPLAYED
    return max(
        latest + cooldown if cooldown else -inf,
        unplayed[-MOST_UNPLAYED] + UNPLAYED_TIME if too_many else -inf,
    )


def may_invite_at(last_invited_at: float | None, cooldown: int) -> float:
    return -inf if last_invited_at is None else last_invited_at + max(INVITE_COOLDOWN, cooldown)
