"""Keeps the backups that teabot takes by itself, under backups/ in the data folder."""

import logging
import shutil
import threading
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from storage import backup, contents, irreversible, schema
from storage.errors import StorageTrouble
from storage.folder import Server, make_private

log = logging.getLogger("teabot")

FOLDER = "backups"
DAY = 86400
DAYS_KEPT = 7
_DAILY, _BEFORE_MIGRATING = "daily-%Y%m%dT%H%M%S%z", "before-format-"
_LAST_GOOD = "last-good.txt"
# Each copy must see the room that the last has left.
_COPYING = threading.Lock()


def daily_at(data: Path, now: float) -> Path:
    name = datetime.fromtimestamp(now, UTC).strftime(_DAILY).replace("+0000", "Z")
    return data / FOLDER / name


def newest_daily(data: Path, now: float) -> tuple[float, Path] | None:
    """Returns the age and the folder of the newest that was finished."""
    ages = [(now - at, folder) for at, folder in _dailies(data) if _is_finished(folder)]
    # One that a wrong clock has dated in the future is the last resort.
    return min(ages, key=lambda each: (each[0] < 0, each[0]), default=None)


def prune(data: Path, now: float, *, sparing: Path | None) -> None:
    for at, folder in _dailies(data):
        if folder != sparing and (abs(now - at) >= DAYS_KEPT * DAY or not _is_finished(folder)):
            shutil.rmtree(folder)
    for folder in filter(Path.exists, _before_migrations(data)):
        added_at = (folder / contents.NAME if _is_finished(folder) else folder).stat().st_mtime
        if now - added_at >= DAYS_KEPT * DAY:
            shutil.rmtree(folder)


def keep_before_migrating(data: Path, server: Server) -> None:
    """Adds a file to the backup from which the release before can carry on."""
    folder = data / FOLDER / f"{_BEFORE_MIGRATING}{len(schema.migrations())}"
    try:
        with _COPYING:
            backup.must_have_room(data, [server.path(Path())], folder)
            backup.copy(server.path(data), server.path(folder))
            contents.add(folder, server.path(Path()))
    except StorageTrouble as trouble:
        about = {"server": str(server), "why": str(trouble)}
        log.warning("a file is being migrated with no backup", extra=about)


def drop(data: Path, server: Server) -> None:
    for folder in (*(each for _, each in _dailies(data)), *_before_migrations(data)):
        contents.drop(folder, server.path(Path()))
        irreversible.path_of(folder, server).unlink(missing_ok=True)


def gone(data: Path) -> dict[Path, Path]:
    """Maps each file that the data folder has lost to the newest daily backup that holds it."""
    listed = ((folder, contents.read(folder)) for _, folder in _dailies(data))
    held = {file: folder for folder, each in listed if each for file in each.digests}
    return {file: folder for file, folder in held.items() if not (data / file).exists()}


def note_good(data: Path, folder: Path, now: float) -> None:
    """Remembers a backup that lacks nothing, whoever took it."""
    with suppress(OSError):
        make_private(path := data / FOLDER / _LAST_GOOD)
        path.write_text(f"{now:.0f} {folder.absolute()}\n", "utf-8")


def last_good(data: Path) -> tuple[float, str] | None:
    with suppress(OSError, ValueError):
        at, folder = (data / FOLDER / _LAST_GOOD).read_text("utf-8").strip().split(" ", 1)
        return float(at), folder
    return None


def _dailies(data: Path) -> Iterator[tuple[float, Path]]:
    """Passes over whatever else a host keeps in that folder."""
    for folder in sorted((data / FOLDER).glob("daily-*Z")):
        with suppress(ValueError):
            yield datetime.strptime(folder.name, _DAILY).timestamp(), folder  # noqa: DTZ007


def _before_migrations(data: Path) -> list[Path]:
    formats = range(1, len(schema.migrations()) + 1)
    return [data / FOLDER / f"{_BEFORE_MIGRATING}{each}" for each in formats]


def _is_finished(folder: Path) -> bool:
    return (folder / contents.NAME).exists()
