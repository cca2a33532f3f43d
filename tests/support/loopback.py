"""A web server on a free loopback port, for the stand-ins."""

import asyncio
from functools import cached_property

from aiohttp import web


class Loopback:
    """A subclass has `routes()` and `hanging`. While it is entered, it is at `url`."""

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
