"""Lengths of time: `90s`, `5 minutes`, `1,5m`, `1m30s`, `2:30`."""

import re

from bot.language import _, formats
from bot.reading.words import Meaning, Unclear, fold, quoted
from games.refusal import BadInput

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_PART = re.compile(
    r"(\d{1,9}(?:[.,]\d{1,3})?) ?"
    r"(d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) ?"
)
_WHOLE = re.compile(f"-?(?:{_PART.pattern})+")
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)")


# "2 min 30" and "2m30". With "2m 30", the number is something else's.
_ODD_SECONDS = re.compile(r"\d{1,3}(?: min(?:ute)?s? |m(?:in)?)[0-5]\d")
# No two languages disagree about these, so they are read whatever the club's is.
_FOREIGN = re.compile(
    r"\b(?:(?P<d>tage?|jours?|d[ií]as?)|(?P<h>stunden?|heures?|horas?)|(?P<min>minuten|minutos?)"
    r"|(?P<s>sekunden?|secondes?|segundos?))\b"
)
_OF_TIME = re.compile(
    r"(?<![\w'’])(?:secs?|seconds|mins?|minutes?|h|hours?|o.?clock|uhr|pm|later|tomorrow)\b"
)


def _tidy(text: str) -> str:
    text = _FOREIGN.sub(lambda unit: unit.lastgroup or "", fold(text))
    return text + "s" if _ODD_SECONDS.fullmatch(text) else text


def is_duration(text: str) -> bool:
    return bool(_WHOLE.fullmatch(text := _tidy(text)) or _CLOCK.fullmatch(text))


def speaks_of_time(text: str) -> bool:
    return bool(_OF_TIME.search(_tidy(text)))


def read_wait(text: str, what: str, least: int, most: int) -> int:
    """As `read_duration`, where a time of day is as likely."""
    if (clock := _CLOCK.fullmatch(fold(text))) and 7 <= int(clock[1]) < 24:
        seconds = int(clock[1]) * 60 + int(clock[2])
        wait = Meaning(_("Wait {time}", time=formats.duration(seconds)), f"{seconds}s")
        daily = Meaning(
            _("Weekdays at {time}", time=clock[0]), f"schedule weekdays {clock[0]}", True
        )
        raise Unclear(
            _("Is {typed} a wait, or a time of day for a schedule?", typed=quoted(text)),
            [wait, daily] if seconds <= most else [daily],
        )
    return read_duration(text, what, least, most)


def seconds_in(text: str) -> float | None:
    text = _tidy(text)
    if clock := _CLOCK.fullmatch(text):
        return int(clock[1]) * 60 + int(clock[2])
    if text.startswith("-") or not _WHOLE.fullmatch(text):
        return None
    return sum(float(n.replace(",", ".")) * _UNITS[unit[0]] for n, unit in _PART.findall(text))


def read_duration(text: str, what: str, least: int, most: int) -> int:
    accepted = _(
        "{what} is from {least} to {most}, written like 90s or 5m.",
        what=what,
        least=formats.duration(least),
        most=formats.duration(most),
    )
    if (bare := fold(text)).isdecimal() and len(bare) < 9:
        fits = [int(bare) * unit for unit in (1, 60) if least <= int(bare) * unit <= most]
        if len(set(fits)) > 1:
            raise Unclear(
                _("Is that {n}s or {n}m? {help}", n=bare, help=accepted),
                (Meaning(formats.duration(each), f"{each}s") for each in fits),
            )
        if fits:
            return fits[0]
    seconds = seconds_in(text)
    if seconds is None or not least <= seconds <= most:
        raise BadInput("{typed} won't do. {help}", typed=quoted(text), help=accepted)
    return round(seconds)
