"""One heap for all threads."""

import ctypes
import os
import platform

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call it before any thread starts.

    glibc gives each thread a heap. A file's memory comes from whichever storage threads served it,
    so with many servers every heap grows to its own peak.
    """
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
