"""Chores. Each is a row among the clubs, and its `channel` is only a key that no channel has."""

from secrets import token_hex

from games.tea_game.chores import RULES
from storage.clubs import CLUBS, Club
from storage.connection import Db

_ITS_OWN = ("exemptions", "before_round", "records", "jokers", "voids", "players", "rounds")


def of(db: Db, club: int) -> list[Club]:
    return CLUBS.all(db, "parent = ? ORDER BY id", club)


def get(db: Db, id: int) -> Club | None:
    return CLUBS.one(db, "id = ? AND chore NOT NULL", id)


def add(db: Db, parent: Club, name: str, now: float) -> Club:
    key = f"chore {token_hex(8)}"
    return CLUBS.add(db, Club(0, key, now, parent.zone, rules=RULES, chore=name, parent=parent.id))


def delete(db: Db, chore: int) -> None:
    db.execute("DELETE FROM cards WHERE round IN (SELECT id FROM rounds WHERE club = ?)", (chore,))
    for table in _ITS_OWN:
        db.execute(f"DELETE FROM {table} WHERE club = ?", (chore,))
    CLUBS.delete(db, "id = ?", chore)


def take_off_every_crew(db: Db, person: str) -> None:
    for chore in CLUBS.all(db, "instr(crew, ?)", person):
        chore.crew = tuple(each for each in chore.crew if each != person)
        CLUBS.save(db, chore)


def hand_over(db: Db, club: int, to: int) -> None:
    """Where both clubs have a chore of one name, the newcomer gains a number."""
    taken = {(each.chore or "").casefold() for each in of(db, to)}
    for chore in of(db, club):
        while (chore.chore or "").casefold() in taken:
            chore.chore = f"{chore.chore} 2"
        chore.parent = to
        CLUBS.save(db, chore)
