"""Makes all threads share one heap."""

import ctypes
import os
import platform

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Limits glibc to one heap. Call it before any thread starts.

    Each open file has a thread, and glibc spreads threads over eight heaps for each core. Memory
    that a closed file frees in one heap is of no use to the others, so each grows to its own peak.
    """
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
