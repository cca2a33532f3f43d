"""The whole service, in this process."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp

from bot.config import Config
from bot.hosting.service import Service


@asynccontextmanager
async def serving(folder, settings, clock=None):
    service = Service(Config(folder, settings), clock)
    running = asyncio.create_task(service.run())
    try:
        yield service
    finally:
        service.stop.set()
        assert await running == 0


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as answer:
        return answer.status, await answer.text()
