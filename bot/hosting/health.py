"""Serves the health check and the metrics, on an optional port."""

from collections.abc import Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.config import Config, ConfigError
from bot.core import metrics
from bot.core.bot import Bot

# Seconds. A busy Slack workspace can keep an edit waiting for a minute.
OVERDUE = 120


async def serve(
    config: Config, bot: Bot, platforms: Callable[[], dict[str, bool]]
) -> web.AppRunner | None:
    if (port := config.number("TEABOT_HEALTH_PORT", 0, 65535)) is None:
        return None

    async def health(_: web.Request) -> web.Response:
        connected, waited, held = platforms(), bot.oldest_unsent(), bot.held_servers()
        well = all(connected.values()) and waited < OVERDUE and not held
        body = {"ok": well, "platforms": connected, "unusable_files": len(bot.pool.troubles)}
        body |= {"oldest_unsent_seconds": round(waited), "held_servers": held}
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
    runner, host = (
        web.AppRunner(app, access_log=None),
        config.get("TEABOT_HEALTH_HOST", "127.0.0.1"),
    )
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        await runner.cleanup()
        raise ConfigError(
            f"TEABOT_HEALTH_PORT: cannot listen on {host}:{port}: {error.strerror}."
        ) from None
    return runner
