"""A command's options: how each is told apart in typed text, and how it is read."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from bot.chat.message import Text
from bot.language import _, formats
from bot.language.formats import listed
from bot.reading.durations import is_duration, read_duration, read_wait
from bot.reading.words import (
    Meaning,
    Misspelt,
    did_you_mean,
    fold,
    free_text,
    nearest,
    quoted,
    tagged,
    untagged,
    yes_or_no,
)
from games.refusal import BadInput
from storage.clubs import Club

Suggest = Callable[[str, Mapping[str, str]], Sequence[str]]
# What half-typed words would mean: it is given them, the other options, the club and the time.
Preview = Callable[[str, Mapping[str, str], Club, float], Text]


IN = ("in", "dans", "en", "em")


class Named(list[str]):
    """People, and whatever else was among them, such as a group."""

    unknown: Sequence[str] = ()


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    read: Callable[[str], object]
    shape: Literal["text", "number", "person", "people", "flag"] = "text"
    # Whether some typed words are surely meant for this option, without its name before them.
    claims: Callable[[str], bool] = lambda _: False
    # `loose` takes the words that nothing else claims, and `rest` all from there on, as typed.
    takes: Literal["claimed", "loose", "rest"] = "claimed"
    required: bool = False
    choices: tuple[str, ...] = ()
    suggest: Suggest | None = None
    # Words that bring it in, besides its name.
    after: tuple[str, ...] = ()
    preview: Preview | None = None


def number(
    name: str,
    help: str,
    least: int,
    most: int,
    *,
    bare: bool = True,
    required: bool = False,
    after: tuple[str, ...] = (),
) -> Option:
    """Without `bare`, it is typed with its name, as `rounds 3` or `3 rounds`."""
    pattern = re.compile(rf"#?([-+]?\d+(?:[.,]\d+)?)( {name.removesuffix('s')}s?(?: players?)?)?")

    def read(text: str) -> int:
        found = pattern.fullmatch(fold(text))
        digits = found[1].removeprefix("+") if found else ""
        if not (digits.isdecimal() and len(digits) < 12 and least <= int(digits) <= most):
            raise BadInput("{typed} won't do. {help}", typed=quoted(text), help=help)
        return int(digits)

    def claims(text: str) -> bool:
        return bool((found := pattern.fullmatch(fold(text))) and (bare or found[2]))

    return Option(name, help, read, "number", claims, required=required, after=after)


def duration(
    name: str, help: str, least: int, most: int, usual: Sequence[str], *, from_now: bool = False
) -> Option:
    def read(text: str) -> int:
        return (read_wait if from_now else read_duration)(text, _subject(name), least, most)

    return Option(
        name,
        help,
        read,
        claims=is_duration,
        suggest=lambda typed, given: [each for each in usual if each.startswith(fold(typed))],
        after=IN * from_now,
        preview=lambda typed, given, club, now: formats.duration(read(typed)),
    )


def choice(
    name: str,
    help: str,
    choices: Sequence[str],
    also: Mapping[str, str] | None = None,
    *,
    required: bool = False,
) -> Option:
    known = {each: each for each in choices} | dict(also or {})

    def read(text: str) -> str:
        if fold(text) not in known:
            words = _(
                "{typed} won't do. {guess}It is one of: {choices}.",
                typed=quoted(text),
                guess=did_you_mean(near := nearest(fold(text), choices)),
                choices=listed(choices),
            )
            raise Misspelt(words, [Meaning(near, near)] if near else [])
        return known[fold(text)]

    def claims(text: str) -> bool:
        return fold(text) in known

    return Option(name, help, read, claims=claims, required=required, choices=tuple(choices))


def flag(name: str, help: str, *also: str) -> Option:
    def claims(text: str) -> bool:
        return fold(text).lstrip("-—") in (
            name,
            name.replace("_", " "),
            name.replace("_", "-"),
            *also,
        )

    return Option(name, help, lambda text: claims(text) or yes_or_no(text), "flag", claims)


def _subject(name: str) -> str:
    return _("The {option}", option=name)


def not_a_person(typed: str) -> BadInput:
    return BadInput(
        "I can't tell who {typed} is. Type @ and pick them from the list.", typed=quoted(typed)
    )


def _mentioned(text: str, *, or_groups: bool = False) -> Named:
    if re.search(r"<@&\d+>", text):
        raise BadInput("That is a role, and I can't see who has it. Pick people one by one.")
    found = Named(tagged(text, "@"))
    found.unknown = untagged(text)
    if not (found or (or_groups and any(each.startswith("@") for each in found.unknown))):
        raise not_a_person(text)
    return found


def _one_person(text: str) -> str:
    if len(found := _mentioned(text)) > 1 or any("@" in each for each in found.unknown):
        raise BadInput("That takes one person at a time.")
    return found[0]


def _is_mention(text: str) -> bool:
    return " " not in re.sub("<[^>]*>", "", text) and fold(text).startswith(("<@", "@"))


def person(name: str, help: str, *, required: bool = True) -> Option:
    return Option(name, help, _one_person, "person", _is_mention, required=required)


def people(name: str, help: str, *, or_groups: bool = False) -> Option:
    return Option(name, help, partial(_mentioned, or_groups=or_groups), "people", _is_mention)


def words(
    name: str,
    help: str,
    most: int | None = None,
    *,
    takes: Literal["loose", "rest"] = "rest",
    required: bool = False,
    suggest: Suggest | None = None,
    after: tuple[str, ...] = (),
    preview: Preview | None = None,
) -> Option:
    """With `most` it is free text to keep. Without, the command reads it for itself."""

    def read(text: str) -> str:
        return free_text(text, _subject(name), most) if most else text

    return Option(
        name,
        help,
        read,
        takes=takes,
        required=required,
        suggest=suggest,
        after=after,
        preview=preview,
    )
