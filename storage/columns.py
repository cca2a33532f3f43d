"""Says what each column holds: a person, someone's words, a club, or none of those.

Erasing a person and merging two clubs both work from `COLUMNS`, and a test holds it to the schema.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeVar


@dataclass(frozen=True)
class Person:
    """Holds a person's id. Erasing puts a stand-in there, so that what they shared stays whole."""

    # Or else the row is their own. It is deleted where this SQL holds, and otherwise left.
    deleted_if: str | None = None


@dataclass(frozen=True)
class People:
    """Holds a JSON list of ids, or of objects with an id at `key`. Erasing drops theirs."""

    key: str | None = None


@dataclass(frozen=True)
class Within:
    """Holds ids among other things. `erased_by` is the SQL that takes `:person` out."""

    # None where that needs more than the file, so the feature that erases does it.
    erased_by: str | None


@dataclass(frozen=True)
class Words:
    """Holds someone's words. Erasing sets it to `blank` where the SQL `whose` holds."""

    whose: str
    blank: str | int | None = None


class Habit(Words):
    """Holds someone's setting, or something counted about them. It is erased as words are."""


@dataclass(frozen=True)
class ClubId:
    """Holds a club's id, and says what a merge does with the rows of the club that ends."""

    # "moved unless taken" keeps the other club's row where both have one, and "summed" adds the
    # two rows up. storage.merging has a function for each table that is "combined".
    merge: Literal["moved", "moved unless taken", "summed", "combined"]


class Neither:
    """Holds no person, nobody's words and no club."""


Kind = Person | People | Within | Words | ClubId | Neither
K = TypeVar("K", bound=Kind)

_SHARED, _THEIR_ROW = Person(), Person(deleted_if="1")
_MOVED, _COMBINED = ClubId("moved"), ClubId("combined")
_THEIRS, _THEY_PLAY = "id = :person", "player = :person"
# A rule or a forfeit is its proposer's words until it passes, and then the club's.
_THEIR_PROPOSAL = "proposer = :person AND kind IN ('rule', 'forfeit') AND status != 'passed'"


def _table(*, neither: str = "", **others: Kind) -> dict[str, Kind]:
    return dict.fromkeys(neither.split(), Neither()) | others


# A table comes after those that it refers to.
COLUMNS = {
    "notes": _table(
        name=Within("DELETE FROM notes WHERE name = 'undo away ' || :person"),
        value=Within(
            "DELETE FROM notes WHERE (name = 'console admin' AND value = :person)"
            " OR (name GLOB 'undo chore *' AND instr(value, json_quote(:person)))"
        ),
    ),
    "deliveries": _table(
        id=Within("DELETE FROM deliveries WHERE instr(id, ':' || :person || ':')"),
        neither="stamp at",
    ),
    "timers": _table(neither="kind subject due"),
    "outbox": _table(
        asker=_SHARED,
        body=Within(None),
        posts=Within(
            "UPDATE outbox SET posts = replace(posts, json_quote(:person), json_quote(:former))"
            " WHERE :person IN (SELECT value FROM json_each(posts, '$.pinged'))"
        ),
        neither="id key channel thread under changed_at live brisk vital pending edition ref"
        " own_thread urgent expires_at picture picture_tries patience stale",
    ),
    "uploads": _table(people=Within(None), neither="ref entry digest sent"),
    "strays": _table(neither="channel mark noted_at"),
    "names": _table(id=_THEIR_ROW, name=Words(_THEIRS, ""), neither="learned_at"),
    # A bar or an objection outlives the rest, or erasure would be a way round it.
    "people": _table(
        id=Person(deleted_if="NOT barred"),
        drink=Words(_THEIRS),
        silent_h=Habit(_THEIRS, 0),
        office_days=Habit(_THEIRS),
        away_until=Habit(_THEIRS),
        away=Habit(_THEIRS, "[]"),
        at_home=Habit(_THEIRS, "[]"),
        invited_others_at=Habit(_THEIRS),
        departed=Habit(_THEIRS, 0),
        chore_pings=Habit(_THEIRS),
        language=Habit(_THEIRS),
        neither="barred gone",
    ),
    "clubs": _table(
        neither="id channel founded_at zone window currency decimals locale nod_above hours"
        " schedule schedule_channel schedule_thread schedule_private rules first_round_at"
        " last_number holidays closed observed chore language",
    ),
    # A chore's name is the club's, whoever typed it.
    "chores": _table(
        club=_COMBINED,
        maker=_SHARED,
        crew=People(),
        neither="id name schedule channel thread private needs in_office remind_after removed_at"
        " drawn_until",
    ),
    "rota": _table(player=_THEIR_ROW, neither="chore cycles excused"),
    "players": _table(
        club=_COMBINED,
        id=Person(deleted_if="standing != 'held out' AND NOT objected_to"),
        days_played=Habit(_THEIRS, 0),
        last_day=Habit(_THEIRS),
        last_played_at=Habit(_THEIRS),
        odd_pennies=Habit(_THEIRS, 0),
        pinged=Habit(_THEIRS, 0),
        neither="standing objected_to admitted",
    ),
    "house_rules": _table(club=_COMBINED, neither="id text passed_at repealed_at"),
    "rounds": _table(
        club=_COMBINED,
        raiser=_SHARED,
        loser=_SHARED,
        made_by=_SHARED,
        invited=People(),
        neither="id channel thread private raised_at closes_at secret status number turned_at day"
        " decided_by broke terms grace_until ready_at",
    ),
    "entrants": _table(
        player=_SHARED,
        drink=Words(_THEY_PLAY),
        neither="round joined position agreed volunteered forfeit dealt protected chance",
    ),
    "cards": _table(player=_SHARED, neither="round draw position card action could_lose"),
    "turns": _table(player=_SHARED, drawn=_SHARED, neither="round place counts"),
    "gestures": _table(player=_SHARED, drink=Words(_THEY_PLAY), neither="round kind made_at"),
    "before_round": _table(
        club=_COMBINED,
        exemptions=People("player"),
        players=People("id"),
        neither="round first_round_at records",
    ),
    "exemptions": _table(
        club=ClubId("moved unless taken"),
        player=_THEIR_ROW,
        neither="round earned_at signed signed_during excuse",
    ),
    "voids": _table(club=_MOVED, player=_SHARED, neither="day round"),
    "jokers": _table(club=ClubId("summed"), player=_SHARED, neither="day drawn"),
    "records": _table(club=_COMBINED, neither="kind value round"),
    "duties": _table(
        club=_MOVED, holder=_SHARED, neither="id round channel thread due_at bought_at amount"
    ),
    "forfeits": _table(
        club=_MOVED,
        player=_SHARED,
        penalty=Words(_THEY_PLAY, ""),
        reason=Words(_THEY_PLAY, ""),
        owed=Habit(_THEY_PLAY, 0),
        neither="id passed_at",
    ),
    "votes": _table(
        club=_MOVED,
        proposer=_SHARED,
        subject=_SHARED,
        people=People(),
        value=Words(f"subject = :person OR {_THEIR_PROPOSAL}", ""),
        reason=Words(
            f"subject = :person OR {_THEIR_PROPOSAL} OR proposer = :person AND amount", ""
        ),
        neither="id channel thread kind target amount needed opened_at status pack",
    ),
    "ballots": _table(player=_SHARED, neither="vote aye reminded"),
    "ledger": _table(
        club=_MOVED,
        author=_SHARED,
        subject=_SHARED,
        note=Words(":person IN (author, subject)", ""),
        neither="id made_at kind amount currency decimals duty reverses refunds",
    ),
    "postings": _table(player=_SHARED, owed_to=_SHARED, neither="entry account amount"),
    "balances": _table(club=ClubId("summed"), player=_SHARED, neither="account amount"),
    "members": _table(
        club=ClubId("moved unless taken"),
        player=_THEIR_ROW,
        shares=Habit(_THEY_PLAY),
        how_to_pay=Words(_THEY_PLAY, ""),
        nudged_at=Habit(_THEY_PLAY),
        neither="is_treasurer nudge_about joined_by",
    ),
    "games": _table(
        club=_MOVED,
        host=_SHARED,
        neither="id game channel thread options opened_at status ended_at ended_by rematch",
    ),
    "seats": _table(
        player=_SHARED,
        name=Words(_THEY_PLAY, "A former player"),
        neither="game number away missed score won silent",
    ),
    # A mark is a hash, which outlives an erasure until that day ends. It stops a second game.
    "daily_deals": _table(neither="day deal par marks"),
    "dailies": _table(neither="game day shared_in followed settled_at"),
    # A game knows its players only by their seats.
    "snapshots": _table(neither="game format state clockwork"),
    "packed_games": _table(neither="game packed"),
    "moves": _table(neither="game number seat move made_at"),
}


def holding(wanted: type[K]) -> Iterator[tuple[str, str, K]]:
    """Yields the table, the name and the declaration of each column of this kind."""
    for table, columns in COLUMNS.items():
        for name, kind in columns.items():
            if isinstance(kind, wanted):
                yield table, name, kind
