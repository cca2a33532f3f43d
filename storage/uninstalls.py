"""Deletes a server's data, once the grace period after an uninstall is over.

A running bot asks the platform first. Where the uninstall has ended the bot's only token, it never
can again. So it marks the file, and any later start or command deletes it when its time is up.
"""

import logging
from contextlib import suppress
from math import inf
from pathlib import Path

from storage import irreversible, own_backups, timers
from storage.connection import reading
from storage.errors import StorageTrouble
from storage.folder import Server, make_private, servers_in, with_journals

log = logging.getLogger("teabot")

UNINSTALLED = "uninstalled"
_MARK = ".uninstalled"


def mark(data: Path, platform: str) -> None:
    """Marks each file whose grace period has begun. Call it when the only token is rejected."""
    for server in servers_in(data, platform):
        if _due(data, server) < inf:
            make_private(_mark_of(data, server))
            log.warning(
                "the bot was uninstalled. Unless it is back by 30 days after that, the first "
                "start or command from then on deletes the server's data",
                extra={"server": str(server)},
            )


def unmark(data: Path, server: Server) -> None:
    _mark_of(data, server).unlink(missing_ok=True)


def pending(data: Path, platform: str) -> dict[Server, float]:
    """Says when each marked file is to be deleted."""
    marked = (Server(platform, each.stem) for each in (data / platform).glob(f"*{_MARK}"))
    return {server: due for server in marked if (due := _due(data, server)) < inf}


def overdue(data: Path, platform: str, now: float) -> list[Server]:
    return [server for server, due in pending(data, platform).items() if due <= now]


def delete(data: Path, server: Server) -> None:
    """Deletes the server's own file last but for its mark, so that a crash leaves it overdue."""
    own_backups.drop(data, server)
    for path in (irreversible.path_of(data, server), *with_journals(server.path(data))):
        path.unlink(missing_ok=True)
    unmark(data, server)
    log.info("deleted an uninstalled server's data", extra={"server": str(server)})


def _mark_of(data: Path, server: Server) -> Path:
    return server.path(data).with_suffix(_MARK)


def _due(data: Path, server: Server) -> float:
    with suppress(StorageTrouble, ValueError), reading(server.path(data)) as db:
        if timer := timers.find(db, UNINSTALLED, 0):
            return timer.due
    return inf
