"""Taking a person out of a server's file, while every round and every sum stays whole."""

import sqlite3
from contextlib import suppress

from msgspec.structs import replace

from storage import notes, rounds
from storage.connection import Db

FORMER = "former:"

_THEIR_OWN = {"players": "id", "exemptions": "player"}
_SHARED = {
    "rounds": ("raiser", "loser"),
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

    db.execute("UPDATE entrants SET drink = NULL WHERE player = ?", (person,))
    db.execute("UPDATE seats SET name = 'A former player' WHERE player = ?", (person,))
    db.execute(
        "UPDATE forfeits SET reason = '', penalty = '', owed = 0 WHERE player = ?", (person,)
    )
    db.execute("UPDATE votes SET reason = '', value = '' WHERE subject = ?", (person,))
    db.execute("DELETE FROM deliveries WHERE instr(id, ?)", (f":{person}:",))
    # A bar outlives the rest, or erasure would be a way round it.
    db.execute("DELETE FROM people WHERE id = ? AND NOT barred", (person,))
    db.execute(
        "UPDATE people SET drink = NULL, silent_h = 0, office_days = NULL, away_until = NULL,"
        " invited_others_at = NULL WHERE id = ?",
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


def scrub(db: Db) -> None:
    """Old bytes linger in the journal and in pages' spare room. Call it outside a transaction."""
    # The erasure has committed, so no room for a second copy must not be told as its failure.
    with suppress(sqlite3.OperationalError):
        db.execute("VACUUM")
    with suppress(sqlite3.OperationalError):
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
