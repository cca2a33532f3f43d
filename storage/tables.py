"""Table games: the lobby, the seats, a versioned snapshot of the game, and its moves."""

import zlib
from typing import Literal

from msgspec import Struct, field, json

from storage import notes
from storage.connection import Db
from storage.rows import Rows

Options = dict[str, bool | int | str]
SNAPSHOT_FORMAT = 1
_SAMPLE, _LONGEST_SAMPLE, _PACKED_AT_ONCE = "packing sample ", 16_000, 200
_DAY = "json_extract(options, '$.daily')"


class Table(Struct):
    id: int
    game: str
    club: int
    channel: str
    # Set if the game was started in somebody's thread.
    thread: str | None
    host: str
    options: Options
    opened_at: float
    status: Literal["waiting", "playing", "finished", "abandoned"] = "waiting"
    ended_at: float | None = None
    ended_by: str | None = None
    rematch: int | None = None

    @property
    def daily(self) -> str | None:
        """Returns the day, if this is one person's private party."""
        return str(self.options["daily"]) if "daily" in self.options else None


class Seat(Struct):
    number: int
    player: str
    # For menus and buttons, which cannot hold a mention.
    name: str
    # A house player is standing in.
    away: bool = False
    missed: int = 0
    score: int | None = None
    won: bool = False
    # They have pressed nothing since the game began.
    silent: bool = False

    @property
    def never_came(self) -> bool:
        return self.away and self.silent


class TableTimers(Struct):
    """A table's timers, and what they were set for."""

    cue: str = ""
    waiting_since: float = 0.0
    # By seat: the cue, and when the house moves.
    house: dict[int, tuple[str, float]] = {}
    wakes_at: float | None = None
    moves: int = 0
    a_person_moved: bool = False
    notice: str = ""
    notices_since_board: int = 0
    board_posted_at: float = 0.0
    # By seat: what the player's view was last refreshed for.
    openings: dict[int, list[str]] = {}
    # The openings that a lone player has let go.
    passed_up: list[str] = []
    # When a person last pressed anything.
    heard_at: float = 0.0
    # The seats that want the game ended, and when that wish lapses.
    ending: list[int] = []
    ending_until: float = 0.0


class Snapshot(Struct):
    game: int
    format: int
    state: str
    timers: TableTimers = field(name="clockwork")


class Played(Struct, frozen=True):
    number: int
    # None when the timer moved the game on.
    seat: int | None
    move: str
    made_at: float


TABLES = Rows("games", Table)
SEATS = Rows("seats", Seat, owner="game")
SNAPSHOTS = Rows("snapshots", Snapshot)
MOVES = Rows("moves", Played, owner="game")


def get(db: Db, id: int) -> Table | None:
    return TABLES.one(db, "id = ?", id)


def unfinished(db: Db) -> list[Table]:
    """Lists the unfinished tables that have a place in a channel."""
    return TABLES.all(db, f"ended_at IS NULL AND {_DAY} IS NULL ORDER BY channel, id")


def played_by(db: Db, player: str) -> list[Table]:
    """Lists the games under way in a channel in which a player is playing."""
    seated = "EXISTS (SELECT 1 FROM seats WHERE seats.game = id AND player = ? AND NOT away)"
    under_way = f"ended_at IS NULL AND {_DAY} IS NULL AND status = 'playing'"
    return TABLES.all(db, f"{under_way} AND {seated} ORDER BY channel, id", player)


def seats(db: Db, table: int) -> list[Seat]:
    return SEATS.all(db, "game = ? ORDER BY number", table)


def reseat(db: Db, table: int, seated: list[Seat]) -> None:
    for number, seat in enumerate(seated):
        seat.number = number
    SEATS.delete(db, "game = ?", table)
    SEATS.save_all(db, seated, table)


def snapshot(db: Db, table: int) -> Snapshot | None:
    return SNAPSHOTS.one(db, "game = ?", table) or _unpacked(db, table)[0]


def moves(db: Db, table: int) -> list[Played]:
    return MOVES.all(db, "game = ? ORDER BY number", table) or _unpacked(db, table)[1]


def pack_ended(db: Db) -> None:
    """Compresses some ended games, each against the first of its kind, which has the same deck."""
    ended = (
        "SELECT id, games.game FROM snapshots JOIN games ON id = snapshots.game"
        " WHERE ended_at NOT NULL AND format <= ? LIMIT ?"
    )
    for id, game in db.execute(ended, (SNAPSHOT_FORMAT, _PACKED_AT_ONCE)).fetchall():
        whole = json.encode((snapshot(db, id), moves(db, id)))
        if (sample := notes.get(db, _SAMPLE + game)) is None:
            notes.put(db, _SAMPLE + game, sample := whole[:_LONGEST_SAMPLE].decode(errors="ignore"))
        packer = zlib.compressobj(9, zdict=sample.encode())
        db.execute(
            "INSERT INTO packed_games VALUES (?, ?)", (id, packer.compress(whole) + packer.flush())
        )
        for rows in (SNAPSHOTS, MOVES):
            rows.delete(db, "game = ?", id)


def _unpacked(db: Db, table: int) -> tuple[Snapshot | None, list[Played]]:
    query = "SELECT packed, value FROM packed_games JOIN games ON id = packed_games.game JOIN notes"
    row = db.execute(f"{query} ON name = ? || games.game WHERE id = ?", (_SAMPLE, table)).fetchone()
    if row is None:
        return None, []
    whole = zlib.decompressobj(zdict=row[1].encode()).decompress(row[0])
    return json.decode(whole, type=tuple[Snapshot, list[Played]])
