"""Which fonts a piece of text needs, and how wide it is in them."""

import logging
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import ImageFont

_PACKAGES = ("noto_sans", "noto_sans_arabic", "noto_sans_devanagari", "noto_sans_thai")
_SYSTEM = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
)
_BOLDER = 1.08

logging.getLogger("fontTools").setLevel(logging.ERROR)


@cache
def _ours() -> list[str]:
    folders = (files(f"fontpkg_{name}") / "files" for name in _PACKAGES)
    return [
        str(each) for folder in folders for each in folder.iterdir() if "Italic" not in each.name
    ]


@cache
def _hosts() -> list[str]:
    # Path.expanduser fails for a user who has no home.
    folders = map(Path, map(os.path.expanduser, _SYSTEM))
    found = (each for folder in folders for each in sorted(folder.rglob("*.[oOtT][tT][fFcC]")))
    # These two cover a letter with a picture that is not that letter.
    return [str(each) for each in found if not re.search("(?i)emoji|lastresort", each.name)]


def _at_hand() -> Iterator[str]:
    yield from _ours()
    yield from _hosts()


@cache
def _coverage(path: str) -> frozenset[int]:
    # A host's font can be broken in any way.
    with suppress(Exception), TTFont(path, fontNumber=0, lazy=True) as font:
        return frozenset(font.getBestCmap())
    return frozenset()


@cache
def font_for(character: str) -> str | None:
    return next((path for path in _at_hand() if ord(character) in _coverage(path)), None)


def needed_for(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(font_for, dict.fromkeys(f"a{text}")))))


def writable(name: str) -> str:
    """Without its emoji. It is empty if any letter would be a box."""
    kept = "".join(c for c in name if unicodedata.category(c)[0] not in "SC" or c.isascii())
    kept = " ".join(kept.replace("\ufe0f", "").split())
    return kept if all(map(font_for, kept)) else ""


@cache
def _advance(character: str) -> float:
    path = font_for(character)
    return _sized(path).getlength(character) / 100 if path else 0


@cache
def _sized(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 100)


def width(text: str, size: float) -> float:
    return sum(map(_advance, text)) * size * _BOLDER


def clipped(text: str, size: float, room: float) -> str:
    if width(text, size) <= room:
        return text
    while text and width(text + "…", size) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def told_apart(names: Sequence[str], size: float, room: float) -> list[str]:
    """Clips each name. Those that would then look alike lose what they share, and not their end."""
    labels, others = [clipped(name, size, room) for name in names], list(names)
    for label in set(labels):
        alike = [place for place, each in enumerate(labels) if each == label]
        shared = os.path.commonprefix([names[place] for place in alike])  # noqa: RUF071
        kept = len(label) // 3
        # The rest starts with a whole word, if one has only just begun.
        cut = len(re.sub(r"(?<= )\S{1,2}$", "", shared))
        if len({names[place] for place in alike}) > 1 and cut > kept + 1:
            for place in alike:
                others[place] = f"{shared[:kept]}…{names[place][cut:]}"
    return labels if others == list(names) else told_apart(others, size, room)
