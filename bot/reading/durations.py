"""Lengths of time: `90s`, `5 minutes`, `1,5m`, `1m30s`, `2:30`."""

import re

from bot.language import _, formats
from bot.reading.words import fold, quoted
from games.refusal import Ambiguous, BadInput

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_PART = re.compile(
    r"(\d{1,9}(?:[.,]\d{1,3})?) ?"
    r"(d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) ?"
)
_WHOLE = re.compile(f"-?(?:{_PART.pattern})+")
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)")


def is_duration(text: str) -> bool:
    return bool(_WHOLE.fullmatch(fold(text)) or _CLOCK.fullmatch(fold(text)))


def seconds_in(text: str) -> float | None:
    text = fold(text)
    if clock := _CLOCK.fullmatch(text):
        return int(clock[1]) * 60 + int(clock[2])
    if text.startswith("-") or not _WHOLE.fullmatch(text):
        return None
    return sum(float(n.replace(",", ".")) * _UNITS[unit[0]] for n, unit in _PART.findall(text))


def read_duration(text: str, what: str, least: int, most: int) -> int:
    accepted = _(
        "{what} is from {least} to {most}, written like 90s or 5m.",
        what=what,
        least=spell(least),
        most=spell(most),
    )
    if (bare := fold(text)).isdecimal() and len(bare) < 9:
        fits = [int(bare) * unit for unit in (1, 60) if least <= int(bare) * unit <= most]
        if len(set(fits)) > 1:
            raise Ambiguous("Is that {n}s or {n}m? {help}", n=bare, help=accepted)
        if fits:
            return fits[0]
    seconds = seconds_in(text)
    if seconds is None or not least <= seconds <= most:
        raise BadInput("{typed} won't do. {help}", typed=quoted(text), help=accepted)
    return round(seconds)


def spell(seconds: int) -> str:
    return formats.duration(seconds)
