"""`teabot backup` and `teabot restore`. A backup is a folder laid out like the data folder."""

import sys
from datetime import UTC, datetime
from pathlib import Path

from bot.config import ConfigError
from bot.hosting.platforms import PLATFORMS
from bot.hosting.progress import tracked
from storage import backup
from storage.errors import StorageTrouble, Unusable
from storage.folder import CONSOLE, INSTALLATIONS, Server, with_journals
from storage.ownership import Ownership, Share, claimed
from storage.survey import survey
from storage.wake_index import FILE_NAME as WAKE_INDEX


def known_server(data: Path, name: str) -> Server:
    """Finds a server by its id alone, or as platform/id."""
    wanted, servers = name.strip().removesuffix(".db").casefold(), survey(data, _expected()).servers
    found = [each for each in servers if wanted in (each.id.casefold(), str(each).casefold())]
    if len(found) > 1:
        raise ConfigError(f"“{name}” could be {' or '.join(map(str, found))}. Name one like that.")
    if found:
        return found[0]
    known = [each.id for each in servers]
    there = (
        f"There are: {', '.join(known[:20])}{' …' * (len(known) > 20)}" if known else "It has none"
    )
    raise ConfigError(f"No server “{name}” in {data}. {there}.")


def files_in(folder: Path) -> list[Path]:
    """Lists teabot's files as paths within the folder, and says what it has passed over."""
    servers, strays = survey(folder, _expected())
    if names := ", ".join(each.name for each in strays):
        print(f"Passed over in {folder}, as no platform's: {names}.", file=sys.stderr)
    installations = [Path(INSTALLATIONS)] * (folder / INSTALLATIONS).exists()
    return [server.path(Path()) for server in servers] + installations


def _expected() -> list[str]:
    return [*PLATFORMS, CONSOLE.platform]


def back_up(data: Path, target: Path) -> tuple[int, list[StorageTrouble]]:
    """Returns how many files were copied, and what was wrong with the others."""
    if not (files := files_in(data)):
        raise ConfigError(f"There is nothing to back up in {data}. Is --data or TEABOT_DATA right?")
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise ConfigError(f"{target} is in use already. Name a new or empty folder.")
    troubles: list[StorageTrouble] = []
    for file in tracked(files, "Backing up"):
        try:
            backup.check(data / file)
            backup.copy(data / file, target / file)
        except Unusable as trouble:
            troubles.append(trouble)
    return len(files) - len(troubles), troubles


def restore(source: Path, data: Path, only: str | None) -> tuple[int, Path]:
    """Returns how many files were restored, and where those that they replaced were put."""
    files = [known_server(source, only).path(Path())] if only else files_in(source)
    if not files:
        raise ConfigError(f"{source} is not a backup: it holds no server's file.")
    if source.resolve() == data.resolve():
        raise ConfigError(f"{source} is the data folder itself.")
    for file in tracked(files, "Checking"):
        backup.check(source / file)
    set_aside = data / "replaced" / datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")
    # Every platform must be stopped, because they share the wake index.
    everyone = {*_expected(), *(share.platform for share in claimed(data))}
    with Ownership(data, map(Share, everyone)):
        # First, so that a restore that is cut short leaves no wrong times behind.
        for path in with_journals(data / WAKE_INDEX):
            path.unlink(missing_ok=True)
        for file in tracked(files, "Restoring"):
            backup.restore(source / file, data / file, set_aside / file)
    return len(files), set_aside
