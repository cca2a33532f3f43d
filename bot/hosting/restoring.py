"""`teabot restore`."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.config import ConfigError
from bot.hosting.backups import expected_platforms, files_in, known_server
from bot.hosting.progress import tracked
from storage import backup, contents, schema
from storage.connection import reading
from storage.disk import keeping_the_owner
from storage.folder import INSTALLATIONS, with_journals
from storage.ownership import Ownership, Share, claimed
from storage.wake_index import FILE_NAME as WAKE_INDEX

# Backups of earlier formats may be release 2's, which have no list of contents.
_FIRST_FORMAT_LISTED = 3
_INSTEAD = "Nothing was restored. Use another backup, or take one server from it with --server ID."


class Restored(NamedTuple):
    files: int
    # Where the files that they replaced were put.
    set_aside: Path | None
    # What the backup is known to lack.
    remarks: list[str]


def restore(source: Path, data: Path, only: str | None) -> Restored:
    files = [known_server(source, only).path(Path())] if only else files_in(source)
    if not files:
        raise ConfigError(f"{source} is not a backup: it holds no server's file.")
    if source.resolve() == data.resolve():
        raise ConfigError(f"{source} is the data folder itself.")
    remarks = _check(source, files, whole=not only)
    set_aside = data / "replaced" / datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")
    # Every platform must be stopped, because they share the wake index.
    everyone = {*expected_platforms(), *(share.platform for share in claimed(data))}
    with keeping_the_owner(data), Ownership(data, map(Share, everyone)):
        # First, so that a restore that is cut short leaves no wrong times behind.
        for path in with_journals(data / WAKE_INDEX):
            path.unlink(missing_ok=True)
        for file in tracked(files, "Restoring"):
            backup.restore(source / file, data / file, set_aside / file)
        if replaced := [file for file in files if (set_aside / file).exists()]:
            contents.finish(set_aside, replaced)
    return Restored(len(files), set_aside if replaced else None, remarks)


def _check(source: Path, files: list[Path], *, whole: bool) -> list[str]:
    """Refuses a backup that is not as it was made. Returns its remarks on what is restored."""
    listed = contents.read(source)
    if whole and listed and (differing := sorted(listed.digests.keys() ^ {*files})):
        names = ", ".join(map(Path.as_posix, differing[:10])) + " …" * (len(differing) > 10)
        raise ConfigError(
            f"{source} lists {len(listed.digests)} file(s) and holds {len(files)}. "
            f"These are missing or not listed: {names}. {_INSTEAD}"
        )
    for file in tracked(files, "Checking"):
        backup.check(path := source / file)
        if listed and listed.digests.get(file) not in (None, contents.digest(path)):
            raise ConfigError(f"{path} has changed since it was backed up. Nothing was restored.")
    if whole and not listed and (contents.is_cut_short(source) or any(_is_new(source, files))):
        raise ConfigError(f"{source} has no {contents.NAME}, so it was cut short. {_INSTEAD}")
    remarks = listed.remarks if listed else []
    return [each for each in remarks if whole or each.startswith(f"{files[0].as_posix()} ")]


def _is_new(source: Path, files: list[Path]) -> Iterator[bool]:
    for path in (source / each for each in files if each.name != INSTALLATIONS):
        with reading(path) as db:
            yield schema.format_of(db, path) >= _FIRST_FORMAT_LISTED
