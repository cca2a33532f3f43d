"""Folding one club into another."""

from collections.abc import Callable

from games.tea_game.players import combined
from storage import chores, clubs, members, people, rounds, undoing
from storage.clubs import Club
from storage.columns import ClubId, holding
from storage.connection import Db


def merge(db: Db, club: Club, into: Club, now: float, fold: Callable[[str], str]) -> None:
    """Gives `into` the rows of `club`, as storage.columns says, and deletes `club`.

    Its rounds are numbered on from the other's. Its settings, its own rules and its treasurer's
    job end. Two chores have one name if `fold` makes their names equal.
    """
    ids = {"from": club.id, "to": into.id, "last": into.last_number, "now": now}

    def run(statement: str) -> None:
        db.execute(statement, ids)

    combine: dict[str, Callable[[], None]] = {
        "chores": lambda: chores.hand_over(db, club.id, into.id, fold),
        "players": lambda: _combine_players(db, club, into),
        "records": lambda: _keep_the_better_records(db, club, into),
        "rounds": lambda: run(
            "UPDATE rounds SET club = :to, number = number + :last WHERE club = :from"
        ),
        "house_rules": lambda: run(
            "UPDATE house_rules SET club = :to, repealed_at = coalesce(repealed_at, :now)"
            " WHERE club = :from"
        ),
        # Annulling would put back a whiteboard that knew only one of the clubs.
        "before_round": lambda: rounds.forget_before(db, into.id),
    }
    members.dismiss_treasurer(db, club.id)
    for member in members.of(db, into.id):
        # Or opting out of the club that ends would take them out of this one.
        members.choose(db, into.id, member, shares=True)
    for table, column, held in holding(ClubId):
        match held.merge:
            case "moved":
                run(f"UPDATE {table} SET {column} = :to WHERE {column} = :from")
            case "moved unless taken":
                run(f"UPDATE OR IGNORE {table} SET {column} = :to WHERE {column} = :from")
            case "summed":
                run(_summing(db, table, column))
            case "combined":
                combine[table]()
        run(f"DELETE FROM {table} WHERE {column} = :from")
    # The next club to be split off can get its id, and must not get its "Undo" too.
    undoing.forget(db, f"setting {club.id}")
    run("DELETE FROM clubs WHERE id = :from")
    firsts = [each for each in (club.first_round_at, into.first_round_at) if each is not None]
    into.first_round_at = min(firsts, default=None)
    into.last_number += club.last_number
    clubs.save(db, into)


def _summing(db: Db, table: str, column: str) -> str:
    """Returns SQL that adds up the one column that is outside the table's key."""
    columns = db.execute("SELECT name, pk FROM pragma_table_info(?)", (table,)).fetchall()
    (total,) = (name for name, in_key in columns if not in_key)
    values = ", ".join(":to" if name == column else name for name, _ in columns)
    return (
        f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {column} = :from"
        f" ON CONFLICT DO UPDATE SET {total} = {total} + excluded.{total}"
    )


def _combine_players(db: Db, club: Club, into: Club) -> None:
    for player in people.everyone_in(db, club.id):
        people.PLAYERS.save(db, combined(people.player(db, into.id, player.id), player), into.id)


def _keep_the_better_records(db: Db, club: Club, into: Club) -> None:
    best = {each.kind: each.value for each in rounds.records(db, into.id)}
    beaten = [each for each in rounds.records(db, club.id) if each.value > best.get(each.kind, 0)]
    rounds.RECORDS.save_all(db, beaten, into.id)
