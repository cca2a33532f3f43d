"""Which pending messages go next, and when, inside a platform's limits."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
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
    entry: OutboxEntry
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


def _call(entry: OutboxEntry) -> str:
    return "delete" if entry.body is None else "edit" if entry.ref else "post"


def _in_order(entries: Sequence[OutboxEntry]) -> list[OutboxEntry]:
    """Posts (rounds and results, other news, tables, pings), edits, deletions, and floods."""
    posts = (each for each in entries if _call(each) == "post" and not each.expires_at)
    queued = Counter(each.asker for each in posts if each.asker)

    def rank(entry: OutboxEntry) -> int:
        if (call := _call(entry)) == "delete":
            return 7
        if call == "edit":
            # A table has a turn running, and a round is first in line for the spare edits.
            return 4 if entry.brisk else 6 - entry.urgent
        if entry.urgent:
            return 0
        if queued[entry.asker or ""] > _A_FLOOD:
            return 8
        return 3 if entry.expires_at else 1 + entry.brisk

    return sorted(entries, key=lambda entry: (rank(entry), entry.changed_at, entry.id))


class Pacer:
    """For one server. A channel has at most one call of each kind on its way."""

    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._free_at: dict[Lane, float] = {}
        self._held_until: dict[tuple[str, str], float] = {}
        self._all_held_until = -inf
        # By entry: how often it has failed, and when to try again.
        self._failures: dict[int, tuple[int, float]] = {}
        self.on_the_way: dict[int, tuple[str, str]] = {}

    def turns(
        self, entries: Sequence[OutboxEntry], now: float, holds: Mapping[int, float]
    ) -> Iterator[Turn]:
        """In order of need. Each one reckons with those that were started before it.

        `holds` says until when an entry waits for its picture.
        """
        unposted = {entry.key for entry in entries if entry.ref is None}
        crowded = any(entry.brisk and _call(entry) == "edit" for entry in entries)
        in_line: dict[tuple[str, str], float] = {}
        for entry in _in_order(entries):
            if len(self.on_the_way) >= self._pace.at_once:
                return
            route = self._route(entry)
            busy = entry.id in self.on_the_way or route in self.on_the_way.values()
            if busy or entry.under in unposted:
                continue
            times, retry_at = self._failures.get(entry.id, (0, now))
            held = self._held_until.get(self._limit(entry), now)
            ready = max(now, retry_at, held, self._all_held_until, in_line.get(route, now))
            if (waits_until := max(entry.posts.not_before, holds.get(entry.id, now))) > now:
                # Those behind it pass.
                ready = max(ready, waits_until)
            elif times <= _FAILURES_IN_LINE and entry.ref is None:
                in_line[route] = ready
            lanes = self._lanes(entry, crowded)
            lane = min(lanes, key=lambda lane: max(ready, self._free_at.get(lane, now)))
            yield Turn(max(ready, self._free_at.get(lane, now)), entry, lane)
            if self._pace.at_once == 1 and holds.get(entry.id, now) > now:
                # How long a drawing takes must not change the order.
                return

    def start(self, turn: Turn, now: float) -> None:
        self.on_the_way[turn.entry.id] = self._route(turn.entry)
        self.take(turn, now)

    def finish(self, entry: OutboxEntry) -> None:
        del self.on_the_way[entry.id]

    def take(self, turn: Turn, now: float) -> None:
        self._free_at = {lane: at for lane, at in self._free_at.items() if at > now}
        if turn.lane.gap:
            self._free_at[turn.lane] = now + turn.lane.gap

    def release(self, turn: Turn) -> None:
        self._free_at.pop(turn.lane, None)

    def hold(self, entry: OutboxEntry, until: float) -> None:
        """Holds only the calls that the platform limits together with this one."""
        self._held_until[self._limit(entry)] = until

    def hold_all(self, until: float) -> None:
        self._all_held_until = until

    def failed(self, entry: OutboxEntry, now: float) -> int:
        """Returns how many times running it has failed."""
        times = self._failures.get(entry.id, (0, now))[0] + 1
        self._failures[entry.id] = times, now + min(2 ** min(times - 1, 10), _LONGEST_BACKOFF)
        return times

    def done(self, entry: OutboxEntry) -> None:
        self._failures.pop(entry.id, None)

    @property
    def _by_server(self) -> bool:
        """Whether edits are limited by server, and a thread's posts with its channel's."""
        return self._pace.spare_edit is not None

    def _route(self, entry: OutboxEntry) -> tuple[str, str]:
        call = _call(entry)
        if call != "post":
            return call, entry.thread or entry.channel
        thread = None if self._by_server else entry.under or entry.thread
        return call, thread or entry.channel

    def _limit(self, entry: OutboxEntry) -> tuple[str, str]:
        call, where = self._route(entry)
        return call, "" if self._by_server and call != "post" else where

    def _lanes(self, entry: OutboxEntry, crowded: bool) -> list[Lane]:
        pace, (call, where) = self._pace, self._limit(entry)
        lanes = [Lane(call, where, getattr(pace, call))]
        if pace.spare_edit and call == "edit" and crowded and not entry.brisk:
            lanes.append(Lane("spare edit", "", pace.spare_edit))
        return lanes
