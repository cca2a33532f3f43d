"""`teabot backup`. A backup is a folder laid out like the data folder."""

import sys
import time
from pathlib import Path

from bot.config import ConfigError
from bot.hosting.platforms import PLATFORMS
from bot.hosting.progress import tracked
from storage import backup, disk, own_backups
from storage.errors import StorageTrouble
from storage.folder import CONSOLE, INSTALLATIONS, Server
from storage.survey import survey


def known_server(data: Path, name: str) -> Server:
    """Finds a server by its id alone, or as platform/id."""
    wanted = name.strip().removesuffix(".db").casefold()
    servers = survey(data, expected_platforms()).servers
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


def files_in(folder: Path, *, quietly: bool = False) -> list[Path]:
    """Lists teabot's files as paths within the folder, and says what it has passed over."""
    servers, strays = survey(folder, expected_platforms())
    if (names := ", ".join(each.name for each in strays)) and not quietly:
        print(f"Passed over in {folder}, as no platform's: {names}.", file=sys.stderr)
    installations = [Path(INSTALLATIONS)] * (folder / INSTALLATIONS).exists()
    return [server.path(Path()) for server in servers] + installations


def expected_platforms() -> list[str]:
    return [*PLATFORMS, CONSOLE.platform]


def back_up(data: Path, target: Path) -> tuple[int, list[StorageTrouble]]:
    """Returns how many files were copied, and what was wrong with the others."""
    if not (files := files_in(data)):
        raise ConfigError(f"There is nothing to back up in {data}. Is --data or TEABOT_DATA right?")
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise ConfigError(f"{target} is in use already. Name a new or empty folder.")
    backup.must_have_room(data, files, target)
    if not (troubles := backup.take(data, tracked(files, "Backing up"), target)):
        own_backups.note_good(data, target, time.time())
        disk.keep_the_owner(data)
    return len(files) - len(troubles), troubles
