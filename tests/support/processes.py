"""The real `teabot` command, in a process of its own."""

import asyncio
import os
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from bot.hosting.settings import names

ROOT = Path(__file__).parents[2]
TEABOT = ("-m", "bot")


def environment(settings):
    """With none of the developer's own settings, and no proxy between us and loopback."""
    ours = {
        name: value
        for name, value in os.environ.items()
        if name not in names() and not name.lower().endswith("_proxy")
    }
    return ours | {"PYTHONPATH": str(ROOT)} | {name: str(value) for name, value in settings.items()}


def teabot(folder, *args, lines=(), **settings):
    """Runs it to its end in `folder`, with the data in folder/data."""
    done = subprocess.run(
        [sys.executable, *TEABOT, *map(str, args)],
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=environment({"TEABOT_DATA": folder / "data"} | settings),
        timeout=60,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


@asynccontextmanager
async def running(folder, settings, program=TEABOT):
    """Yields the process once it has logged that it has started."""
    folder.mkdir(parents=True, exist_ok=True)
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        *program,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        cwd=folder,
        env=environment({"TEABOT_DATA": folder / "data"} | settings),
    )
    log = None
    try:
        said = b""
        async with asyncio.timeout(60):
            while b"started" not in said:
                line = await process.stderr.readline()
                assert line, said.decode()
                said += line
        log = asyncio.create_task(process.stderr.read())
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()
        if log:
            process.log = (said + await log).decode()
    assert "Traceback" not in process.log, process.log


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
