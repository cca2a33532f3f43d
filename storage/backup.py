"""Checks, copies and restores whole files."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage import rewinding
from storage.connection import Db, reading
from storage.errors import Unusable, corrupt, diagnose, refuse_if_empty
from storage.folder import INSTALLATIONS, make_private, with_journals


def check(path: Path) -> None:
    with _reading_installations(path) if path.name == INSTALLATIONS else reading(path) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict == "ok" and db.execute("PRAGMA foreign_key_check").fetchone():
            verdict = "a row refers to one that is missing"
    if verdict != "ok":
        raise corrupt(path, verdict)


@contextmanager
def _reading_installations(path: Path) -> Iterator[Db]:
    refuse_if_empty(path)
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            if not db.execute(
                "SELECT 1 FROM sqlite_schema WHERE name = 'installations'"
            ).fetchone():
                raise Unusable(path, "it is not teabot's list of Slack installations")
            yield db
    except sqlite3.Error as error:
        raise diagnose(path, error) from None


def copy(source: Path, target: Path) -> None:
    """Makes a steady copy, even of a file in use. `target` appears complete or not at all."""
    partial = target.with_name(target.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        make_private(partial)
        with (
            closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as db,
            closing(sqlite3.connect(partial)) as copied,
        ):
            db.backup(copied)
            copied.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        trouble = diagnose(source, error)
        raise (trouble if isinstance(trouble, Unusable) else diagnose(target, error)) from None
    finally:
        if partial.exists():
            partial.unlink()


def restore(source: Path, target: Path, set_aside: Path) -> None:
    """Puts a file back. Whatever is at `target` moves to `set_aside`, so nothing is destroyed."""
    staged = target.with_name(target.name + ".restoring")
    copy(source, staged)
    if target.name != INSTALLATIONS:
        rewinding.make_safe(staged, target)
    for old, kept in zip(with_journals(target), with_journals(set_aside), strict=True):
        if old.exists():
            make_private(kept)
            old.replace(kept)
    staged.replace(target)
