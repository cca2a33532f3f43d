"""`OpenFile` leans on aiosqlite's private names, so these must pass before its version moves."""

import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from storage import notes
from storage.connection import OpenFile, open_db, reading
from storage.errors import Unusable


@pytest.fixture
def path(tmp_path):
    return tmp_path / "server.db"


def is_closed(path):
    """The last connection to close takes the journal with it."""
    return path.exists() and not path.with_name(f"{path.name}-wal").exists()


async def test_work_runs_whole_on_the_files_own_thread_which_ends_at_closing(path):
    file = await OpenFile.open(lambda: open_db(path))
    thread = await file.run(lambda db: notes.put(db, "kept", "yes") or threading.current_thread())
    with pytest.raises(sqlite3.OperationalError, match="no such table"):
        await file.run(lambda db: db.execute("SELECT * FROM kettles"))
    seen = await file.run(lambda db: (notes.get(db, "kept"), threading.current_thread()))
    assert seen == ("yes", thread) and thread is not threading.current_thread()
    assert not is_closed(path)

    await file.close()
    thread.join(30)
    assert is_closed(path) and not thread.is_alive()


async def test_a_failed_open_leaves_no_thread(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE shopping (item)")
    threads = []
    with pytest.raises(Unusable, match="not a teabot database"):
        await OpenFile.open(lambda: threads.append(threading.current_thread()) or open_db(path))
    assert [each.is_alive() for each in threads] == [False]


async def test_a_cancelled_open_leaves_no_thread_and_no_open_file(path):
    begun, release, made = threading.Event(), threading.Event(), []

    def connect():
        begun.set()
        release.wait(30)
        made.extend([threading.current_thread(), db := open_db(path)])
        notes.put(db, "kept", "yes")
        return db

    opening = asyncio.create_task(OpenFile.open(connect))
    await asyncio.to_thread(begun.wait, 30)
    opening.cancel()
    release.set()
    with pytest.raises(asyncio.CancelledError):
        await opening
    assert is_closed(path) and not made[0].is_alive()


async def test_closing_finishes_work_whose_caller_was_cancelled_even_if_cancelled_too(path):
    file, release = await OpenFile.open(lambda: open_db(path)), threading.Event()
    work = file.run(lambda db: release.wait(30) and notes.put(db, "kept", "yes"))
    tasks = [asyncio.create_task(work), asyncio.create_task(file.close())]
    await asyncio.sleep(0)
    for each in tasks:
        each.cancel()
    release.set()
    await asyncio.wait(tasks)
    assert is_closed(path)
    with reading(path) as db:
        assert notes.get(db, "kept") == "yes"


def test_a_file_that_nobody_closed_lets_the_process_exit_and_keeps_its_commits(path):
    script = """
import asyncio, pathlib, sys
from storage import connection, notes
async def forget():
    file = await connection.OpenFile.open(lambda: connection.open_db(pathlib.Path(sys.argv[1])))
    await file.run(lambda db: notes.put(db, "kept", "yes"))
    return file
still_open = asyncio.run(forget())
"""
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, b"")
    with reading(path) as db:
        assert notes.get(db, "kept") == "yes"
