"""Asks the system how much room a file has, and who may write to it."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from storage.folder import with_journals

# Bytes that a large job leaves free, for everybody's taps.
_SPARE = 5_000_000
_AS_GOOD_AS_FULL = 100_000
_EFFECTIVE = os.access in os.supports_effective_ids


def free_space(path: Path) -> int:
    return shutil.disk_usage(nearest(path)).free


def is_full(path: Path) -> bool:
    return free_space(path) < _AS_GOOD_AS_FULL


def why_no_room(path: Path, size: int) -> str | None:
    """Asks for twice the size, which rewriting a file takes, and which a copy should leave."""
    if (free := free_space(path)) >= (needed := 2 * size + _SPARE):
        return None
    return (
        f"it needs {needed / 10**6:,.1f} MB free on the bot's disk, which has {free / 10**6:,.1f}"
    )


def size_of(path: Path) -> int:
    return sum(map(bytes_in, with_journals(path)))


def bytes_in(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_size
    return 0


def nearest(path: Path) -> Path:
    """Returns the path, or else the closest folder above it that is there to be seen."""
    path = path.absolute()
    return next(
        each for each in (path, *path.parents) if os.access(each, os.F_OK, effective_ids=_EFFECTIVE)
    )


def why_barred(path: Path) -> str | None:
    """Says why this process cannot write to a file, its journals or their folder."""
    if sys.platform == "win32":
        return None
    around = [path] if nearest(path).is_dir() else [*with_journals(path)[::-1], path.parent]
    for each in map(nearest, around):
        if not os.access(each, os.R_OK | os.W_OK, effective_ids=_EFFECTIVE):
            name, owner, us = each.name, user_name(each.stat().st_uid), user_name(os.geteuid())
            if os.statvfs(each).f_flag & os.ST_RDONLY:
                return "its disk is read-only"
            if owner != us:
                return f"{name} belongs to {owner}, and teabot is running as {us}"
            return f"the permissions of {name} do not let its owner write to it"
    return None


def strangers_in(data: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Yields what is in a user's folder and is not theirs, with the folder's status. Top first."""
    for folder, folders, files in os.walk(data):
        if owner := (above := Path(folder).stat()).st_uid:
            for path in (Path(folder, name) for name in (*folders, *files) if name != "lost+found"):
                with suppress(FileNotFoundError):
                    if path.lstat().st_uid != owner:
                        yield path, above


def keep_the_owner(data: Path) -> None:
    """Gives what root has made in the data folder to that folder's owner."""
    for path, above in strangers_in(data) if is_root() else ():
        with suppress(OSError):
            # A hard link could name a file outside the folder.
            if (own := path.lstat()).st_uid == 0 and (path.is_dir() or own.st_nlink == 1):
                os.lchown(path, above.st_uid, above.st_gid)


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def user_name(uid: int) -> str:
    import pwd

    with suppress(KeyError):
        return pwd.getpwuid(uid).pw_name
    return str(uid)
