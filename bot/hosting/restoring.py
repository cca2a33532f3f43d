"""`teabot restore`."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from secrets import SystemRandom
from typing import NamedTuple

from bot.config import ConfigError
from bot.features.people.erasing import erase_everywhere
from bot.features.tables.lobby import abandon_restored
from bot.framework.context import Context, ProcessSettings
from bot.hosting.backups import expected_platforms, files_in, known_server
from bot.hosting.progress import tracked
from storage import backup, contents, erasure, irreversible, rewinding, schema, timers
from storage.connection import Db, in_transaction, open_db, reading
from storage.errors import Unusable
from storage.folder import INSTALLATIONS, RESTORING, Server, delete
from storage.irreversible import Deed
from storage.ownership import Ownership, Share, claimed
from storage.wake_index import FILE_NAME as WAKE_INDEX

# Backups of earlier formats may be release 2's, which have no list of contents.
_FIRST_FORMAT_LISTED = 3
_INSTEAD = "Nothing was restored. Use another backup, or take one server from it with --server ID."


class Restored(NamedTuple):
    files: int
    erased_again: int
    # Where the files that they replaced were put.
    set_aside: Path | None
    # What the backup is known to lack.
    remarks: list[str]


def restore(source: Path, data: Path, only: str | None) -> Restored:
    if not source.is_dir():
        raise ConfigError(f"{source} is not a folder. Check its name, or unpack it first.")
    if not (files := files_in(source)):
        within = ", ".join(sorted(each.parent.name for each in source.glob(f"*/{contents.NAME}")))
        hint = f" Name one of the backups in it: {within}." * bool(within)
        raise ConfigError(f"{source} is not a backup: it holds no server's file.{hint}")
    files = [known_server(source, only).path(Path())] if only else files
    if source.resolve() == data.resolve():
        raise ConfigError(f"{source} is the data folder itself.")
    remarks = _check(source, files, whole=not only)
    set_aside = data / "replaced" / datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")
    erased = 0
    # Every platform must be stopped, because they share the wake index.
    everyone = {*expected_platforms(), *(share.platform for share in claimed(data))}
    with Ownership(data, map(Share, everyone)):
        # First, so that a restore that is cut short leaves no wrong times behind.
        delete(data / WAKE_INDEX)
        (data / RESTORING).write_text(str(source.absolute()), "utf-8")
        irreversible.carry(source, data)
        for file in tracked(files, "Restoring"):
            with backup.restoring(source / file, data / file, set_aside / file) as staged:
                if file.name != INSTALLATIONS:
                    erased += _make_safe(staged, data, Server(file.parent.name, file.stem))
            if (set_aside / file).exists():
                contents.add(set_aside, file)
        (data / RESTORING).unlink()
    return Restored(len(files), erased, set_aside if set_aside.exists() else None, remarks)


def _make_safe(staged: Path, data: Path, server: Server) -> int:
    """Returns how many people it has erased again."""
    deeds = irreversible.read(irreversible.path_of(data, server))
    if not (erasures := rewinding.make_safe(staged, server.path(data), deeds)):
        return 0
    with closing(open_db(staged)) as db:
        erased = in_transaction(db, partial(_erase_again, erasures))
        erasure.scrub(db, staged)
    return erased


def _erase_again(erasures: list[Deed], db: Db) -> int:
    known, now = erasure.everyone(db), max(each.at for each in erasures)
    people = {
        who for who in known for each in erasures if irreversible.erased(who, each.at) == each
    }
    ctx = Context(db, now, ProcessSettings("UTC", None, SystemRandom(), now))
    # First, or the house would play on in an erased person's seat.
    for spoilt in timers.of_kind(db, rewinding.SPOILT):
        ctx.cancel_timer(spoilt.kind, spoilt.subject)
        abandon_restored(ctx, spoilt)
    for person in sorted(people):
        erase_everywhere(ctx, person)
    irreversible.set_erased_until(db, now)
    return len(people)


def _check(source: Path, files: list[Path], *, whole: bool) -> list[str]:
    """Refuses a backup that is not as it was made. Returns its remarks on what is restored."""
    listed = contents.read(source)
    if whole and listed and (differing := sorted(listed.digests.keys() ^ {*files})):
        names = ", ".join(map(Path.as_posix, differing[:10])) + " …" * (len(differing) > 10)
        raise ConfigError(
            f"{source} lists {len(listed.digests)} file(s) and holds {len(files)}. "
            f"These are missing or not listed: {names}. {_INSTEAD}"
        )
    for file in tracked(files, "Checking"):
        try:
            backup.check(path := source / file)
        except Unusable as trouble:
            why = trouble.why.partition(". Restore it")[0]
            raise Unusable(path, f"{why}. Nothing was restored") from None
        if listed and listed.digests.get(file) not in (None, contents.digest(path)):
            raise ConfigError(f"{path} has changed since it was backed up. Nothing was restored.")
    if whole and not listed and (contents.is_cut_short(source) or any(_is_new(source, files))):
        raise ConfigError(
            f"{source} has no {contents.NAME}, so it may have been cut short. {_INSTEAD}"
        )
    if not listed:
        return []
    return listed.remarks if whole else listed.about(files[0])


def _is_new(source: Path, files: list[Path]) -> Iterator[bool]:
    for path in (source / each for each in files if each.name != INSTALLATIONS):
        with reading(path) as db:
            yield schema.format_of(db, path) >= _FIRST_FORMAT_LISTED
