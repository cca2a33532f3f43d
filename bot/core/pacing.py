"""Which pending message goes next, and when, inside a platform's limits."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from bot.chat.platform import Pace
from storage.outbox import Letter

_LONGEST_BACKOFF = 300
# With more posts than this waiting, a person goes to the back of the queue.
_A_FLOOD = 5


class Lane(NamedTuple):
    call: str
    # Empty where the whole server shares it.
    channel: str
    gap: float


class Turn(NamedTuple):
    at: float
    letter: Letter
    lane: Lane


def _call(letter: Letter) -> str:
    return "delete" if letter.body is None else "edit" if letter.ref else "post"


def _in_order(letters: Sequence[Letter]) -> list[Letter]:
    """Results and other news, tables' posts, tables' edits, other edits, deletions, and floods."""
    queued = Counter(each.asker for each in letters if each.asker and _call(each) == "post")

    def rank(letter: Letter) -> tuple[int, float, int]:
        post = 5 if queued[letter.asker or ""] > _A_FLOOD else int(letter.brisk)
        ranks = {"post": post, "edit": 3 - letter.brisk, "delete": 4}
        return ranks[_call(letter)], letter.changed_at, letter.id

    return sorted(letters, key=rank)


class Pacer:
    """For one server."""

    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._free_at: dict[Lane, float] = {}
        self._held_until: dict[str, float] = {}
        # By letter: how often it has failed, and when to try again.
        self._failures: dict[int, tuple[int, float]] = {}

    def next_turn(self, letters: Sequence[Letter], now: float) -> Turn | None:
        unposted = {letter.key for letter in letters if letter.ref is None}
        crowded = any(letter.brisk and _call(letter) == "edit" for letter in letters)
        turns = [
            Turn(max(now, self._ready_at(letter, lane)), letter, lane)
            for letter in _in_order(letters)
            if letter.under not in unposted
            for lane in self._lanes(letter, crowded)
        ]
        return min(turns, key=lambda turn: turn.at, default=None)

    def take(self, turn: Turn, now: float) -> None:
        self._free_at = {lane: at for lane, at in self._free_at.items() if at > now}
        if turn.lane.gap:
            self._free_at[turn.lane] = now + turn.lane.gap

    def hold(self, letter: Letter, until: float) -> None:
        self._held_until[_call(letter)] = until

    def failed(self, letter: Letter, now: float) -> int:
        """Returns how many times running it has failed."""
        times = self._failures.get(letter.id, (0, now))[0] + 1
        self._failures[letter.id] = times, now + min(2 ** min(times - 1, 10), _LONGEST_BACKOFF)
        return times

    def done(self, letter: Letter) -> None:
        self._failures.pop(letter.id, None)

    def _ready_at(self, letter: Letter, lane: Lane) -> float:
        retry_at = self._failures.get(letter.id, (0, -inf))[1]
        return max(
            self._free_at.get(lane, -inf), self._held_until.get(_call(letter), -inf), retry_at
        )

    def _lanes(self, letter: Letter, crowded: bool) -> list[Lane]:
        pace, call = self._pace, _call(letter)
        if call == "post":
            return [Lane(call, letter.channel, pace.post)]
        if call == "delete":
            return [Lane(call, "", pace.delete)]
        if pace.spare_edit is None:
            return [Lane(call, letter.thread or letter.channel, pace.edit)]
        spare = [Lane("spare edit", "", pace.spare_edit)] if crowded and not letter.brisk else []
        return [Lane(call, "", pace.edit), *spare]
