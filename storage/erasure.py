"""Taking a person out of a server's file, while every round and every sum stays whole."""

import sqlite3
from contextlib import suppress

from msgspec.structs import replace

from storage import chores, notes, rounds, undoing
from storage.connection import Db

FORMER = "former:"
SCRUB = "scrub"
# Rewriting a file holds up its server, so erasures that come close together share one.
SCRUB_EVERY = 60

_THEIR_OWN = {"names": "id", "exemptions": "player"}
_SHARED = {
    "rounds": ("raiser", "loser", "made_by"),
    "gestures": ("player",),
    "entrants": ("player",),
    "cards": ("player",),
    "voids": ("player",),
    "jokers": ("player",),
    "duties": ("holder",),
    "forfeits": ("player",),
    "votes": ("proposer", "subject"),
    "ballots": ("player",),
    "ledger": ("author", "subject"),
    "postings": ("player", "owed_to"),
    "balances": ("player", "owed_to"),
    "games": ("host",),
    "seats": ("player",),
    "outbox": ("asker",),
}


def erase(db: Db, person: str) -> str:
    """Returns the stand-in that takes their place in what they shared with others."""
    number = int(notes.get(db, "erased") or 0) + 1
    notes.put(db, "erased", str(number))
    former = f"{FORMER}{number}"

    undoing.forget(db, f"away {person}")
    chores.take_off_every_crew(db, person)
    db.execute("UPDATE gestures SET drink = NULL WHERE player = ?", (person,))
    db.execute("UPDATE ledger SET note = '' WHERE author = ?", (person,))
    db.execute("UPDATE votes SET reason = '' WHERE proposer = ? AND amount", (person,))
    db.execute("UPDATE entrants SET drink = NULL WHERE player = ?", (person,))
    db.execute("UPDATE seats SET name = 'A former player' WHERE player = ?", (person,))
    db.execute(
        "UPDATE forfeits SET reason = '', penalty = '', owed = 0 WHERE player = ?", (person,)
    )
    db.execute("UPDATE votes SET reason = '', value = '' WHERE subject = ?", (person,))
    db.execute(
        "UPDATE outbox SET posts = replace(posts, json_quote(?1), json_quote(?2))"
        " WHERE ?1 IN (SELECT value FROM json_each(posts, '$.pinged'))",
        (person, former),
    )
    db.execute("DELETE FROM deliveries WHERE instr(id, ?)", (f":{person}:",))
    # A bar or an objection outlives the rest, or erasure would be a way round it.
    db.execute(
        "DELETE FROM players WHERE id = ? AND standing != 'held out' AND NOT objected_to", (person,)
    )
    db.execute(
        "UPDATE players SET days_played = 0, last_day = NULL, last_played_at = NULL, pinged = 0,"
        " odd_pennies = 0 WHERE id = ?",
        (person,),
    )
    db.execute("DELETE FROM people WHERE id = ? AND NOT barred", (person,))
    db.execute(
        "UPDATE people SET drink = NULL, silent_h = 0, office_days = NULL, away_until = NULL,"
        " invited_others_at = NULL, away = '[]', language = NULL WHERE id = ?",
        (person,),
    )
    for table, column in _THEIR_OWN.items():
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (person,))
    for table, columns in _SHARED.items():
        for column in columns:
            db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (former, person))
    for before in rounds.BEFORE.all(db):
        exemptions = [each for each in before.exemptions if each.player != person]
        players = [each for each in before.players if each.id != person]
        rounds.BEFORE.save(db, replace(before, exemptions=exemptions, players=players))
    return former


def next_scrub(db: Db, now: float) -> float:
    return min(max(now, float(notes.get(db, "scrubbed") or 0) + SCRUB_EVERY), now + SCRUB_EVERY)


def note_scrub(db: Db, now: float) -> None:
    notes.put(db, "scrubbed", repr(now))


def scrub(db: Db) -> bool:
    """Old bytes linger in the journal and in pages' spare room. Call it outside a transaction.

    Returns False if it must be done again: a reader holds the journal, or the disk has no room.
    """
    with suppress(sqlite3.OperationalError):
        if _empty_journal(db):
            db.execute("VACUUM")
            return _empty_journal(db)
    return False


def _empty_journal(db: Db) -> bool:
    return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
