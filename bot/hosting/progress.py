"""Progress for long jobs, on standard error so that it never mixes with their output."""

import sys
import time
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
_A_LINE_EVERY = 2.0


def tracked(items: Sequence[T], what: str) -> Iterable[T]:
    """A bar at a terminal. Elsewhere, a line every few seconds."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            yield from bar.track(items, description=what)
        return
    said_at = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - said_at >= _A_LINE_EVERY:
            said_at = time.monotonic()
            print(f"{what}: {done} of {len(items)}", file=sys.stderr, flush=True)
        yield item
