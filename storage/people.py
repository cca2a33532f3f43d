"""A person's preferences, which hold across the server, and their standing in each club."""

import json
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from msgspec import Struct

from games.tea_game.players import Player
from games.tea_game.week import Stretch, still_ahead
from storage.connection import Db
from storage.rows import Rows


class Person(Struct):
    id: str
    drink: str | None = None
    silent_h: bool = False
    # None until they say, and empty for someone who is always at home.
    office_days: tuple[int, ...] | None = None
    # The day they are back.
    away_until: str | None = None
    barred: bool = False
    invited_others_at: float | None = None
    # Their account is deactivated, or they have left the server.
    gone: bool = False
    away: tuple[Stretch, ...] = ()
    # For their private messages, if not the club's.
    language: str | None = None
    # When they work from home, whatever their office days.
    at_home: tuple[Stretch, ...] = ()
    # A day, and how many pings about chores they caused on it.
    chore_pings: tuple[date, int] | None = None
    # An admin has said that they have left.
    departed: bool = False

    @property
    def is_shut_out(self) -> bool:
        return self.barred or self.departed

    @property
    def has_left(self) -> bool:
        return self.is_shut_out or self.gone

    def is_away(self, day: str) -> bool:
        planned = any(each.has(date.fromisoformat(day)) for each in self.away)
        return planned or (self.away_until is not None and day < self.away_until)

    def is_at_home(self, day: date) -> bool:
        usually = self.office_days is not None and day.weekday() not in self.office_days
        return usually or any(each.has(day) for each in self.at_home)

    def absences(self, today: date) -> tuple[Stretch, ...]:
        back = date.fromisoformat(self.away_until) if self.away_until else today
        return still_ahead([*self.away, Stretch(today, back - timedelta(days=1))], today)

    def plan_absences(self, stretches: Iterable[Stretch], today: date) -> None:
        self.away = still_ahead(stretches, today)
        now = [each.last + timedelta(days=1) for each in self.away if each.has(today)]
        self.away_until = now[0].isoformat() if now else None


PEOPLE = Rows("people", Person)
PLAYERS = Rows("players", Player, owner="club")
HAS_LEFT = "(barred OR gone OR departed)"
_AMONG = "id IN (SELECT value FROM json_each(?))"


def person(db: Db, id: str) -> Person:
    return PEOPLE.one(db, "id = ?", id) or Person(id)


def persons(db: Db, ids: Sequence[str]) -> dict[str, Person]:
    known = {each.id: each for each in PEOPLE.all(db, _AMONG, json.dumps(ids))}
    return {id: known.get(id) or Person(id) for id in ids}


def present(db: Db, ids: Sequence[str], day: str) -> list[Person]:
    """Those who have not left, and are not away."""
    return [each for each in persons(db, ids).values() if not (each.has_left or each.is_away(day))]


def is_known(db: Db, id: str) -> bool:
    tables = (("people", "id"), ("players", "id"), ("names", "id"))
    return any(db.execute(f"SELECT 1 FROM {t} WHERE {c} = ?", (id,)).fetchone() for t, c in tables)


def with_absences(db: Db) -> list[Person]:
    return PEOPLE.all(db, f"(away != '[]' OR away_until NOT NULL) AND NOT {HAS_LEFT}")


def drinks_in(db: Db, club: int) -> list[str]:
    query = (
        "SELECT drink FROM players JOIN people USING (id) WHERE club = ? AND drink NOT NULL"
        f" AND NOT {HAS_LEFT} ORDER BY last_played_at DESC LIMIT 100"
    )
    return [drink for (drink,) in db.execute(query, (club,))]


def shut_out(db: Db) -> list[Person]:
    return PEOPLE.all(db, "barred OR departed")


def gone_and_unsettled(db: Db, club: int) -> list[str]:
    """Lists those whose accounts are gone, and who are still official, on a crew or in the book."""
    # The plus has SQLite start from those who are gone, who are seldom any.
    query = """
        SELECT id FROM people WHERE gone AND NOT (barred OR departed) AND +id IN (
            SELECT id FROM players WHERE club = ?1 AND standing = 'official'
            UNION SELECT player FROM balances WHERE club = ?1 AND amount
            UNION SELECT value FROM chores, json_each(crew) WHERE club = ?1 AND removed_at IS NULL
        )"""
    return [id for (id,) in db.execute(query, (club,))]


def player(db: Db, club: int, id: str) -> Player:
    return PLAYERS.one(db, "club = ? AND id = ?", club, id) or Player(id)


def players(db: Db, club: int, ids: Sequence[str]) -> list[Player]:
    rows = PLAYERS.all(db, f"club = ? AND {_AMONG}", club, json.dumps(ids))
    known = {each.id: each for each in rows}
    return [known.get(id) or Player(id) for id in ids]


def everyone_in(db: Db, club: int) -> list[Player]:
    return PLAYERS.all(db, "club = ? ORDER BY last_played_at DESC, id", club)


def played_since(db: Db, club: int, instant: float) -> list[Player]:
    return PLAYERS.all(db, "club = ? AND last_played_at >= ?", club, instant)


def wanting_pings(db: Db, club: int) -> list[Player]:
    return PLAYERS.all(db, "club = ? AND pinged", club)
