"""Runs the platforms that have tokens, side by side."""

import asyncio
import logging
import signal
import time
from typing import Any

from bot import features  # noqa: F401
from bot.chat.platform import HoldOn, SendFailure
from bot.config import Config, ConfigError
from bot.core.bot import Bot
from bot.core.clock import Clock, SystemClock
from bot.core.connection import Connection
from bot.core.tasks import cancel_and_wait
from bot.hosting import health, platforms, upkeep
from bot.hosting.heap import share_one_heap
from bot.pictures import drawing
from bot.platform_entry import PlatformEntry
from storage.errors import StorageTrouble
from storage.ownership import Ownership, shares_of

log = logging.getLogger("teabot")

_LONGEST_RETRY, _LONGEST_AFTER_A_BUG = 8, 300


class Service:
    def __init__(self, config: Config, clock: Clock | None = None) -> None:
        self._config, self._clock = config, clock or SystemClock()
        if not config.backups:
            log.info("daily backups are off")
        wanted = platforms.wanted(config)
        shares = {each.name: shares_of(each.name, *each.sharding(config)) for each in wanted}
        is_first = all(each[0].shard == 0 for each in shares.values())
        self._wanted: dict[str, PlatformEntry] = {}
        for entry in wanted:
            if is_first or shares[entry.name][0].shards > 1:
                self._wanted[entry.name] = entry
            else:
                log.info(f"{entry.title} runs only beside shard 0, so not in this process")
        self._ownership = Ownership(
            config.data, [share for name in self._wanted for share in shares[name]]
        )
        self._connections: dict[str, Connection] = {}
        self.stop = asyncio.Event()

    def platforms(self) -> dict[str, bool]:
        return {
            name: name in self._connections and self._connections[name].connected
            for name in self._wanted
        }

    async def run(self) -> int:
        """Runs until it is told to stop (0), or every platform has failed for good (1)."""
        with self._ownership:
            await self._run_a_bot()
            while self._clock.ran_ahead.is_set() and not self.stop.is_set():
                log.warning("the system clock has been set back, so teabot is starting afresh")
                self._clock.start_afresh()
                await self._run_a_bot()
        return 0 if self.stop.is_set() else 1

    async def _run_a_bot(self) -> None:
        config, monitor = self._config, None
        bot = Bot(
            config.data,
            self._clock,
            zone=config.zone,
            deck=config.deck,
            privacy_url=config.privacy_url,
            pictures=config.pictures,
        )
        try:
            monitor = await health.serve(config, bot, self.platforms)
            upkeep.keep_up(config, bot, self._wanted)
            await self._serve(bot)
        finally:
            for connection in self._connections.values():
                await connection.stop_listening()
            await bot.close()
            for name in list(self._connections):
                await self._connections.pop(name).close()
            if monitor:
                await monitor.cleanup()

    async def _serve(self, bot: Bot) -> None:
        running = asyncio.gather(*(self._keep_connected(name, bot) for name in self._wanted))
        either: list[asyncio.Future[Any]] = [running]
        either += [asyncio.create_task(each.wait()) for each in (self.stop, self._clock.ran_ahead)]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        await cancel_and_wait(*either)

    async def _keep_connected(self, name: str, bot: Bot) -> None:
        try:
            startup = self._wanted[name].startup()
            connection = self._connections[name] = startup.connect(bot, self._config)
            delay, bugs = 1, 0
            while True:
                wait: float = delay
                try:
                    await connection.start()
                    log.info("started", extra={"platform": name})
                    await connection.lost()
                except SendFailure as why:
                    wait = max(delay, why.seconds if isinstance(why, HoldOn) else 0)
                    log.warning(f"{why}; trying again in {wait:g} s", extra={"platform": name})
                except (ConfigError, StorageTrouble):
                    raise
                except Exception:
                    # Beside another platform, the process would run on without this one.
                    wait, bugs = min(2**bugs, _LONGEST_AFTER_A_BUG), min(bugs + 1, 10)
                    log.exception(f"failed; trying again in {wait} s", extra={"platform": name})
                await self._clock.after(wait)
                delay = min(delay * 2, _LONGEST_RETRY)
        except (ConfigError, StorageTrouble) as error:
            log.error(str(error), extra={"platform": name})
        except Exception:
            log.exception("stopped unexpectedly", extra={"platform": name})


async def serve(config: Config) -> int:
    share_one_heap()
    service = Service(config)
    if config.pictures:
        drawing.warm_up()
    loop = asyncio.get_running_loop()
    # The loop's own handlers lose a signal while busy threads have filled its wake-up pipe.
    for each in (signal.SIGTERM, signal.SIGINT):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(service.stop.set))
    status = await service.run()
    # This run may have learned of an uninstall whose time is up.
    upkeep.delete_uninstalled(config.data, time.time())
    return status
