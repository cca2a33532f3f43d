"""Does what a host would otherwise have to remember: the daily backup, and promised deletions."""

import asyncio
import logging
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from bot.config import Config
from bot.hosting.backups import expected_platforms, files_in
from storage import backup, own_backups, uninstalls
from storage.errors import StorageTrouble, diagnosed
from storage.ownership import Ownership, Share

if TYPE_CHECKING:
    from bot.core.bot import Bot

log = logging.getLogger("teabot")

_LOOK_EVERY = 3600


def keep_up(config: Config, bot: "Bot", platforms: Collection[str]) -> None:
    """Looks now, and then every hour."""

    async def look(now: float) -> None:
        for platform in platforms:
            for server in await asyncio.to_thread(uninstalls.overdue, config.data, platform, now):
                try:
                    await bot.pool.delete(server)
                except StorageTrouble as trouble:
                    about = {"server": str(server), "why": str(trouble)}
                    log.warning("an uninstalled server's data was not deleted", extra=about)
        if taken := await asyncio.to_thread(back_up_daily, config, now, lambda: bot.stopping):
            log.info("took the daily backup", extra={"folder": str(taken)})

    if not bot.stopping:
        bot.tasks.start(look(now := bot.clock.now()))
        bot.clock.call_at(now + _LOOK_EVERY, lambda: keep_up(config, bot, platforms))


def delete_uninstalled(data: Path, now: float) -> None:
    """Serves any command. It leaves a running bot's files to that bot."""
    for platform in expected_platforms():
        # Whoever cannot read the folder is told so by their command.
        with suppress(OSError, StorageTrouble):
            for server in uninstalls.overdue(data, platform, now):
                with Ownership(data, [Share(platform)]):
                    uninstalls.delete(data, server)


def back_up_daily(
    config: Config, now: float, stopping: Callable[[], bool] = lambda: False
) -> Path | None:
    """Deletes old backups, and takes one if it is due. Any trouble is only a warning."""
    data = config.data
    try:
        # Processes that share a data folder take one between them.
        with (
            diagnosed(data),
            suppress(Timeout),
            FileLock(data / "locks" / "backup", blocking=False),
        ):
            age, newest = own_backups.newest_daily(data, now) or (-1, None)
            own_backups.prune(data, now, sparing=newest if config.backups else None)
            if config.backups and not 0 <= age < own_backups.DAY:
                return _take(data, now, newest, stopping)
    except StorageTrouble as trouble:
        log.warning("the daily backup was skipped", extra={"why": str(trouble)})
    return None


def _take(data: Path, now: float, last: Path | None, stopping: Callable[[], bool]) -> Path | None:
    def until_stopped() -> Iterator[Path]:
        for file in files:
            if stopping():
                raise StorageTrouble(target, "teabot is stopping")
            yield file

    for file, folder in own_backups.gone(data).items():
        log.warning(f"{file} is gone. Its last copy, in {folder}, is deleted when it is a week old")
    if not (files := files_in(data, quietly=True)):
        return None
    backup.must_have_room(data, files, target := own_backups.daily_at(data, now))
    try:
        troubles = backup.take(data, until_stopped(), target, last)
        if not any(target.rglob("*.db")):
            raise troubles[0]
    except BaseException:
        shutil.rmtree(target, ignore_errors=True)
        raise
    for trouble in troubles:
        log.warning("a file was not backed up", extra={"why": str(trouble)})
    if not troubles:
        own_backups.note_good(data, target, now)
    return target
