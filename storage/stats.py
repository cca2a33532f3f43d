"""Sums over a club's history. They can be slow, so they run in SQLite and off the server's turn."""

from math import inf

from msgspec import Struct

from storage.connection import Db

_ROUNDS = (
    "r.club = :club AND r.status = 'played' AND r.turned_at >= :since AND r.turned_at < :until"
)


class Figures(Struct):
    player: str
    drunk: int = 0
    made: int = 0
    rounds_made: int = 0
    losses: int = 0
    expected: float = 0.0
    jokers: int = 0
    biscuits: int = 0
    wins: int = 0
    late_cups: int = 0
    thanks: int = 0


class Streaks(Struct):
    """In rounds that the player drew a card in."""

    longest_losing: int
    longest_safe: int
    # Negative while they are losing.
    current: int


def figures(db: Db, club: int, since: float, until: float = inf) -> list[Figures]:
    """Everyone's figures, most cups made first."""
    queries = {
        ("drunk", "expected"): f"""
            SELECT e.player, count(*), sum(e.chance) FROM rounds r JOIN entrants e ON e.round = r.id
            WHERE {_ROUNDS} AND r.loser NOT NULL GROUP BY 1""",
        ("rounds_made", "made"): f"""
            SELECT coalesce(r.made_by, r.loser), count(*),
                   sum((SELECT count(*) FROM entrants WHERE round = r.id)
                     + (SELECT count(*) FROM gestures WHERE round = r.id AND kind = 'cup'))
            FROM rounds r WHERE {_ROUNDS} AND r.loser NOT NULL GROUP BY 1""",
        ("losses",): f"""
            SELECT r.loser, count(*) FROM rounds r
            WHERE {_ROUNDS} AND r.decided_by = 'cards' GROUP BY 1""",
        ("late_cups",): f"""
            SELECT g.player, count(*) FROM gestures g JOIN rounds r ON r.id = g.round
            WHERE {_ROUNDS} AND g.kind = 'cup' GROUP BY 1""",
        ("thanks",): f"""
            SELECT coalesce(r.made_by, r.loser), count(*)
            FROM gestures g JOIN rounds r ON r.id = g.round
            WHERE {_ROUNDS} AND g.kind = 'thanks' GROUP BY 1""",
        ("jokers", "biscuits"): f"""
            SELECT c.player, sum(c.card = 'JOKER'), sum(c.action = 'biscuits')
            FROM rounds r JOIN cards c ON c.round = r.id
            WHERE {_ROUNDS} AND c.action NOT NULL GROUP BY 1""",
        ("wins",): """
            SELECT s.player, count(*) FROM games g JOIN seats s ON s.game = g.id
            WHERE g.club = :club AND g.ended_at >= :since AND g.ended_at < :until
              AND json_extract(g.options, '$.daily') IS NULL AND s.won AND NOT s.away GROUP BY 1""",
    }
    found: dict[str, Figures] = {}
    for fields, query in queries.items():
        for player, *values in db.execute(query, {"club": club, "since": since, "until": until}):
            for field, value in zip(fields, values, strict=True):
                setattr(found.setdefault(player, Figures(player)), field, value)
    for each in found.values():
        each.drunk += each.late_cups
    return sorted(found.values(), key=lambda each: (-each.made, -each.drunk, each.player))


class Standing(Struct):
    player: str
    against_the_house: bool
    played: int
    wins: int
    expected: float


def standings(db: Db, club: int, game: str, since: float, until: float) -> list[Standing]:
    """Best first, by wins beyond what the tables' sizes predict. A walk-out counts as a loss."""
    rows = db.execute(
        """
        WITH sized AS (
            SELECT g.id, g.status, count(*) AS size,
                   max(s.player LIKE 'house:%' OR (s.away AND s.silent)) AS house
            FROM games g JOIN seats s ON s.game = g.id
            WHERE g.ended_at >= :since AND g.ended_at < :until
              AND g.ended_by NOT IN ('unposted', 'restored')
              AND g.game = :game AND g.club = :club AND json_extract(g.options, '$.daily') IS NULL
            GROUP BY 1)
        SELECT s.player, house, count(*), sum(s.won AND NOT s.away) AS wins, sum(1.0 / size) AS due
        FROM sized JOIN seats s ON s.game = sized.id
        WHERE instr(s.player, ':') = 0 AND iif(s.away, NOT s.silent, status = 'finished')
        GROUP BY 1, 2 ORDER BY wins - due DESC, 3 DESC, 1""",
        {"club": club, "game": game, "since": since, "until": until},
    )
    return [Standing(player, bool(house), *rest) for player, house, *rest in rows]


def streaks(db: Db, club: int, since: float, player: str, until: float = inf) -> Streaks:
    row = db.execute(
        f"""
        WITH drawn AS (
            SELECT r.number, r.loser = e.player AS lost FROM rounds r
            JOIN entrants e ON e.round = r.id AND e.player = :player
            WHERE {_ROUNDS} AND r.decided_by = 'cards' AND e.position NOT NULL),
        marked AS (
            SELECT number, lost, row_number() OVER (ORDER BY number)
                 - row_number() OVER (PARTITION BY lost ORDER BY number) AS run FROM drawn),
        runs AS (
            SELECT lost, count(*) AS length, max(number) AS last FROM marked GROUP BY lost, run)
        SELECT (SELECT max(length) FROM runs WHERE lost),
               (SELECT max(length) FROM runs WHERE NOT lost),
               (SELECT iif(lost, -length, length) FROM runs ORDER BY last DESC LIMIT 1)""",
        {"club": club, "since": since, "until": until, "player": player},
    ).fetchone()
    return Streaks(*(value or 0 for value in row))
