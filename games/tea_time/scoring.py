"""Scoring a round."""

from collections.abc import Sequence

from games.tea_time.cards import FIRST_POOPER, STEPS, component
from games.tea_time.view import Tally, Teapot

TEAPOT = 50
PAIR = 5
BONUS = 15
PER_COMPONENT = 3
PER_TROUBLE = 5


def worth(teapot: Teapot) -> int:
    return TEAPOT - PAIR * teapot.pairs


def claimed_points(teapots: Sequence[Teapot], seat: int) -> int:
    return sum(worth(teapot) for teapot in teapots if teapot.claimed_by == seat)


def claimed_most(claims: Sequence[int]) -> int | None:
    # max() keeps the first of equals, which is the tie-break.
    return max(claims, key=claims.count, default=None)


def given_away(hand: Sequence[int], teapots: Sequence[Teapot]) -> int:
    """What a hand would add to someone else's bonus, if the round ended now."""
    shed = STEPS * len(_late_sets(hand, teapots))
    return PER_COMPONENT * (sum(hand[:FIRST_POOPER]) - shed) + PER_TROUBLE * sum(
        hand[FIRST_POOPER:]
    )


def _late_sets(hand: Sequence[int], teapots: Sequence[Teapot]) -> list[int]:
    return [
        teapot
        for teapot, pot in enumerate(teapots)
        if pot.claimed_by is not None
        and all(hand[component(teapot, step)] for step in range(1, STEPS + 1))
    ]


def tally(
    ended_by: str, teapots: Sequence[Teapot], hands: Sequence[Sequence[int]], claims: Sequence[int]
) -> Tally:
    """`hands` count each kind of card, and `claims` are the seats in the order they claimed."""
    seats = range(len(hands))
    late_sets = tuple(
        (seat, teapot) for seat in seats for teapot in _late_sets(hands[seat], teapots)
    )
    gone_out = [seat for seat in seats if not any(hands[seat])]
    bonus_to = gone_out[0] if gone_out else claimed_most(claims)

    opponents = [] if bonus_to is None else [seat for seat in seats if seat != bonus_to]
    shed = STEPS * sum(seat in opponents for seat, _ in late_sets)
    components = sum(sum(hands[seat][:FIRST_POOPER]) for seat in opponents) - shed
    troubles = sum(sum(hands[seat][FIRST_POOPER:]) for seat in opponents)
    bonus = BONUS + PER_COMPONENT * components + PER_TROUBLE * troubles
    scores = tuple(claimed_points(teapots, seat) + bonus * (seat == bonus_to) for seat in seats)
    return Tally(ended_by, tuple(teapots), late_sets, bonus_to, components, troubles, scores)
