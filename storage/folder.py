"""Says where things are in the data folder."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

INSTALLATIONS = "slack-installations.db"
# It is there while a restore is under way, and names the backup.
RESTORING = "restoring.txt"
_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


class Server(NamedTuple):
    platform: str
    id: str

    def __str__(self) -> str:
        return f"{self.platform}/{self.id}"

    def path(self, data: Path) -> Path:
        if not _ID.fullmatch(self.id):
            raise ValueError(f"not a server id: {self.id!r}")
        return data / self.platform / f"{self.id}.db"


CONSOLE = Server("console", "console")


def servers_in(data: Path, platform: str) -> Iterator[Server]:
    if (data / platform).is_dir():
        for name in sorted(path.name for path in (data / platform).iterdir()):
            if name.endswith(".db") and _ID.fullmatch(name[:-3]):
                yield Server(platform, name[:-3])


def with_journals(path: Path) -> list[Path]:
    """Lists a database's files, itself last: a stale journal must never outlive it."""
    return [path.with_name(path.name + suffix) for suffix in ("-wal", "-shm", "")]


def delete(path: Path) -> None:
    for each in with_journals(path):
        each.unlink(missing_ok=True)


def make_private(path: Path) -> None:
    """Creates a file, and any folders above it, that only their owner can read."""
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir(mode=0o700, exist_ok=True)
    # Closing any descriptor of an open database would drop SQLite's locks on it.
    if not path.exists():
        path.touch(mode=0o600)


def create(path: Path, fill: Callable[[Path], None]) -> None:
    """Makes a database appear whole or not at all, so that an empty one is a damaged one."""
    draft = path.with_name(path.name + ".new")
    for stale in (*with_journals(draft), *with_journals(path)[:-1]):
        stale.unlink(missing_ok=True)
    make_private(draft)
    fill(draft)
    draft.replace(path)


def shard_of(server: Server, shards: int) -> int:
    return (int(server.id) >> 22) % shards
