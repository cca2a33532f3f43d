"""Numbered SQL migrations, tracked in `user_version`."""

import re
import sqlite3
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from zlib import crc32

import msgspec

from games.queens_party.deals import Deal
from games.queens_party.deck import Deck
from storage.errors import Unusable

APPLICATION_ID = 0x54454142  # "TEAB"


@cache
def migrations() -> tuple[str, ...]:
    scripts = [each for each in (files("storage") / "migrations").iterdir() if each.is_file()]
    return tuple(each.read_text("utf-8") for each in sorted(scripts, key=lambda each: each.name))


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """The file's format, without writing to it. A file that we must not touch is refused."""
    newest = len(migrations())
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if version > newest:
        raise Unusable(
            path, f"it is from a newer teabot (format {version}; this reads {newest}). Upgrade"
        )
    if not ours and (version or db.execute("SELECT 1 FROM sqlite_schema").fetchone()):
        raise Unusable(path, "it is not a teabot database")
    return version


def migrate(db: sqlite3.Connection, path: Path, before: Callable[[], None] = lambda: None) -> None:
    if (done := format_of(db, path)) < len(migrations()):
        before()
    # Most tables hold a few rows, so small pages mean a smaller file and a smaller cache.
    db.executescript("PRAGMA page_size = 1024; PRAGMA journal_mode = WAL")
    for version, script in enumerate(migrations()[done:], done + 1):
        db.create_function("old_babel_decimals", 1, _old_babel_decimals)
        db.create_function("decimals_announced", 2, _decimals_announced)
        db.create_function("debt_checksum", 3, _debt_checksum)
        db.create_function("par_of_deal_0", 2, _par_of_deal_0)
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
        try:
            db.executescript(f"BEGIN IMMEDIATE; {script}\n{stamp} COMMIT;")
        finally:
            db.rollback()


def _old_babel_decimals(currency: str) -> int | None:
    """Serves migration 3, which says why."""
    import babel.numbers

    is_old = tuple(map(int, babel.__version__.split(".")[:2])) <= (2, 19)
    return babel.numbers.get_currency_precision(currency) if is_old else None


def _decimals_announced(body: str, amount: int) -> int | None:
    """Serves migration 3. Says whether a message wrote 4000 as 40.00, or as 4,000."""
    numbers = re.findall(r"\d(?:[\d.,'’\u00a0\u202f]*\d)?", body)
    written = (each for each in numbers if re.sub(r"\D", "", each).lstrip("0") == str(amount))
    return max((2 if re.search(r"[.,]\d\d$", each) else 0 for each in written), default=None)


def _debt_checksum(debtor: str, creditor: str, amount: int) -> int:
    """Serves migration 3. Names a debt as release 2's votes did."""
    return crc32(f"Debt(debtor={debtor!r}, creditor={creditor!r}, amount={amount})".encode())


def _par_of_deal_0(seed: str, deck: str) -> int:
    """Serves migration 3. Finds the par of a day that release 2 dealt."""
    return Deal(seed, 0, msgspec.json.decode(deck, type=Deck)).par()
