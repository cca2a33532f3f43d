"""Who shares the kitty's purchases, and who holds its tin."""

from msgspec import Struct

from storage.connection import Db
from storage.people import HAS_LEFT
from storage.rows import Rows


class Member(Struct):
    player: str
    # None until they join or opt out. Until then they share if they are an official player.
    shares: bool | None = None
    is_treasurer: bool = False
    how_to_pay: str = ""
    nudged_at: float | None = None
    # While a nudge waits to be sent, the channel that it was asked for in.
    nudge_about: str | None = None
    # The entry that made them a member, if they did not choose to be one.
    joined_by: int | None = None


MEMBERS = Rows("members", Member, owner="club")


def get(db: Db, club: int, player: str) -> Member:
    return MEMBERS.one(db, "club = ? AND player = ?", club, player) or Member(player)


def of(db: Db, club: int) -> list[str]:
    query = f"""
        SELECT id FROM players WHERE club = ?1 AND standing = 'official'
        UNION SELECT player FROM members WHERE club = ?1 AND shares
        EXCEPT SELECT player FROM members WHERE club = ?1 AND NOT shares
        EXCEPT SELECT id FROM people WHERE {HAS_LEFT} ORDER BY 1"""
    return [id for (id,) in db.execute(query, (club,))]


def choose(db: Db, club: int, player: str, *, shares: bool) -> None:
    member = get(db, club, player)
    member.shares, member.joined_by = shares, None
    MEMBERS.save(db, member, club)


def enrol(db: Db, club: int, player: str, entry: int) -> bool:
    """Makes someone a member by an entry, unless they have opted out. Says if they are new."""
    if (member := get(db, club, player)).shares is not None:
        # With two entries behind it, undoing one must not end it.
        member.joined_by = None
        MEMBERS.save(db, member, club)
        return False
    was_in = player in of(db, club)
    member.shares, member.joined_by = True, entry
    MEMBERS.save(db, member, club)
    return not was_in and player in of(db, club)


def take_back(db: Db, entry: int) -> None:
    db.execute("UPDATE members SET shares = NULL, joined_by = NULL WHERE joined_by = ?", (entry,))


def treasurer(db: Db, club: int) -> Member | None:
    return MEMBERS.one(db, "club = ? AND is_treasurer", club)


def to_be_nudged(db: Db, club: int) -> list[Member]:
    return MEMBERS.all(db, "club = ? AND nudge_about NOT NULL ORDER BY player", club)


def dismiss_treasurer(db: Db, club: int) -> None:
    db.execute("UPDATE members SET is_treasurer = 0, how_to_pay = '' WHERE club = ?", (club,))
