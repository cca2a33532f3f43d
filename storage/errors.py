"""What can go wrong with a server's file. In every case nothing was changed."""

import sqlite3
from pathlib import Path


class StorageTrouble(Exception):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"{path}: {why}")
        self.path = path


class Busy(StorageTrouble):
    """Another program holds the file's lock."""


class DiskTrouble(StorageTrouble):
    """The disk is full, read-only or failing."""


class Unusable(StorageTrouble):
    """The file is corrupt, is not teabot's, or is from a newer release."""


class Owned(StorageTrouble):
    """Another teabot is running on these files."""


def refuse_if_empty(path: Path) -> None:
    """SQLite would take it for a new database, and delete its journal."""
    if path.exists() and path.stat().st_size < 100:
        raise Unusable(path, "it is empty. Restore it from a backup, or delete it to start afresh")


def diagnose(path: Path, error: sqlite3.Error | OSError) -> Exception:
    """The trouble that an error stands for, or the error itself if it is a bug of ours."""
    if isinstance(error, OSError):
        return DiskTrouble(path, error.strerror or str(error))
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return Busy(path, "another program has it locked")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return Unusable(path, f"it is corrupt ({error}). Restore it from a backup")
        case (
            sqlite3.SQLITE_FULL
            | sqlite3.SQLITE_IOERR
            | sqlite3.SQLITE_CANTOPEN
            | sqlite3.SQLITE_READONLY
        ):
            return DiskTrouble(path, str(error))
    return error
