"""Slowing one person down without touching anyone else."""

from collections.abc import Hashable

from cachetools import LRUCache

BURST = 100
A_SECOND = 10
# For what reads or rewrites a club's whole history: stats, and erasing.
HEAVY_BURST, HEAVY_A_MINUTE = 10, 10


class Floodgate:
    def __init__(self, burst: int = BURST, a_second: float = A_SECOND) -> None:
        self._burst, self._a_second = burst, a_second
        # When each person's allowance will be whole again.
        self._whole_at: LRUCache[Hashable, float] = LRUCache(5000)

    def lets_through(self, person: Hashable, now: float) -> bool:
        whole_at = max(self._whole_at.get(person, now), now) + 1 / self._a_second
        if whole_at - now > self._burst / self._a_second + 0.001:
            return False
        self._whole_at[person] = whole_at
        return True
