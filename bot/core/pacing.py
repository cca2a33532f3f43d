"""Which pending messages go next, and when, inside a platform's limits."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from bot.chat.platform import Pace
from storage.outbox import OutboxEntry

# Short, so that sending resumes soon after an outage.
_LONGEST_BACKOFF = 16
# A post keeps its place through this many failures. Then those behind it may pass.
_FAILURES_IN_LINE = 3
# With more posts than this waiting, a person goes to the back of the queue.
_A_FLOOD = 5


class Lane(NamedTuple):
    """What a platform limits."""

    call: str
    # Empty where the whole server shares it.
    channel: str
    gap: float


class Turn(NamedTuple):
    at: float
    letter: OutboxEntry
    lane: Lane


class Allowance:
    """At most `most` calls in any minute, for calls that can be done without."""

    def __init__(self, most: int) -> None:
        self._calls: deque[float] = deque(maxlen=most)

    def take(self, now: float) -> bool:
        if len(self._calls) == self._calls.maxlen and now - self._calls[0] <= 61:
            return False
        self._calls.append(now)
        return True


def _call(letter: OutboxEntry) -> str:
    return "delete" if letter.body is None else "edit" if letter.ref else "post"


def _in_order(letters: Sequence[OutboxEntry]) -> list[OutboxEntry]:
    """Rounds and results, other news, tables' posts, pings, edits, deletions, and floods."""
    posts = (each for each in letters if _call(each) == "post" and not each.expires_at)
    queued = Counter(each.asker for each in posts if each.asker)

    def rank(letter: OutboxEntry) -> int:
        if (call := _call(letter)) != "post":
            return 6 if call == "delete" else 5 - letter.brisk
        if letter.urgent:
            return 0
        if queued[letter.asker or ""] > _A_FLOOD:
            return 7
        return 3 if letter.expires_at else 1 + letter.brisk

    return sorted(letters, key=lambda letter: (rank(letter), letter.changed_at, letter.id))


class Pacer:
    """For one server. A channel has at most one call of each kind on its way."""

    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._free_at: dict[Lane, float] = {}
        self._held_until: dict[tuple[str, str], float] = {}
        self._all_held_until = -inf
        # By letter: how often it has failed, and when to try again.
        self._failures: dict[int, tuple[int, float]] = {}
        self._on_the_way: dict[int, tuple[str, str]] = {}

    def turns(self, letters: Sequence[OutboxEntry], now: float) -> Iterator[Turn]:
        """In order of need. Each one reckons with those that were started before it."""
        unposted = {letter.key for letter in letters if letter.ref is None}
        crowded = any(letter.brisk and _call(letter) == "edit" for letter in letters)
        in_line: dict[tuple[str, str], float] = {}
        for letter in _in_order(letters):
            if len(self._on_the_way) >= self._pace.at_once:
                return
            route = self._route(letter)
            busy = letter.id in self._on_the_way or route in self._on_the_way.values()
            if busy or letter.under in unposted:
                continue
            times, retry_at = self._failures.get(letter.id, (0, now))
            held = self._held_until.get(self._limit(letter), now)
            ready = max(now, retry_at, held, self._all_held_until, in_line.get(route, now))
            if times <= _FAILURES_IN_LINE and letter.ref is None:
                in_line[route] = ready
            lanes = self._lanes(letter, crowded)
            lane = min(lanes, key=lambda lane: max(ready, self._free_at.get(lane, now)))
            yield Turn(max(ready, self._free_at.get(lane, now)), letter, lane)

    def next_turn(self, letters: Sequence[OutboxEntry], now: float) -> Turn | None:
        return min(self.turns(letters, now), key=lambda turn: turn.at, default=None)

    def start(self, turn: Turn, now: float) -> None:
        self._on_the_way[turn.letter.id] = self._route(turn.letter)
        self.take(turn, now)

    def finish(self, letter: OutboxEntry) -> None:
        del self._on_the_way[letter.id]

    def take(self, turn: Turn, now: float) -> None:
        self._free_at = {lane: at for lane, at in self._free_at.items() if at > now}
        if turn.lane.gap:
            self._free_at[turn.lane] = now + turn.lane.gap

    def hold(self, letter: OutboxEntry, until: float) -> None:
        """Holds only the calls that the platform limits together with this one."""
        self._held_until[self._limit(letter)] = until

    def hold_all(self, until: float) -> None:
        self._all_held_until = until

    def failed(self, letter: OutboxEntry, now: float) -> int:
        """Returns how many times running it has failed."""
        times = self._failures.get(letter.id, (0, now))[0] + 1
        self._failures[letter.id] = times, now + min(2 ** min(times - 1, 10), _LONGEST_BACKOFF)
        return times

    def done(self, letter: OutboxEntry) -> None:
        self._failures.pop(letter.id, None)

    @property
    def _by_server(self) -> bool:
        """Whether edits are limited by server, and a thread's posts with its channel's."""
        return self._pace.spare_edit is not None

    def _route(self, letter: OutboxEntry) -> tuple[str, str]:
        call = _call(letter)
        if call != "post":
            return call, letter.thread or letter.channel
        thread = None if self._by_server else letter.under or letter.thread
        return call, thread or letter.channel

    def _limit(self, letter: OutboxEntry) -> tuple[str, str]:
        call, where = self._route(letter)
        return call, "" if self._by_server and call != "post" else where

    def _lanes(self, letter: OutboxEntry, crowded: bool) -> list[Lane]:
        pace, (call, where) = self._pace, self._limit(letter)
        lanes = [Lane(call, where, getattr(pace, call))]
        if pace.spare_edit and call == "edit" and crowded and not letter.brisk:
            lanes.append(Lane("spare edit", "", pace.spare_edit))
        return lanes
