"""A web server on a free loopback port, for the stand-ins."""

import asyncio
from collections import defaultdict, deque
from functools import cached_property

from aiohttp import web


def skip_ahead(seconds):
    """Moves the event loop's own clock, which runs the libraries' timeouts."""
    loop = asyncio.get_running_loop()
    loop.time = lambda before=loop.time: before() + seconds


class Script:
    """The failures that a stand-in's next calls are to meet, by the kind of call."""

    def __init__(self):
        self._next, self.for_ever = defaultdict(deque), {}

    def add(self, call, *failures, for_ever=False):
        self._next[call].extend(failures)
        if for_ever:
            self.for_ever[call] = failures[-1]

    def clear(self):
        self._next.clear()
        self.for_ever.clear()

    def next(self, call):
        return self._next[call].popleft() if self._next[call] else self.for_ever.get(call)


class Loopback:
    """A subclass has `routes()` and `hanging`. While it is entered, it is at `url`."""

    # How many seconds a "late" answer takes.
    late_by = 31
    # While it is set, a proxy answers every call with this status.
    outage = None

    async def __aenter__(self):
        app = web.Application()
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @cached_property
    def changed(self):
        return asyncio.Event()

    async def until(self, condition, timeout=30):
        async with asyncio.timeout(timeout):
            while not condition():
                self.changed.clear()
                await self.changed.wait()

    def hang(self, channel):
        """Calls about this channel get no answer until the event that is returned is set."""
        return self.hanging.setdefault(channel, asyncio.Event())

    async def mislay_answer(self, request, failure):
        if failure == "late":
            skip_ahead(self.late_by)
            # A timeout that is now due must run before the answer is read.
            for _ in range(5):
                await asyncio.sleep(0)
        elif failure in ("drop", "drop-after"):
            request.transport.abort()
