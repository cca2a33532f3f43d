"""The threads that schedules, rounds and duties post in."""

from storage.connection import Db


def forget(db: Db, channel: str, thread: str) -> None:
    """It is deleted, so what would have gone there goes in its channel."""
    for statement in (
        "UPDATE clubs SET schedule_thread = NULL"
        " WHERE (schedule_channel, schedule_thread) = (?, ?)",
        "UPDATE rounds SET thread = NULL WHERE status = 'open' AND (channel, thread) = (?, ?)",
        "UPDATE duties SET thread = NULL WHERE bought_at IS NULL AND (channel, thread) = (?, ?)",
    ):
        db.execute(statement, (channel, thread))
