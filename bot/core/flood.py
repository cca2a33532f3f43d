"""Slowing one person down without touching anyone else."""

from collections.abc import Hashable

from cachetools import LRUCache

BURST = 100
A_SECOND = 10


class Floodgate:
    def __init__(self) -> None:
        # When each person's allowance will be whole again.
        self._whole_at: LRUCache[Hashable, float] = LRUCache(5000)

    def lets_through(self, person: Hashable, now: float) -> bool:
        whole_at = max(self._whole_at.get(person, now), now) + 1 / A_SECOND
        if whole_at - now > BURST / A_SECOND + 0.001:
            return False
        self._whole_at[person] = whole_at
        return True
