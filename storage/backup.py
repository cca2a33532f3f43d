"""Checking, copying and restoring whole files."""

import sqlite3
from contextlib import closing
from pathlib import Path

from storage.connection import reading
from storage.errors import Unusable, diagnose
from storage.folder import make_private, with_journals


def check(path: Path) -> None:
    with reading(path) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict == "ok" and db.execute("PRAGMA foreign_key_check").fetchone():
            verdict = "a row refers to one that is missing"
    if verdict != "ok":
        raise Unusable(
            path, f"it is corrupt ({' '.join(verdict.split())}). Restore it from a backup"
        )


def copy(source: Path, target: Path) -> None:
    """A whole and steady copy, even of a file in use. `target` appears complete or not at all."""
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
    """Whatever is at `target` moves to `set_aside`, so that a restore destroys nothing."""
    staged = target.with_name(target.name + ".restoring")
    copy(source, staged)
    for old, kept in zip(with_journals(target), with_journals(set_aside), strict=True):
        if old.exists():
            make_private(kept)
            old.replace(kept)
    staged.replace(target)
