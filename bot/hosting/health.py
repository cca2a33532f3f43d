"""Serves the health check and the metrics, on an optional port."""

import asyncio
import random
from collections.abc import Callable, Iterable
from itertools import islice

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.config import Config, cannot_listen
from bot.core import metrics
from bot.core.bot import Bot
from storage import probing
from storage.errors import StorageTrouble
from storage.folder import Server
from storage.pool import Pool

# Seconds. A busy Slack workspace can keep an edit waiting for a minute.
OVERDUE = 120
_TRIED_AT_ONCE, _MOST_NAMED = 32, 20


async def why_not_saving(bot: Bot, platforms: Iterable[str]) -> str | None:
    """Tries the disk, a few of the files that are in trouble, and a few of the others."""
    pool = bot.pool
    try:
        await asyncio.to_thread(probing.try_folder, pool.data)
        on_disk = {
            each for name in platforms for each in await asyncio.to_thread(bot.servers, name)
        }
    except StorageTrouble as trouble:
        return f"the data folder cannot be written: {trouble.why}"
    # Those whose files have gone from under the bot come first.
    servers = list(on_disk.union(pool.in_use()))
    random.shuffle(servers)
    servers.sort(key=on_disk.__contains__)
    troubled = [each for each in servers if each in pool.troubles][:_TRIED_AT_ONCE]
    others = [each for each in servers if each not in pool.troubles][:_TRIED_AT_ONCE]
    usable = await asyncio.gather(
        *(_is_usable(pool, each, each in on_disk) for each in troubled + others)
    )
    return "no server's file can be used" if servers and not any(usable) else None


async def _is_usable(pool: Pool, server: Server, on_disk: bool) -> bool:
    try:
        if server in pool.troubles or not on_disk:
            await pool.run(server, probing.try_writing)
        await asyncio.to_thread(probing.look_over, server.path(pool.data))
    except StorageTrouble as trouble:
        pool.note_trouble(server, trouble)
        return False
    pool.troubles.pop(server, None)
    return True


async def serve(
    config: Config, bot: Bot, platforms: Callable[[], dict[str, bool]]
) -> web.AppRunner | None:
    host, port = config.address("TEABOT_HEALTH")
    if port is None:
        return None

    one_at_a_time = asyncio.Lock()

    async def health(_: web.Request) -> web.Response:
        async with one_at_a_time:
            not_saving = await why_not_saving(bot, platforms())
        connected, waited, held = platforms(), bot.oldest_unsent(), bot.held_servers()
        well = all(connected.values()) and waited < OVERDUE and not (held or not_saving)
        files = {str(each): why.why for each, why in islice(bot.pool.troubles.items(), _MOST_NAMED)}
        body = {"ok": well, "platforms": connected, "unusable_files": len(bot.pool.troubles)}
        body |= {"oldest_unsent_seconds": round(waited), "held_servers": held}
        body |= {"not_saving": not_saving, "files": files}
        return web.json_response(body, status=200 if well else 503)

    async def figures(_: web.Request) -> web.Response:
        metrics.OLDEST_UNSENT.set(bot.oldest_unsent())
        metrics.OPEN_FILES.set(bot.pool.open_files)
        metrics.UNUSABLE_FILES.set(len(bot.pool.troubles))
        for name, connected in platforms().items():
            metrics.CONNECTED.labels(name).set(connected)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes(
        [web.get("/health", health), web.get("/healthz", health), web.get("/metrics", figures)]
    )
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        await runner.cleanup()
        raise cannot_listen("TEABOT_HEALTH", error) from None
    return runner
