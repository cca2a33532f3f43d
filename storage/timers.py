"""Deadlines. A subject has at most one timer of each kind."""

from msgspec import Struct

from storage.connection import Db
from storage.rows import Rows

# Seconds. What was done further in the future than this was done while the clock was wrong.
CLOCK_SLACK = 600


class Timer(Struct, frozen=True):
    kind: str
    subject: int
    due: float


_TIMERS = Rows("timers", Timer)


def first(db: Db) -> Timer | None:
    return _TIMERS.one(db, "1 ORDER BY due, kind, subject")


def find(db: Db, kind: str, subject: int) -> Timer | None:
    return _TIMERS.one(db, "kind = ? AND subject = ?", kind, subject)


def of_kind(db: Db, kind: str) -> list[Timer]:
    return _TIMERS.all(db, "kind = ?", kind)


def put(db: Db, timer: Timer) -> None:
    _TIMERS.save(db, timer)


def cancel(db: Db, kind: str, subject: int) -> None:
    _TIMERS.delete(db, "kind = ? AND subject = ?", kind, subject)
