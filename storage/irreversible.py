"""Notes what a restore must not undo, in a file apart from the server's own.

Each line is an erasure, by a hash of the person's id, or a game whose hands have been shown.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from storage import notes
from storage.connection import Db
from storage.errors import diagnosed
from storage.folder import Server, make_private

FOLDER = "irreversible"
ERASED, SHOWN = "erased", "shown"
_ERASED_UNTIL = "erased until"


class Deed(NamedTuple):
    kind: str
    # When the person was erased, or the game was opened.
    at: float
    subject: str


def path_of(data: Path, server: Server) -> Path:
    return server.path(data / FOLDER).with_suffix(".txt")


def shown(game: int, opened_at: float) -> Deed:
    return Deed(SHOWN, opened_at, str(game))


def erased(person: str, at: float) -> Deed:
    return Deed(ERASED, at, sha256(f"{at!r} {person}".encode()).hexdigest())


def note_erasure(db: Db, person: str, now: float) -> Deed:
    """Dates an erasure after all that the file has had, whatever the clock says."""
    at = max(float(now), erased_until(db) + 0.001)
    set_erased_until(db, at)
    return erased(person, at)


def erased_until(db: Db) -> float:
    """Returns the instant up to which the file has had every erasure, or was not yet begun."""
    (founded_at,) = db.execute("SELECT min(founded_at) FROM clubs").fetchone()
    return max(float(notes.get(db, _ERASED_UNTIL) or 0), float(founded_at or 0))


def set_erased_until(db: Db, at: float) -> None:
    notes.put(db, _ERASED_UNTIL, repr(at))


@contextmanager
def noted(path: Path, deeds: Sequence[Deed]) -> Iterator[None]:
    """Puts deeds on disk before their commit, and takes them back if it fails."""
    with diagnosed(path):
        make_private(path)
        before = path.stat().st_size
    try:
        with diagnosed(path), path.open("a", encoding="ascii") as file:
            # The line break comes first, so that a line that a crash has cut spoils no other.
            file.write("".join(f"\n{kind} {at!r} {subject}" for kind, at, subject in deeds))
            file.flush()
            os.fsync(file.fileno())
        yield
    except BaseException:
        with suppress(OSError):
            os.truncate(path, before)
        raise


def read(path: Path) -> list[Deed]:
    deeds = []
    for line in path.read_text("ascii", "replace").splitlines() if path.exists() else ():
        with suppress(ValueError):
            kind, at, subject = line.split()
            deeds.append(Deed(kind, float(at), subject))
    return deeds


def carry(source: Path, target: Path) -> None:
    """Adds what one folder has noted to another. Either is a data folder or a backup."""
    for path in (source / FOLDER).glob("*/*.txt"):
        there = target / path.relative_to(source)
        known = set(read(there))
        if news := [each for each in read(path) if each not in known]:
            with noted(there, news):
                pass
