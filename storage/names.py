"""People's display names, as the platform last gave them."""

import json
from collections.abc import Sequence

from msgspec import Struct

from storage.connection import Db
from storage.rows import Rows

# For a name that will do until the platform is asked, such as a Slack handle.
UNCHECKED = 0.0
_CONFIRMED_EVERY = 86400


class Name(Struct, frozen=True):
    id: str
    name: str
    learned_at: float


NAMES = Rows("names", Name)


def of(db: Db, ids: Sequence[str]) -> list[Name]:
    return NAMES.all(db, "id IN (SELECT value FROM json_each(?))", json.dumps(ids))


def learn(db: Db, id: str, name: str, at: float) -> None:
    """Writes only news, so that a tap seldom pays for it."""
    db.execute(
        "INSERT INTO names VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET name = ?2, learned_at = ?3"
        f" WHERE ?3 > iif(name = ?2, learned_at + {_CONFIRMED_EVERY}, {UNCHECKED})",
        (id, name, at),
    )
