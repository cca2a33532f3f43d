"""Things that happen to a server's file while the bot is using it."""

import asyncio
import sqlite3
import threading
from contextlib import asynccontextmanager, closing, contextmanager


@contextmanager
def locked(office):
    with closing(sqlite3.connect(office.server.path(office.data))) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def stalled(bot, server):
    """The server's thread is held up, as by a disk that has stopped answering."""
    release = threading.Event()
    stall = asyncio.create_task(bot.pool.run(server, lambda _: release.wait()))
    try:
        yield
    finally:
        release.set()
        await stall


@contextmanager
def disk_full():
    """The system refuses every write to a file, with a real error from SQLite."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
