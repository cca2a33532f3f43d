"""Clubs, their settings and their free-text rules, and what admins set for the whole server."""

from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct

from games.tea_game.fan import DEFAULT_WINDOW
from games.tea_game.fund import Currency
from games.tea_game.rules import Rules
from games.tea_game.week import Hours, Schedule, Stretch
from storage import notes
from storage.connection import Db
from storage.rows import Rows


class Club(Struct):
    id: int
    # None for the server's main club.
    channel: str | None
    founded_at: float
    zone: str
    window: int = DEFAULT_WINDOW
    currency: str = "GBP"
    decimals: int = 2
    locale: str | None = None
    nod_above: int | None = None
    hours: Hours = Hours()
    schedule: Schedule | None = None
    schedule_channel: str | None = None
    schedule_private: bool = False
    rules: Rules = Rules()
    first_round_at: float | None = None
    last_number: int = 0
    # Whose public holidays it keeps, like GB-ENG, and the days off of its own.
    holidays: str | None = None
    closed: tuple[Stretch, ...] = ()
    # Only in the row that owns a chore's rounds: the chore's name.
    chore: str | None = None
    language: str = "en"
    schedule_thread: str | None = None
    # By name, the holidays on which it does not do as its region's offices do, and if it closes.
    observed: dict[str, bool] = {}

    @property
    def tz(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    @property
    def money(self) -> Currency:
        return Currency(self.currency, self.decimals)


class HouseRule(Struct):
    id: int
    club: int
    text: str
    passed_at: float
    repealed_at: float | None = None


class Policy(Struct, frozen=True):
    admins_only: bool = False
    channels: tuple[str, ...] = ()
    cooldown: int = 0
    # The parts of the bot that are switched off.
    off: tuple[str, ...] = ()

    def allows(self, channel: str) -> bool:
        return not self.channels or channel in self.channels


POLICY = "policy"
# The id of a channel's own club, or else of the main one.
OF_CHANNEL = (
    "coalesce((SELECT id FROM clubs WHERE channel = ?),"
    " (SELECT id FROM clubs WHERE channel IS NULL))"
)
CLUBS = Rows("clubs", Club)
HOUSE_RULES = Rows("house_rules", HouseRule)


def of_channel(db: Db, channel: str) -> Club | None:
    return CLUBS.one(db, f"id = {OF_CHANNEL}", channel)


def every(db: Db) -> list[Club]:
    """Leaves out the rows that own a chore's rounds."""
    return CLUBS.all(db, "chore IS NULL")


def get(db: Db, id: int) -> Club:
    return CLUBS.all(db, "id = ?", id)[0]


def save(db: Db, club: Club) -> None:
    CLUBS.save(db, club)


def rules_in_force(db: Db, club: int) -> list[HouseRule]:
    return HOUSE_RULES.all(db, "club = ? AND repealed_at IS NULL ORDER BY id", club)


def policy(db: Db) -> Policy:
    return policy_in(notes.get(db, POLICY))


def policy_in(stored: str | None) -> Policy:
    return msgspec.json.decode(stored, type=Policy) if stored else Policy()


def save_policy(db: Db, policy: Policy) -> None:
    notes.put(db, POLICY, msgspec.json.encode(policy).decode())
