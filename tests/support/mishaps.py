"""Things that happen to a server's file while the bot is using it."""

import asyncio
import os
import sqlite3
import threading
from contextlib import asynccontextmanager, closing, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import pytest

NOBODY = 65534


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
    with writes_fail(), free_space(0):
        yield


def free_space(free):
    return patch("shutil.disk_usage", lambda _: SimpleNamespace(free=free))


@contextmanager
def writes_fail(past=0):
    """The system refuses to write further into any file, with a real error from SQLite."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (past, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def give_away(folder):
    """Lays a folder out as a service's: its own user's, and within that user's reach."""
    for path in (folder, *folder.rglob("*")):
        os.chown(path, NOBODY, NOBODY)
    for parent in folder.parents:
        if (mode := parent.stat().st_mode) & 0o11 != 0o11:
            parent.chmod(mode | 0o11)


@contextmanager
def as_the_service():
    os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(0)


needs_root = pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can change a file's owner"
)
