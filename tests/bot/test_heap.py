"""What `teabot run` asks of the C library."""

import platform
import subprocess
import sys

import pytest

from tests.support.processes import environment

# malloc_stats() writes a paragraph for each heap.
SCRIPT = """
import ctypes, threading
from bot.hosting.heap import share_one_heap

share_one_heap()
(thread := threading.Thread(target=bytearray, args=[10_000])).start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has a heap for each")
@pytest.mark.parametrize(("chosen", "heaps"), [({}, 1), ({"MALLOC_ARENA_MAX": "4"}, 2)])
def test_threads_share_one_heap_unless_the_host_says_otherwise(chosen, heaps):
    settings = environment({})
    settings.pop("MALLOC_ARENA_MAX", None)
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], env=settings | chosen, capture_output=True, check=True
    )
    assert done.stderr.count(b"Arena") == heaps
