"""Today's party: a player's place among their colleagues, and their streak."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta

from games.tea_game.week import IsOff


def place(score: int, everyones: Iterable[int]) -> int:
    """Ranks a score. Equal scores share the better place."""
    return 1 + sum(each > score for each in everyones)


def streak(
    played: Collection[date], last: date, office_days: Collection[int], is_off: IsOff
) -> int:
    """Counts the days played up to `last`. A day on which they were not at work does not end it."""
    day, first, length = last, min(played, default=date.max), 0
    while day >= first:
        if day in played:
            length += 1
        elif day.weekday() in office_days and not is_off(day):
            break
        day -= timedelta(days=1)
    return length
