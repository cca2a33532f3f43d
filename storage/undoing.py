"""What the latest change to something replaced, so that it can be put back."""

import json
from typing import Any
from zlib import crc32

from storage import notes
from storage.connection import Db


def keep(db: Db, subject: str, before: dict[str, Any], now: float) -> int:
    """Returns a number that names this change and no later one."""
    notes.put(
        db, f"undo {subject}", stored := json.dumps([now, before], default=str, ensure_ascii=False)
    )
    return crc32(stored.encode())


def is_kept(db: Db, subject: str) -> bool:
    return notes.get(db, f"undo {subject}") is not None


def find(db: Db, subject: str, change: int) -> dict[str, Any] | None:
    stored = notes.get(db, f"undo {subject}")
    if stored is None or crc32(stored.encode()) != change:
        return None
    return dict(json.loads(stored)[1])


def take(db: Db, subject: str, change: int) -> dict[str, Any] | None:
    if (before := find(db, subject, change)) is not None:
        forget(db, subject)
    return before


def forget(db: Db, subject: str) -> None:
    notes.drop(db, f"undo {subject}")
