"""A backup's list of contents, which is written last. `sha256sum -c` can check it too."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from storage.errors import diagnosed
from storage.folder import make_private

NAME = "contents.txt"
# It is there from the start, so that a backup that was cut short is not taken for release 2's.
_DRAFT = f"{NAME}.partial"


class Contents(NamedTuple):
    digests: dict[Path, str]
    # What is wrong with the backup, such as a file that it lacks.
    remarks: list[str]

    def about(self, file: Path) -> list[str]:
        return [each for each in self.remarks if each.startswith(f"{file.as_posix()} ")]


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def begin(folder: Path) -> None:
    with diagnosed(folder):
        make_private(folder / _DRAFT)


def finish(folder: Path, files: Iterable[Path], remarks: Iterable[str] = ()) -> None:
    with diagnosed(folder):
        _write(folder, Contents({each: digest(folder / each) for each in files}, list(remarks)))


def add(folder: Path, file: Path) -> None:
    """Lists one more file, in a backup that grows. Its last line about a file is what counts."""
    with diagnosed(folder):
        make_private(folder / NAME)
        _save(folder / NAME, "a", [_line(file, digest(folder / file))])


def drop(folder: Path, file: Path) -> None:
    if (listed := read(folder)) and listed.digests.pop(file, None):
        others = [each for each in listed.remarks if each not in listed.about(file)]
        _write(folder, listed._replace(remarks=others))
    (folder / file).unlink(missing_ok=True)


def read(folder: Path) -> Contents | None:
    if not (folder / NAME).exists():
        return None
    lines = (folder / NAME).read_text("utf-8-sig", "replace").splitlines()
    pairs = (line.partition("  ") for line in lines if line.strip() and not line.startswith("#"))
    return Contents(
        {Path(file): digest for digest, _, file in pairs},
        [line.removeprefix("# ") for line in lines if line.startswith("#")],
    )


def is_cut_short(folder: Path) -> bool:
    return any(folder.glob("*.partial")) or any(folder.glob("*/*.partial"))


def _write(folder: Path, listed: Contents) -> None:
    lines = [_line(*each) for each in listed.digests.items()]
    make_private(folder / _DRAFT)
    _save(folder / _DRAFT, "w", [*(f"# {each}" for each in listed.remarks), *lines])
    (folder / _DRAFT).replace(folder / NAME)


def _line(file: Path, digest: str) -> str:
    return f"{digest}  {file.as_posix()}"


def _save(path: Path, mode: str, lines: list[str]) -> None:
    with path.open(mode, encoding="utf-8", newline="\n") as file:
        file.write("".join(f"{line}\n" for line in lines))
        file.flush()
        os.fsync(file.fileno())
