"""The daily party: each day's deal and par, and each game's place in a streak and on a board."""

from datetime import date
from hashlib import blake2b

from msgspec import Struct

from storage import notes
from storage.connection import Db
from storage.rows import Rows

SECRET = "daily secret"


class Day(Struct):
    day: str
    # Which of the day's seed's deals was chosen.
    deal: int
    par: int
    # A `mark` for each person who saw its deal and then was erased. None once it is settled.
    marks: list[str] | None = []


class Daily(Struct):
    """One person's game of one day."""

    id: int
    day: str
    host: str
    channel: str
    opened_at: float
    status: str
    ended_by: str | None
    score: int | None
    par: int
    # The channels on whose boards it is.
    shared_in: list[str]
    # Whether they played again before they missed a day. None until one or the other.
    followed: bool | None

    @property
    def date(self) -> date:
        return date.fromisoformat(self.day)

    @property
    def above_par(self) -> int:
        return (self.score or 0) - self.par


DAYS = Rows("daily_deals", Day)
_DAILIES = Rows(
    "dailies JOIN daily_deals USING (day) JOIN games ON id = dailies.game"
    " JOIN seats ON seats.game = id AND number = 0",
    Daily,
)


def seed(db: Db, day: str) -> str:
    """Returns a day's seed. It is as secret as the file, so nobody can work out a deal."""
    return f"{notes.get(db, SECRET)} {day}"


def mark(db: Db, day: str, person: str) -> str:
    """Returns a hash that is of no use without the secret, and differs from day to day."""
    return blake2b(f"{seed(db, day)} {person}".encode(), digest_size=4).hexdigest()


def day(db: Db, day: str) -> Day | None:
    return DAYS.one(db, "day = ?", day)


def add(db: Db, game: int, day: str) -> None:
    db.execute("INSERT INTO dailies (game, day) VALUES (?, ?)", (game, day))


def get(db: Db, game: int) -> Daily | None:
    return _DAILIES.one(db, "dailies.game = ?", game)


def every(db: Db) -> list[Daily]:
    return _DAILIES.all(db, "1 ORDER BY day, id")


def latest(db: Db, player: str, since: str) -> list[Daily]:
    """Lists a player's games from a day on, and any earlier one that is unfinished."""
    return _DAILIES.all(db, "host = ? AND (day >= ? OR status = 'playing')", player, since)


def streak_at(db: Db, game: Daily) -> int:
    """Counts the games finished since its player last missed a day, up to this one."""
    query = """
        WITH own AS (
            SELECT day, status, followed FROM games JOIN dailies ON dailies.game = id
            WHERE host = ?1)
        SELECT count(*) FROM own WHERE status = 'finished' AND day <= ?2
          AND day > (SELECT coalesce(max(day), '') FROM own WHERE NOT followed AND day < ?2)"""
    return int(db.execute(query, (game.host, game.day)).fetchone()[0])


def on(db: Db, day: str) -> list[Daily]:
    return _DAILIES.all(db, "day = ? ORDER BY id", day)


def unfollowed(db: Db, before: str = "9999") -> list[Daily]:
    """Lists the games at the end of a streak that is still alive."""
    return _DAILIES.all(db, "followed IS NULL AND day < ?", before)


def set_followed(db: Db, game: int, now: float, *, followed: bool) -> None:
    query = "UPDATE dailies SET followed = ?, settled_at = ? WHERE game = ?"
    db.execute(query, (followed, now, game))


def unsettle(db: Db, after: float, today: str) -> str | None:
    """Undoes what was settled after an instant. Returns the first such game's day."""
    query = (
        "UPDATE dailies SET followed = NULL, settled_at = NULL WHERE settled_at > ? RETURNING day"
    )
    if days := [day for (day,) in db.execute(query, (after,))]:
        db.execute("UPDATE daily_deals SET marks = '[]' WHERE marks IS NULL AND day >= ?", (today,))
    return min(days, default=None)


def share(db: Db, game: Daily, channel: str) -> None:
    if channel not in game.shared_in:
        query = "UPDATE dailies SET shared_in = json_insert(shared_in, '$[#]', ?) WHERE game = ?"
        db.execute(query, (channel, game.id))


def close(db: Db, day: str) -> None:
    db.execute("UPDATE daily_deals SET marks = NULL WHERE day = ?", (day,))
