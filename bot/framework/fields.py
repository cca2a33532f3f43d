"""A form's fields: what each shows at first, and how what is entered in it is read."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any, NamedTuple

from bot.chat.forms import Input, Kind
from bot.framework.context import Context
from bot.framework.options import not_a_person
from bot.language import _, formats
from bot.reading.calendar import read_time, spell_time
from bot.reading.dates import read_date
from bot.reading.words import free_text, quoted
from games.refusal import BadInput
from storage.clubs import Club

_PERSON = re.compile(r"[\w.-]{1,64}")


class Field(NamedTuple):
    shown: Input
    # It is given a list where the input takes many, and never an empty entry.
    read: Callable[[Any], object]


def text(
    name: str,
    label: str,
    value: str = "",
    *,
    read: Callable[[str], object] = str,
    kind: Kind = "text",
    hint: str = "",
    most: int = 100,
    optional: bool = False,
) -> Field:
    shown = Input(name, label, kind, value, (), optional, hint, most)
    return Field(shown, lambda typed: read(free_text(typed, _("The answer"), most)))


def day(
    ctx: Context, club: Club, name: str, label: str, value: date | None, *, optional: bool = False
) -> Field:
    def read(typed: str) -> date:
        return ctx.read(club, lambda words: read_date(words, ctx.day_in(club)), typed)

    hint = _("Like: tomorrow, 3 June or 2027-06-03")
    return text(name, label, str(value or ""), read=read, kind="date", hint=hint, optional=optional)


def time(
    ctx: Context, club: Club, name: str, label: str, minute: int | None, *, optional: bool = False
) -> Field:
    return text(
        name,
        label,
        "" if minute is None else spell_time(minute % 1440),
        read=lambda typed: ctx.read(club, read_time, typed),
        kind="time",
        hint=_("Like: 09:30"),
        optional=optional,
    )


def _one_person(typed: str) -> str:
    if not _PERSON.fullmatch(typed):
        raise not_a_person(typed)
    return typed


def person(name: str, label: str, value: str = "", *, optional: bool = False) -> Field:
    return Field(Input(name, label, "person", value, optional=optional), _one_person)


def people(
    name: str, label: str, value: Iterable[str], *, hint: str = "", optional: bool = True
) -> Field:
    shown = Input(name, label, "people", list(value), optional=optional, hint=hint)
    return Field(shown, lambda picked: tuple(dict.fromkeys(map(_one_person, picked))))


def choice(
    name: str,
    label: str,
    labels: Mapping[str, str],
    value: str = "",
    *,
    hint: str = "",
    optional: bool = False,
) -> Field:
    """`labels` are by value."""

    def read(picked: str) -> str:
        if picked not in labels:
            raise BadInput(
                "{typed} won't do. {guess}It is one of: {choices}.",
                typed=quoted(picked),
                guess=None,
                choices=formats.listed(labels.values()),
            )
        return picked

    offered = tuple((label, value) for value, label in labels.items())
    return Field(Input(name, label, "choice", value, offered, optional, hint), read)


def choices(
    name: str,
    label: str,
    labels: Mapping[str, str],
    value: Iterable[str],
    *,
    hint: str = "",
    optional: bool = True,
) -> Field:
    one = choice(name, label, labels)
    shown = Input(name, label, "choices", list(value), one.shown.choices, optional, hint)
    return Field(shown, lambda picked: set(map(one.read, picked)))


def weekdays(
    name: str, label: str, value: Iterable[int], *, hint: str = "", optional: bool = True
) -> Field:
    labels = {str(each): formats.weekday(each) for each in range(7)}
    shown, check = choices(name, label, labels, map(str, value), hint=hint, optional=optional)

    def read(picked: list[str]) -> tuple[int, ...]:
        check(picked)
        return tuple(sorted(set(map(int, picked))))

    return Field(shown, read)
