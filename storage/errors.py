"""What can go wrong with a server's file. In every case nothing was changed."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from storage.disk import is_full, why_barred


class StorageTrouble(Exception):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"{path}: {why}")
        self.path, self.why = path, why


class Busy(StorageTrouble):
    """Another program holds the file's lock."""


class DiskTrouble(StorageTrouble):
    """The system would not read or write it. A subclass says why, where that can be told."""


class DiskFull(DiskTrouble):
    def __init__(self, path: Path, why: str = "its disk is full") -> None:
        super().__init__(path, why)


class NoAccess(DiskTrouble):
    """It has the wrong owner or permissions, or its disk is read-only."""


class Unusable(StorageTrouble):
    """The file is corrupt, is not teabot's, or is from a newer release."""


class Owned(StorageTrouble):
    """Another teabot is running on these files."""


def corrupt(path: Path, how: str) -> Unusable:
    return Unusable(path, f"it is corrupt ({' '.join(how.split())}). Restore it from a backup")


def refuse_if_empty(path: Path) -> None:
    """SQLite would take it for a new database, and delete its journal."""
    if path.exists() and path.stat().st_size < 100:
        raise Unusable(path, "it is empty. Restore it from a backup, or delete it to start afresh")


def diagnose(path: Path, error: sqlite3.Error | OSError) -> Exception:
    """The trouble that an error stands for, or the error itself if it is a bug of ours."""
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return DiskFull(path)
        return _disk_trouble(path, error.strerror or str(error))
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return Busy(path, "another program has it locked")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return corrupt(path, str(error))
        case sqlite3.SQLITE_FULL:
            return DiskFull(path)
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
            return _disk_trouble(path, str(error))
    return error


def _disk_trouble(path: Path, said: str) -> DiskTrouble:
    """Looks for the cause, as SQLite has the same few words for them all."""
    if why := why_barred(path):
        return NoAccess(path, why)
    return DiskFull(path) if is_full(path) else DiskTrouble(path, said)


@contextmanager
def diagnosed(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise diagnose(path, error) from None
