"""Folding one club into another."""

from games.tea_game.players import combined
from storage import chores, clubs, people, rounds
from storage.clubs import Club
from storage.connection import Db

_MOVED = ("voids", "duties", "forfeits", "votes", "ledger", "house_rules", "games")
# Where both clubs have a row, the sum is kept.
_SUMMED = {"balances": ("account, player, owed_to", "amount"), "jokers": ("day, player", "drawn")}


def merge(db: Db, club: Club, into: Club, now: float) -> None:
    """Its rounds are numbered on from the other's. Its settings and its own rules end."""
    ids = {"from": club.id, "to": into.id, "last": into.last_number, "now": now}
    for player in people.everyone_in(db, club.id):
        people.PLAYERS.save(db, combined(people.player(db, into.id, player.id), player), into.id)
    best = {each.kind: each.value for each in rounds.records(db, into.id)}
    beaten = [each for each in rounds.records(db, club.id) if each.value > best.get(each.kind, 0)]
    rounds.RECORDS.save_all(db, beaten, into.id)
    chores.hand_over(db, club.id, into.id)
    statements = [
        "UPDATE house_rules SET repealed_at = coalesce(repealed_at, :now) WHERE club = :from",
        "UPDATE rounds SET club = :to, number = number + :last WHERE club = :from",
        "UPDATE OR IGNORE exemptions SET club = :to WHERE club = :from",
        *(f"UPDATE {table} SET club = :to WHERE club = :from" for table in _MOVED),
        *(
            f"INSERT INTO {table} SELECT :to, {key}, {sum} FROM {table} WHERE club = :from"
            f" ON CONFLICT DO UPDATE SET {sum} = {sum} + excluded.{sum}"
            for table, (key, sum) in _SUMMED.items()
        ),
        *(
            f"DELETE FROM {table} WHERE club = :from"
            for table in (*_SUMMED, "exemptions", "players", "records")
        ),
        # Annulling would put back a whiteboard that knew only one of the clubs.
        "DELETE FROM before_round WHERE club IN (:from, :to)",
        "DELETE FROM clubs WHERE id = :from",
    ]
    for statement in statements:
        db.execute(statement, ids)
    firsts = [each for each in (club.first_round_at, into.first_round_at) if each is not None]
    into.first_round_at = min(firsts, default=None)
    into.last_number += club.last_number
    clubs.save(db, into)
