"""Taking a person out of a server's file, while every round and every sum stays whole."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from msgspec import json

from storage import notes
from storage.columns import People, Person, Within, Words, holding
from storage.connection import Db
from storage.disk import size_of, why_no_room

FORMER = "former:"
SCRUB = "scrub"
# Rewriting a file holds up its server, so erasures that come close together share one.
SCRUB_EVERY = 60


def erase(db: Db, person: str) -> str:
    """Erases them from each column, as storage.columns says. Returns their stand-in."""
    number = int(notes.get(db, "erased") or 0) + 1
    notes.put(db, "erased", str(number))
    ids = {"person": person, "former": f"{FORMER}{number}"}

    # Words go first, while the rows still say whose they are.
    for table, column, words in holding(Words):
        blank = f"UPDATE {table} SET {column} = :blank WHERE {words.whose}"
        db.execute(blank, {**ids, "blank": words.blank})
    for table, column, held in holding(Person):
        theirs = f"{column} = :person"
        if held.deleted_if:
            db.execute(f"DELETE FROM {table} WHERE {theirs} AND ({held.deleted_if})", ids)
        else:
            db.execute(f"UPDATE {table} SET {column} = :former WHERE {theirs}", ids)
    for table, column, people in holding(People):
        _drop_from_lists(db, table, column, people.key, person)
    for _, _, within in holding(Within):
        if within.erased_by:
            db.execute(within.erased_by, ids)
    return ids["former"]


def everyone(db: Db) -> set[str]:
    """Lists every id that erasing could find."""
    queries = [f"SELECT {column} FROM {table}" for table, column, _ in holding(Person)]
    queries += [
        f"SELECT atom FROM {t}, json_tree({t}.{column})" for t, column, _ in holding(People)
    ]
    queries += ["SELECT atom FROM outbox, json_tree(body) AS part WHERE part.key = 'person'"]
    return {each for (each,) in db.execute(" UNION ".join(queries)) if isinstance(each, str)}


def _drop_from_lists(db: Db, table: str, column: str, key: str | None, person: str) -> None:
    lists = f"SELECT DISTINCT {column} FROM {table} WHERE instr({column}, json_quote(?))"
    for (old,) in db.execute(lists, (person,)).fetchall():
        kept = [each for each in json.decode(old) if (each[key] if key else each) != person]
        new = json.encode(kept).decode()
        db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, old))


def next_scrub(db: Db, now: float) -> float:
    return min(max(now, float(notes.get(db, "scrubbed") or 0) + SCRUB_EVERY), now + SCRUB_EVERY)


def note_scrub(db: Db, now: float) -> None:
    notes.put(db, "scrubbed", repr(now))


def scrub(db: Db, path: Path) -> bool:
    """Rewrites the file and its journal, where old bytes linger. Call it outside a transaction.

    Returns False if it must be done again: a reader holds the journal, or the disk has no room.
    """
    with suppress(sqlite3.OperationalError):
        if _empty_journal(db) and not why_no_room(path, size_of(path)):
            try:
                db.execute("VACUUM")
            finally:
                # After a failure too, or the journal would keep all the room that it took.
                emptied = _empty_journal(db)
            return emptied
    return False


def _empty_journal(db: Db) -> bool:
    return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
