"""`teabot doctor`: each check says what it found, and how to mend it."""

import asyncio
import os
import shlex
import sqlite3
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from math import inf
from pathlib import Path

from babel.dates import format_timedelta

from bot.chat.platform import Held, SendFailure
from bot.config import Config, ConfigError
from bot.hosting import platforms
from bot.hosting.backups import files_in
from bot.hosting.progress import tracked
from bot.language.formats import all_of, one_of
from bot.platform_entry import Check
from bot.version import release
from storage import backup, disk, own_backups, probing, uninstalls
from storage.errors import DiskFull, StorageTrouble, Unusable, diagnosed
from storage.folder import RESTORING

_LEAST_FREE = 50_000_000
_BACKUPS_STOPPED = 2 * own_backups.DAY
_RESTORE = "stop teabot, then run `teabot restore BACKUP --server ID`."
_OLDEST_SQLITE = (3, 38)
_SAMPLES = {"Chinese": "陈陳", "Japanese": "さくら", "Korean": "김"}


def examine(config: Config, env_file: Path) -> dict[str, str]:
    """Returns what is to be mended, and how."""
    faults = {}
    for what, check in _checks(config, env_file):
        try:
            print(f"ok    {what}: {check()}")
        except (ConfigError, SendFailure, StorageTrouble) as error:
            hint = (
                ". Check this machine's network and proxy."
                if isinstance(error, SendFailure) and not isinstance(error, Held)
                else ""
            )
            print(f"MEND  {what}: {error}{hint}")
            faults[what] = f"{error}{hint}"
    return faults


def _checks(config: Config, env_file: Path) -> Iterator[tuple[str, Callable[[], str]]]:
    yield "version", release
    yield "settings", partial(_settings, config, env_file)
    for entry in (wanted := platforms.wanted(config)):
        for what, check in entry.startup().checks(config).items():
            yield what, partial(_run, check, config)
    if not wanted:
        yield (
            "platforms",
            lambda: "none is set up, so teabot opens the console. `teabot setup` adds one",
        )
    if config.pictures:
        yield "fonts", _fonts
    yield "data folder", partial(_folder, config.data)
    yield "server files", partial(_files, config.data)
    yield "backups", partial(_backups, config)


def _run(check: Check, config: Config) -> str:
    return asyncio.run(check(config))


def _settings(config: Config, env_file: Path) -> str:
    if config.strays:
        raise ConfigError(" ".join(config.strays))
    config.address("TEABOT_HEALTH")
    found = [f"zone {config.zone}", "the host's deck" if config.deck else "the standard deck"]
    for count, ids in (entry.sharding(config) for entry in platforms.wanted(config)):
        found += [f"shards {ids or 'all'} of {count}"] * bool(count)
    found += ["a privacy policy"] * bool(config.privacy_url)
    found += ["no pictures"] * (not config.pictures)
    source = f"the environment and {env_file}" if env_file.is_file() else "the environment"
    return f"from {source}: {', '.join(found)}"


def _fonts() -> str:
    # Its libraries are heavy, and the running bot seldom needs them.
    from bot.pictures.fonts import writable

    if not (missing := [script for script, name in _SAMPLES.items() if not writable(name)]):
        return f"pictures can show names in {all_of(_SAMPLES)}"
    return (
        f"pictures cannot show names in {one_of(missing)}, so those come as text. To draw them, "
        "run `sudo apt install fonts-noto-cjk` or put Noto Sans CJK in /usr/local/share/fonts, "
        "and restart teabot"
    )


def _folder(data: Path) -> str:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise ConfigError(
            f"this Python has SQLite {sqlite3.sqlite_version}. Use one with 3.38 or newer."
        )
    if (free := disk.free_space(data)) < _LEAST_FREE:
        raise ConfigError(f"{data} has only {free // 10**6} MB free. Make room on that disk.")
    try:
        probing.try_folder(disk.nearest(data))
    except StorageTrouble as trouble:
        raise ConfigError(
            f"cannot write to {trouble}. Run this as the folder's owner, or set TEABOT_DATA."
        ) from None
    for path, above in disk.strangers_in(data):
        owner, stranger = map(disk.user_name, (above.st_uid, path.lstat().st_uid))
        raise ConfigError(
            f"{path} belongs to {stranger}, so {owner} cannot use it. "
            f"Run: sudo chown -R {owner}: {shlex.quote(str(data))}"
        )
    if (data / RESTORING).exists():
        source = (data / RESTORING).read_text("utf-8")
        raise ConfigError(f"a restore from {source} has not finished. Run it again.")
    return f"{data}{', not made yet' * (not data.exists())}, with {free // 10**6:,} MB free"


def _files(data: Path) -> str:
    with diagnosed(data):
        files = files_in(data)
    faults = []
    for file in tracked(files, "Checking files"):
        try:
            probing.try_access(data / file)
            backup.check(data / file)
            probing.try_locking(data / file)
        except StorageTrouble as trouble:
            faults.append(trouble)
    if faults:
        lines = [f"{len(faults)} of {len(files)} cannot be used.", *(f"{each}." for each in faults)]
        if any(isinstance(each, Unusable) for each in faults):
            lines.append(f"To restore one, {_RESTORE}")
        raise ConfigError("\n      ".join(lines))
    if gone := own_backups.gone(data):
        lines = [f"{file} is gone. Its last copy is in {folder}." for file, folder in gone.items()]
        raise ConfigError("\n      ".join([*lines, f"Unless you removed it, {_RESTORE}"]))
    leaving = (
        f"\n      {server} was uninstalled, and is deleted after {_when(due)} unless it is back."
        for name in platforms.PLATFORMS
        for server, due in uninstalls.pending(data, name).items()
    )
    return f"{len(files)} checked, and sound{''.join(leaving)}"


def _backups(config: Config) -> str:
    data, now = config.data, time.time()
    with diagnosed(data):
        files = files_in(data, quietly=True)
        changed_at = max(((data / each).stat().st_mtime for each in files), default=0)
    found = "there has been no good one yet"
    at, folder = own_backups.last_good(data) or (inf, "")
    if folder:
        ago = format_timedelta(min(int(at - now), -1), add_direction=True, locale="en")
        found = f"the last good one was {ago}, at {_when(at)}, in {folder}"
        found += ", which is no longer there" * (not os.access(folder, os.F_OK))
    if not config.backups:
        return f"{found}. Daily backups are off"
    if changed_at - at > _BACKUPS_STOPPED:
        raise ConfigError(f"{found}, and the files have changed since. See teabot's log.")
    try:
        backup.must_have_room(data, files, data)
    except DiskFull as full:
        raise ConfigError(f"{found}. The next will be skipped, as {full.why}.") from None
    return f"{found}. teabot takes one daily"


def _when(instant: float) -> str:
    return f"{datetime.fromtimestamp(instant, UTC):%Y-%m-%d %H:%M} UTC"
