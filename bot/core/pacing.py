"""Which pending messages go next, and when, inside a platform's limits."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from bot.chat.platform import Pace
from storage.outbox import FILE, OutboxEntry

# Short at first, so that sending resumes soon after an outage. Trouble that lasts is tried ever
# less often: after an eighth of the time that it has lasted, up to an hour.
PROMPT_BACKOFF, _LONGEST_BACKOFF, _SHARE = 16, 3600, 8
# A post keeps its place through this many failures. Then those behind it may pass.
_FAILURES_IN_LINE = 3
# With more posts than this waiting, a person goes to the back of the queue.
_A_FLOOD = 5
# Seconds in which an edit should show: a table's, an open round's, lobby's or vote's, and others.
_TABLE_DUE, _LIVE_DUE, _DUE = 8, 1, 3


class Lane(NamedTuple):
    """What a platform limits."""

    call: str
    # A channel or a message, or empty where the whole server shares it.
    where: str
    gap: float


class Turn(NamedTuple):
    at: float
    entry: OutboxEntry
    lanes: tuple[Lane, ...]


@dataclass
class _Trouble:
    since: float
    times: int = 0
    tried_at: float = -inf
    soonest: float = -inf
    until: float = -inf

    def holds(self, newest_change: float) -> float:
        """Something new is worth a try, since someone is waiting for it."""
        return self.soonest if newest_change > self.tried_at else self.until

    def again(self, now: float, at_least: float) -> None:
        self.times, self.tried_at, self.soonest = self.times + 1, now, now + at_least
        self.until = now + max(at_least, min((now - self.since) / _SHARE, _LONGEST_BACKOFF))


_NONE = _Trouble(inf)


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


def _pressure(entry: OutboxEntry, now: float) -> float:
    """How much of its time an edit would have used, were it passed over once more.

    It grows for all, so none starves. By due time alone, a backlog would put a new round last.
    """
    due = _TABLE_DUE if entry.brisk else _LIVE_DUE if entry.live else _DUE
    return (now + 1 - entry.changed_at) / (due + entry.patience)


def _in_order(entries: Sequence[OutboxEntry], now: float) -> list[OutboxEntry]:
    """Posts (rounds and results, other news, tables, pings), edits, deletions, and floods."""
    posts = (each for each in entries if _call(each) == "post" and not each.expires_at)
    queued = Counter(each.asker for each in posts if each.asker)

    def rank(entry: OutboxEntry) -> int:
        if (call := _call(entry)) == "delete":
            return 6 + entry.key.startswith(FILE)
        if call == "edit":
            return 4
        if entry.urgent:
            return 0
        if queued[entry.asker or ""] > _A_FLOOD:
            return 8
        return 3 if entry.expires_at else 1 + entry.brisk

    def within_rank(entry: OutboxEntry) -> float:
        return -_pressure(entry, now) if _call(entry) == "edit" else entry.changed_at

    return sorted(entries, key=lambda entry: (rank(entry), within_rank(entry), entry.id))


class Pacer:
    """For one server. A channel has at most one call of each kind on its way."""

    def __init__(self, pace: Pace, edits_freely: Callable[[OutboxEntry], bool]) -> None:
        self._pace, self._edits_freely = pace, edits_freely
        self._free_at: dict[Lane, float] = {}
        # By limit, or under None for the whole server.
        self._held: dict[tuple[str, str] | None, _Trouble] = {}
        self._failures: dict[int, _Trouble] = {}
        self.on_the_way: dict[int, tuple[str, str]] = {}

    def turns(
        self, entries: Sequence[OutboxEntry], now: float, holds: Mapping[int, float]
    ) -> Iterator[Turn]:
        """In order of need. Each one reckons with those that were started before it.

        `holds` says until when an entry waits for its picture.
        """
        unposted = {entry.key for entry in entries if entry.ref is None}
        newest = max((entry.changed_at for entry in entries), default=now)
        in_line: dict[tuple[str, str], float] = {}
        for entry in _in_order(entries, now):
            if len(self.on_the_way) >= self._pace.at_once:
                return
            route = self._route(entry)
            busy = entry.id in self.on_the_way or route in self.on_the_way.values()
            if busy or entry.under in unposted:
                continue
            failed = self._failures.get(entry.id, _NONE)
            held = (
                self._held.get(each, _NONE).holds(newest) for each in (self._limit(entry), None)
            )
            ready = max(now, failed.until, *held, in_line.get(route, now))
            if (waits_until := max(entry.posts.not_before, holds.get(entry.id, now))) > now:
                # Those behind it pass.
                ready = max(ready, waits_until)
            elif failed.times <= _FAILURES_IN_LINE and entry.ref is None:
                in_line[route] = ready
            lanes = self._lanes(entry)
            yield Turn(max(ready, *(self._free_at.get(each, now) for each in lanes)), entry, lanes)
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
        self._free_at |= {lane: now + lane.gap for lane in turn.lanes if lane.gap}

    def release(self, turn: Turn) -> None:
        for lane in turn.lanes:
            self._free_at.pop(lane, None)

    def hold(self, entry: OutboxEntry | None, now: float, seconds: float) -> None:
        """Holds the calls that the platform limits together with this one, or with None all."""
        limit = self._limit(entry) if entry else None
        self._held.setdefault(limit, _Trouble(now)).again(now, seconds)

    def failed(self, entry: OutboxEntry, now: float, at_least: float = 0) -> int:
        """Returns how many times running it has failed."""
        trouble = self._failures.setdefault(entry.id, _Trouble(now))
        trouble.again(now, max(at_least, min(2 ** min(trouble.times, 10), PROMPT_BACKOFF)))
        return trouble.times

    def worked(self, entry: OutboxEntry, now: float) -> None:
        self.done(entry)
        for limit in (self._limit(entry), None):
            # A hold that has begun since the call left still stands.
            if self._held.get(limit, _NONE).soonest <= now:
                self._held.pop(limit, None)
        self._hurry(now)

    def reconnected(self, now: float) -> None:
        self._held.pop(None, None)
        self._hurry(now)

    def _hurry(self, now: float) -> None:
        """The platform is back, so what has long been failing is worth another try."""
        for trouble in self._failures.values():
            trouble.until = min(trouble.until, max(trouble.soonest, now + PROMPT_BACKOFF))

    def done(self, entry: OutboxEntry) -> None:
        self._failures.pop(entry.id, None)

    @property
    def _by_server(self) -> bool:
        """Whether edits are limited by server, and a thread's posts with its channel's."""
        return self._pace.shared_edit is not None

    def _route(self, entry: OutboxEntry) -> tuple[str, str]:
        call = _call(entry)
        if call != "post":
            return call, entry.thread or entry.channel
        thread = None if self._by_server else entry.under or entry.thread
        return call, thread or entry.channel

    def _limit(self, entry: OutboxEntry) -> tuple[str, str]:
        call, where = self._route(entry)
        return call, "" if self._by_server and call != "post" else where

    def _lanes(self, entry: OutboxEntry) -> tuple[Lane, ...]:
        pace, (call, where) = self._pace, self._limit(entry)
        if call != "edit" or pace.shared_edit is None:
            return (Lane(call, where, getattr(pace, call)),)
        its_own, shared = Lane(call, entry.key, pace.edit), Lane(call, "", pace.shared_edit)
        return (its_own,) if self._edits_freely(entry) else (its_own, shared)
