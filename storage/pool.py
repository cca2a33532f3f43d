"""A bounded set of open server files, each doing one thing at a time."""

import asyncio
import logging
import sqlite3
import sys
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from storage import own_backups, uninstalls
from storage.connection import Db, OpenFile, open_db, reading
from storage.errors import Busy, NoAccess, StorageTrouble, Unusable, diagnose, diagnosed
from storage.folder import Server

T = TypeVar("T")
log = logging.getLogger("teabot")

# An open file weighs about 0.5 MB, with its thread, its schema and its prepared statements.
MOST_OPEN = 224
LOCK_WAIT, _LOCK_POLL = 1.0, 0.02
# With more, threads would wait so long for their turn that they would stop taking turns.
MOST_AT_WORK = 16
# Each file that is freed wakes all who are looking for room, so the rest wait in line.
MOST_OPENING = 16
_LONG_READS_AT_ONCE = 3
_DESCRIPTORS_EACH = 3
_DESCRIPTORS_SPARE = 200


def room_for_files() -> int:
    """Returns how many files fit the descriptor limit, which is raised first if it may be."""
    if sys.platform == "win32":
        return 128
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN * _DESCRIPTORS_EACH + _DESCRIPTORS_SPARE
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MOST_OPEN
    with suppress(ValueError, OSError):
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return max(4, (soft - _DESCRIPTORS_SPARE) // _DESCRIPTORS_EACH)


@dataclass(slots=True)
class _File:
    path: Path
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    connection: OpenFile | None = None
    users: int = 0


class Pool:
    def __init__(self, data: Path, limit: int | None = None, lock_wait: float = LOCK_WAIT) -> None:
        self.data = data
        self.open_files = 0
        # Each lasts until a write works. An Unusable file is not tried again.
        self.troubles: dict[Server, StorageTrouble] = {}
        self._limit = limit or room_for_files()
        self._lock_wait = lock_wait
        self._files: OrderedDict[Server, _File] = OrderedDict()
        self._freed = asyncio.Event()
        self._making_room: asyncio.Task[None] | None = None
        self._at_work = asyncio.Semaphore(MOST_AT_WORK)
        self._opening = asyncio.Semaphore(MOST_OPENING)
        self._long_reads = asyncio.Semaphore(_LONG_READS_AT_ONCE)
        self._reading: WeakValueDictionary[Server, asyncio.Lock] = WeakValueDictionary()

    def holds(self, server: Server) -> bool:
        # A file that cannot be seen may be there, and using it will say what is wrong.
        with suppress(OSError):
            return server in self._files or server.path(self.data).exists()
        return True

    def in_use(self) -> list[Server]:
        return [*self._files, *self.troubles]

    def note_trouble(self, server: Server, trouble: StorageTrouble) -> None:
        if str(trouble) != str(self.troubles.get(server)):
            log.error("storage failed", extra={"server": str(server), "why": str(trouble)})
        self.troubles[server] = trouble

    async def run(self, server: Server, work: Callable[[Db], T]) -> T:
        file = self._join(server)
        try:
            async with file.turn:
                for _ in range(round(self._lock_wait / _LOCK_POLL)):
                    try:
                        return await self._run(server, file, work)
                    except Busy:
                        await asyncio.sleep(_LOCK_POLL)
                return await self._run(server, file, work)
        except StorageTrouble as trouble:
            self.note_trouble(server, trouble)
            raise
        finally:
            self._leave(server, file)

    async def long_read(self, server: Server, work: Callable[[Db], T]) -> T:
        """Runs a long read on a connection of its own, so that it holds up nobody."""

        def read() -> T:
            with reading(server.path(self.data)) as db:
                return work(db)

        # One to a server, so that a busy one leaves room for the others.
        async with self._reading.setdefault(server, asyncio.Lock()), self._long_reads:
            return await asyncio.to_thread(read)

    async def delete(self, server: Server) -> None:
        async with self._turn(server) as file:
            await self._close(file)
            with diagnosed(file.path):
                await asyncio.to_thread(uninstalls.delete, self.data, server)
            self.troubles.pop(server, None)

    async def close(self) -> None:
        if self._making_room:
            await self._making_room
        for server in list(self._files):
            async with self._turn(server) as file:
                await self._close(file)

    async def _run(self, server: Server, file: _File, work: Callable[[Db], T]) -> T:
        if isinstance(known := self.troubles.get(server), Unusable):
            raise known.with_traceback(None)
        try:
            if file.connection is None:
                async with self._opening:
                    file.connection = await self._open(server)
            elif not file.path.exists():
                # SQLite would go on taking commits that nothing could ever read.
                raise Unusable(file.path, "it was deleted or moved. Restore it from a backup")
            async with self._at_work:
                return await file.connection.run(work)
        except (sqlite3.Error, OSError, Unusable) as error:
            trouble = error if isinstance(error, Unusable) else diagnose(file.path, error)
            # A file that was opened read-only would stay so, once its owner was mended.
            if isinstance(trouble, (Unusable, NoAccess)):
                await self._close(file)
            raise trouble from None

    def _join(self, server: Server) -> _File:
        if (file := self._files.get(server)) is None:
            file = self._files[server] = _File(server.path(self.data))
        self._files.move_to_end(server)
        file.users += 1
        return file

    def _leave(self, server: Server, file: _File) -> None:
        file.users -= 1
        if not file.users:
            self._freed.set()
            if self.open_files >= self._limit and self._making_room is None:
                self._making_room = asyncio.create_task(self._make_room())
            if file.connection is None:
                del self._files[server]

    @asynccontextmanager
    async def _turn(self, server: Server) -> AsyncIterator[_File]:
        file = self._join(server)
        try:
            async with file.turn:
                yield file
        finally:
            self._leave(server, file)

    async def _close_the_idlest(self) -> bool:
        idle = next((server for server, each in self._files.items() if not each.users), None)
        if idle:
            async with self._turn(idle) as oldest:
                await self._close(oldest)
        return idle is not None

    async def _make_room(self) -> None:
        """Closes the idlest file ahead of need, as closing one costs more than opening one."""
        try:
            with suppress(sqlite3.Error):
                await self._close_the_idlest()
        finally:
            self._making_room = None

    async def _open(self, server: Server) -> OpenFile:
        while self.open_files >= self._limit:
            if not await self._close_the_idlest():
                self._freed.clear()
                await self._freed.wait()
        self.open_files += 1
        try:
            keep = partial(own_backups.keep_before_migrating, self.data, server)
            return await OpenFile.open(partial(open_db, server.path(self.data), keep))
        except BaseException:
            self.open_files -= 1
            raise

    async def _close(self, file: _File) -> None:
        if connection := file.connection:
            file.connection = None
            try:
                await connection.close()
            finally:
                self.open_files -= 1
