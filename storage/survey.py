"""Finds the servers' files in a data folder or a backup, whichever platforms they are from."""

import re
import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from storage import schema, wake_index
from storage.folder import INSTALLATIONS, Server, servers_in

_PLATFORM = re.compile(r"[a-z][a-z0-9_]*")
_NOT_SERVERS = (INSTALLATIONS, wake_index.FILE_NAME)


class Survey(NamedTuple):
    servers: list[Server]
    # The files and folders that hold a database, but no server.
    strays: list[Path]


def survey(data: Path, expected: Collection[str]) -> Survey:
    """Looks in every folder. An `expected` platform's files count however damaged they are."""
    # A folder that cannot be read would otherwise seem empty.
    with suppress(FileNotFoundError, NotADirectoryError):
        next(data.iterdir(), None)
    servers = [server for platform in expected for server in servers_in(data, platform)]
    ids = {server.id for server in servers}
    strays = [each for each in data.glob("*.db") if each.name not in _NOT_SERVERS]
    others = {each.parent for each in data.glob("*/*.db") if each.name not in _NOT_SERVERS}
    for folder in sorted(each for each in others if each.name not in expected):
        found = list(servers_in(data, folder.name))
        # A folder of copies, such as slack/ saved as old/, has no server of its own.
        own = (each.path(data) for each in found if each.id not in ids)
        if _PLATFORM.fullmatch(folder.name) and any(map(_is_teabots, own)):
            servers += found
        else:
            strays.append(folder)
    return Survey(servers, sorted(strays))


def _is_teabots(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID)
    except sqlite3.Error:
        return False
