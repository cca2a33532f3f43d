"""Finds out whether a tap could be saved, without waiting for one. Each raises StorageTrouble."""

import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from storage import notes
from storage.connection import Db, in_transaction, reading
from storage.disk import why_barred
from storage.errors import NoAccess, corrupt, diagnosed

# Bytes: more than a tap writes.
_TRIAL = 64_000
_LONGEST_LOOK, _LOCK_WAIT = 0.02, 5.0


def try_folder(folder: Path) -> None:
    with diagnosed(folder), tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        file.write(bytes(_TRIAL))
        # A write that is cut short says nothing, and the next says why.
        file.write(b"\0")
        os.fsync(file.fileno())


def try_writing(db: Db) -> None:
    def write(db: Db) -> None:
        notes.put(db, "trial", " " * _TRIAL)
        notes.drop(db, "trial")

    in_transaction(db, write)


def try_access(path: Path) -> None:
    if why := why_barred(path):
        raise NoAccess(path, why)


def look_over(path: Path) -> None:
    """Checks who may write to a file, and as much of it as can be read in a moment."""
    try_access(path)
    with reading(path) as db:
        until = time.monotonic() + _LONGEST_LOOK
        db.set_progress_handler(lambda: time.monotonic() > until, 1000)
        try:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                return
            raise
    if verdict != "ok":
        raise corrupt(path, verdict)


def try_locking(path: Path) -> None:
    with diagnosed(path), closing(sqlite3.connect(path, _LOCK_WAIT)) as db:
        db.execute("BEGIN IMMEDIATE")
