"""Chores. Each is a row among the clubs, and its `channel` is only a key that no channel has."""

from collections.abc import Callable, Iterator
from itertools import count
from secrets import token_hex

from games.tea_game.chores import RULES
from storage.clubs import CLUBS, Club
from storage.columns import ClubId, holding
from storage.connection import Db

LONGEST_NAME = 40


def of(db: Db, club: int) -> list[Club]:
    return CLUBS.all(db, "parent = ? ORDER BY id", club)


def get(db: Db, id: int) -> Club | None:
    return CLUBS.one(db, "id = ? AND chore NOT NULL", id)


def add(db: Db, parent: Club, name: str, now: float) -> Club:
    key = f"chore {token_hex(8)}"
    return CLUBS.add(db, Club(0, key, now, parent.zone, rules=RULES, chore=name, parent=parent.id))


def delete(db: Db, chore: int) -> None:
    db.execute("DELETE FROM cards WHERE round IN (SELECT id FROM rounds WHERE club = ?)", (chore,))
    for table, column, _ in reversed([*holding(ClubId)]):
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (chore,))
    CLUBS.delete(db, "id = ?", chore)


def hand_over(db: Db, club: int, to: int, fold: Callable[[str], str]) -> None:
    """Moves a club's chores to another. One whose name is taken there gains a free number."""
    there, arriving = {fold(each.chore or "") for each in of(db, to)}, of(db, club)
    taken = there | {fold(each.chore or "") for each in arriving}
    for chore in arriving:
        if fold(name := chore.chore or "") in there:
            chore.chore = next(each for each in _numbered(name) if fold(each) not in taken)
            taken.add(fold(chore.chore))
        chore.parent = to
        CLUBS.save(db, chore)


def _numbered(name: str) -> Iterator[str]:
    """Yields "bins 2", "bins 3" and so on, each short enough to be typed."""
    for number in count(2):
        yield f"{name[: LONGEST_NAME - len(f' {number}')].rstrip()} {number}"
