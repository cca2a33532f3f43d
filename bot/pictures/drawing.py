"""Drawing in a worker process, because resvg holds the GIL for as long as it draws."""

import asyncio
import atexit
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

import msgspec

from bot.chat.message import Picture

ICON = Path(str(files("bot.pictures") / "icon.png"))


class DrawingFailed(Exception):
    pass


class _Worker:
    """It starts on first use, and ends when this process does, however that happens."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def draw(self, description: bytes) -> bytes:
        if self.process is None:
            # -P and the path, so that it finds this very package and not one in the working folder.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bot.pictures.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
        assert self.process.stdin and self.process.stdout
        with suppress(OSError):
            self.process.stdin.write(description + b"\n")
            self.process.stdin.flush()
            length = int.from_bytes(self.process.stdout.read(4))
            if length and len(png := self.process.stdout.read(length)) == length:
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
_remembered = lru_cache(16)(WORKER.draw)


async def draw(picture: Picture) -> bytes:
    description = msgspec.json.encode(picture, enc_hook=str)
    return await asyncio.get_running_loop().run_in_executor(_THREAD, _remembered, description)
