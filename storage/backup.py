"""Checks, copies and restores whole files."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from storage import contents, disk, irreversible, schema
from storage.connection import DURABLE, Db, reading_any_database
from storage.errors import DiskFull, StorageTrouble, Unusable, corrupt, diagnosed
from storage.folder import INSTALLATIONS, delete, make_private, with_journals


def check(path: Path) -> None:
    with _reading(path) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict == "ok" and db.execute("PRAGMA foreign_key_check").fetchone():
            verdict = "a row refers to one that is missing"
    if verdict != "ok":
        raise corrupt(path, verdict)


@contextmanager
def _reading(path: Path) -> Iterator[Db]:
    with reading_any_database(path) as db:
        if path.name != INSTALLATIONS:
            schema.format_of(db, path)
        elif not db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'installations'").fetchone():
            raise Unusable(path, "it is not teabot's list of Slack installations")
        yield db


def copy(source: Path, target: Path) -> None:
    """Makes a steady copy, even of a file in use. `target` appears complete or not at all."""
    partial = target.with_name(target.name + ".partial")
    # The source is read first, so what fails after that is the target's fault.
    with _reading(source) as db, diagnosed(target):
        try:
            partial.unlink(missing_ok=True)
            make_private(partial)
            with closing(sqlite3.connect(partial)) as copied:
                copied.executescript(DURABLE)
                db.backup(copied)
                copied.execute("PRAGMA journal_mode = DELETE")
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()


def must_have_room(data: Path, files: Iterable[Path], target: Path) -> None:
    """Keeps a backup from filling the bot's own disk."""
    size = sum(disk.size_of(data / each) for each in files)
    is_beside = disk.nearest(target).stat().st_dev == disk.nearest(data).stat().st_dev
    if is_beside and (why := disk.why_no_room(target, size)):
        raise DiskFull(target, why)


def take(
    data: Path, files: Iterable[Path], target: Path, last: Path | None = None
) -> list[StorageTrouble]:
    """Copies each sound file, and lists them last. Returns what was wrong with the others.

    For those it takes the copy in the `last` backup, so that pruning never loses the only good one.
    """
    contents.begin(target)
    copied, remarks, troubles = [], [], []
    for file in files:
        try:
            check(data / file)
            copy(data / file, target / file)
            copied.append(file)
        except StorageTrouble as trouble:
            if trouble.path != data / file:
                raise
            troubles.append(trouble)
            if last and (remark := _carry_over(file, last, target)):
                copied.append(file)
            else:
                remark = f"{file.as_posix()} was left out: {trouble.why}"
            remarks.append(remark)
    irreversible.carry(data, target)
    contents.finish(target, copied, remarks)
    return troubles


def _carry_over(file: Path, last: Path, target: Path) -> str | None:
    """Returns a remark that says which backup the copy first came from."""
    with suppress(StorageTrouble):
        copy(last / file, target / file)
        older = contents.read(last)
        return next(
            iter(older.about(file) if older else ()),
            f"{file.as_posix()} is an older copy, from {last.name}",
        )
    return None


@contextmanager
def restoring(source: Path, target: Path, set_aside: Path) -> Iterator[Path]:
    """Yields a copy to make ready, and then puts it in place. What was there is set aside."""
    staged = target.with_name(target.name + ".restoring")
    delete(staged)
    try:
        copy(source, staged)
        with diagnosed(staged):
            yield staged
        if disk.is_root() and target.exists():
            os.chown(staged, target.stat().st_uid, target.stat().st_gid)
        for old, kept in zip(with_journals(target), with_journals(set_aside), strict=True):
            if old.exists():
                make_private(kept)
                old.replace(kept)
        staged.replace(target)
    finally:
        delete(staged)
