"""Keeps each file to one process. The locks are the system's, so they die with their process."""

from collections.abc import Iterable
from contextlib import suppress
from math import gcd
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from storage.disk import keep_the_owner
from storage.errors import Owned, diagnose
from storage.folder import Server, make_private, shard_of

_LOCKS = "locks"


class Share(NamedTuple):
    """The servers of a platform that fall to one shard."""

    platform: str
    shard: int = 0
    shards: int = 1

    def has(self, server: Server) -> bool:
        return server.platform == self.platform and (
            self.shards == 1
            or (server.id.isdigit() and shard_of(server, self.shards) == self.shard)
        )

    def overlaps(self, other: "Share") -> bool:
        common = gcd(self.shards, other.shards)
        return self.platform == other.platform and self.shard % common == other.shard % common


def shares_of(platform: str, count: int | None, ids: list[int] | None) -> list[Share]:
    return [Share(platform, id, count) for id in ids] if count and ids else [Share(platform)]


def claimed(data: Path) -> list[Share]:
    """Lists the shares that have a lock file, whether or not a process still holds it."""
    found = []
    for path in (data / _LOCKS).glob("*.lock"):
        with suppress(ValueError):
            platform, shard, _, shards = path.stem.rsplit("-", 3)
            found.append(Share(platform, int(shard), int(shards)))
    return found


class Ownership:
    def __init__(self, data: Path, shares: Iterable[Share]) -> None:
        self._folder = data / _LOCKS
        self._shares = list(shares)
        self._held: list[FileLock] = []

    def __enter__(self) -> None:
        try:
            make_private(self._folder / "claiming")
            with FileLock(self._folder / "claiming"):
                for other in self._others():
                    self._lock(other).release()
                for share in self._shares:
                    self._held.append(self._lock(share))
        except OSError as error:
            self.__exit__()
            raise diagnose(Path(error.filename or self._folder), error) from None
        except Owned:
            self.__exit__()
            raise

    def __exit__(self, *_: object) -> None:
        while self._held:
            self._held.pop().release()
        keep_the_owner(self._folder.parent)

    def _others(self) -> list[Share]:
        """Lists the shares with another shard count that hold some of the same files."""
        return [
            each for each in claimed(self._folder.parent) if any(map(each.overlaps, self._shares))
        ]

    def _lock(self, share: Share) -> FileLock:
        name = f"{share.platform}-{share.shard}-of-{share.shards}.lock"
        lock = FileLock(self._folder / name, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise Owned(
                self._folder.parent,
                f"another teabot is running on the {share.platform} files here. "
                "Stop it first, or use another data folder",
            ) from None
        return lock
