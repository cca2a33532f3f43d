"""Drawing in a worker process, because resvg holds the GIL for as long as it draws."""

import asyncio
import atexit
import logging
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from threading import Event, Thread

import msgspec
from cachetools import LRUCache

from bot.chat.message import Picture

log = logging.getLogger("teabot")

HUNG_AFTER = 20.0
_LAST_LATIN = "\u024f"
ICON = Path(str(files("bot.pictures") / "icon.png"))


class DrawingFailed(Exception):
    pass


class _Worker:
    """It starts on first use, and ends when this process does, however that happens."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self.process is None:
            # -P and the path, so that it finds this very package and not one in the working folder.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bot.pictures.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
        return self.process

    def draw(self, description: bytes, waited_enough: Event) -> bytes:
        """Setting `waited_enough` ends it early."""
        process, png = self.start(), b""
        assert process.stdin and process.stdout

        def watch() -> None:
            if not waited_enough.wait(HUNG_AFTER):
                log.error("the process that draws pictures hung, and is being replaced")
            if not png:
                process.kill()

        (watchdog := Thread(target=watch, daemon=True)).start()
        with suppress(OSError):
            process.stdin.write(description + b"\n")
            process.stdin.flush()
            length = int.from_bytes(process.stdout.read(4))
            png = read if len(read := process.stdout.read(length)) == length else b""
        waited_enough.set()
        watchdog.join()
        if png:
            return png
        self.stop()
        raise DrawingFailed("the process that draws pictures ended")

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            with suppress(OSError), process:
                process.kill()


WORKER = _Worker()
atexit.register(WORKER.stop)
_THREAD = ThreadPoolExecutor(1, "pictures")
_DRAWN: LRUCache[bytes, bytes] = LRUCache(32)


def warm_up() -> None:
    """So that the first picture is in time for its message."""
    _THREAD.submit(WORKER.start)


async def draw(picture: Picture) -> bytes:
    description, waited_enough = msgspec.json.encode(picture, enc_hook=str), Event()
    if png := _DRAWN.get(description):
        return png
    try:
        png = await asyncio.wrap_future(_THREAD.submit(WORKER.draw, description, waited_enough))
    finally:
        # If this is cancelled, the thread must end too, or the process could not exit.
        waited_enough.set()
    _DRAWN[description] = png
    return png


async def can_write(names: Sequence[str]) -> bool:
    """Says whether a picture can show each of these names."""

    def in_fonts() -> bool:
        # Its libraries are heavy, and most offices never need them in this process.
        from bot.pictures.fonts import writable

        return all(map(writable, names))

    return all(max(name) <= _LAST_LATIN for name in names) or await asyncio.to_thread(in_fonts)
