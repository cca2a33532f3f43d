"""Chores. Each shares its id with a row among the clubs, which is there to own its rounds."""

from collections.abc import Callable, Container
from itertools import count
from secrets import token_hex

from msgspec import Struct

from games.rota.recurrence import Recurrence
from games.tea_game.rules import Rules
from storage.clubs import CLUBS, Club
from storage.connection import Db
from storage.rows import Rows

LONGEST_NAME = 40


class Chore(Struct):
    id: int
    club: int
    name: str
    maker: str | None
    crew: tuple[str, ...] = ()
    schedule: Recurrence | None = None
    # Where its scheduled draws go.
    channel: str | None = None
    thread: str | None = None
    private: bool = False
    # How many people have it each time.
    needs: int = 1
    in_office: bool = False
    # Seconds from a draw to its reminder, or 0 for none.
    remind_after: int = 0
    removed_at: float | None = None
    # Its schedule owes no draw up to this instant.
    drawn_until: float = 0


CHORES = Rows("chores", Chore)


def of(db: Db, club: int) -> list[Chore]:
    return CHORES.all(db, "club = ? AND removed_at IS NULL ORDER BY id", club)


def removed_from(db: Db, club: int) -> list[Chore]:
    return CHORES.all(db, "club = ? AND removed_at NOT NULL ORDER BY removed_at DESC", club)


def with_the_removed(db: Db, club: int) -> list[Chore]:
    return CHORES.all(db, "club = ? ORDER BY id", club)


def every(db: Db) -> list[Chore]:
    return CHORES.all(db, "removed_at IS NULL")


def get(db: Db, id: int) -> Chore | None:
    """Finds one that has been removed too."""
    return CHORES.one(db, "id = ?", id)


def add(db: Db, club: Club, name: str, maker: str, now: float) -> Chore:
    # Its `channel` is only a key that no channel has.
    key, rules = f"chore {token_hex(8)}", Rules(whiteboard="off", chore=True)
    owner = CLUBS.add(db, Club(0, key, now, club.zone, rules=rules, chore=name))
    db.execute(
        "INSERT INTO chores (id, club, name, maker, crew, private) VALUES (?, ?, ?, ?, '[]', 0)",
        (owner.id, club.id, name, maker),
    )
    return Chore(owner.id, club.id, name, maker)


def save(db: Db, chore: Chore) -> None:
    CHORES.save(db, chore)
    db.execute("UPDATE clubs SET chore = ? WHERE id = ?", (chore.name, chore.id))


def delete(db: Db, chore: int) -> None:
    db.execute("DELETE FROM cards WHERE round IN (SELECT id FROM rounds WHERE club = ?)", (chore,))
    db.execute("DELETE FROM rounds WHERE club = ?", (chore,))
    CHORES.delete(db, "id = ?", chore)
    CLUBS.delete(db, "id = ?", chore)


def hand_over(db: Db, club: int, to: int, fold: Callable[[str], str]) -> None:
    """Moves a club's chores to another. One whose name is taken there gains a free number."""
    there, arriving = {fold(each.name) for each in of(db, to)}, of(db, club)
    taken = there | {fold(each.name) for each in arriving}
    for chore in (each for each in arriving if fold(each.name) in there):
        chore.name = numbered(chore.name, taken, fold)
        taken.add(fold(chore.name))
        save(db, chore)
    db.execute("UPDATE chores SET club = ? WHERE club = ?", (to, club))


def numbered(name: str, taken: Container[str], fold: Callable[[str], str]) -> str:
    """Returns the first free of "bins 2", "bins 3" and so on, each short enough to be typed."""
    names = (f"{name[: LONGEST_NAME - len(f' {n}')].rstrip()} {n}" for n in count(2))
    return next(each for each in names if fold(each) not in taken)
