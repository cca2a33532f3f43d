"""Typed text into a command and its options, for the platforms that send one string."""

import re
from contextlib import suppress

from bot.chat.request import Invoked
from bot.framework.guesses import DESTRUCTIVE, OFFERS, SYNONYMS
from bot.framework.options import IN, Option
from bot.framework.registry import COMMANDS, SHORTHANDS, Command
from bot.language import _
from bot.language.formats import listed
from bot.language.wording import cmd
from bot.reading.words import (
    JOINING,
    Meaning,
    Misspelt,
    did_you_mean,
    fold,
    nearest,
    printable,
    quoted,
    runs_on,
)
from games.refusal import BadInput

LONGEST_LINE = 1000
_WORD = re.compile(r"(?:<[@#][^<>]*>|\S)+")
_FILLERS = {"", "and", "&", "in", "for", "from", "the", "to", "by", "with", "please", "this"}
# These turn a line round, or belong to a period, so free words keep them.
_TRIMMED = _FILLERS - {"to", "this"}
_LONGEST_PHRASE, _LONGEST_OFFER = 4, 6


def parse(text: str) -> Invoked:
    if len(text) > LONGEST_LINE:
        raise BadInput(
            "That is {n} characters. A command can be up to {most}.", n=len(text), most=LONGEST_LINE
        )
    typed = _WORD.findall(printable(text))
    while typed and fold(typed[0]) in ("", "/tea"):
        typed.pop(0)
    if not typed:
        return Invoked("", {})
    command, rest = _find_command(typed)
    return Invoked(command.name, _sort_out(command, rest))


def _find_command(typed: list[str]) -> tuple[Command, list[str]]:
    for length in (2, 1):
        phrase = " ".join(map(fold, typed[:length]))
        if phrase in COMMANDS:
            return COMMANDS[phrase], typed[length:]
        if longer := SHORTHANDS.get(phrase) or SYNONYMS.get(phrase):
            return _find_command(longer.split() + typed[length:])
    first = fold(typed[0])
    if group := [name for name in sorted(COMMANDS) if name.startswith(f"{first} ")]:
        raise BadInput("That needs another word: {commands}.", commands=listed(map(cmd, group)))
    if first in OFFERS:
        raise Misspelt(
            _("{typed} isn't a command. Is it one of these?", typed=quoted(typed[0])), OFFERS[first]
        )
    near = _look_alike(first, [*COMMANDS, *SHORTHANDS])
    raise Misspelt(
        _(
            "I don't know {typed}. {guess}`/tea help` lists the commands.",
            typed=quoted(typed[0]),
            guess=did_you_mean(near and cmd(near)),
        ),
        _offer(near, typed[1:]),
    )


def _look_alike(word: str, known: list[str]) -> str | None:
    return nearest(word, (each for each in known if not DESTRUCTIVE & set(each.split())), 0.65)


def _offer(name: str | None, rest: list[str]) -> list[Meaning]:
    """The same line with its command corrected, if that can be read."""
    with suppress(BadInput):
        if name and len(rest) < _LONGEST_OFFER:
            parse(line := " ".join([name, *rest]))
            return [Meaning(f"/tea {name}", line, whole=True)]
    return []


def _sort_out(command: Command, typed: list[str]) -> dict[str, str]:
    given: dict[str, list[str]] = {}
    at, last = 0, None
    while at < len(typed):
        free = [
            each
            for each in command.options
            if each.name not in given or each.shape == "people" or each.takes == "loose"
        ]
        if (
            fold(typed[at]) in JOINING
            and typed[at + 1 : at + 2]
            and _is_listed(free, typed[at + 1])
        ):
            at += 1
        elif (
            found := _by_name(free, typed, at)
            or _by_claim(free, typed, at)
            or _by_default(free, typed, at)
        ):
            option, words, at = found
            if last and option.shape == "number" and _is_amid_words(free, typed, at, len(words)):
                option = last
            last = option if option.takes == "loose" else None
            given.setdefault(option.name, []).extend(words)
        elif fold(typed[at]) in _FILLERS:
            at += 1
        else:
            raise _stray(command, typed[:at], typed[at], typed[at + 1 :])
    for option in command.options:
        words = given.get(option.name, [])
        for end in (0, -1) if option.takes == "loose" else ():
            while words and fold(words[end]) in _TRIMMED:
                words.pop(end)
    return {name: " ".join(words) for name, words in given.items() if words}


def _is_listed(free: list[Option], word: str) -> bool:
    return any(each.shape == "people" and each.claims(word) for each in free)


def _is_amid_words(free: list[Option], typed: list[str], end: int, length: int) -> bool:
    """Says whether a number that follows free words is one of them, as in "Kaffee mit 2 Zucker"."""
    before, after = typed[end - length - 1], typed[end : end + 1]
    if any(fold(before) in (each.name, *each.after) for each in free):
        return False
    claimed = _by_name(free, typed, end) or _by_claim(free, typed, end) if after else True
    return runs_on(before) or fold(before) in JOINING or not claimed


# An option, its words, and where the next word is.
_Found = tuple[Option, list[str], int] | None


def _by_name(free: list[Option], typed: list[str], at: int) -> _Found:
    """`wait 5m`, `wait=5m` or `wait:5m`."""
    name, *joined = re.split("[=:]", typed[at], maxsplit=1)
    rest = [*filter(None, joined), *typed[at + 1 :]]
    for option in free:
        # Free text may well begin with its option's own name.
        names = option.after if option.takes == "rest" else (option.name, *option.after)
        if fold(name).lstrip("-—") not in names or not rest:
            continue
        if fold(name) in IN and not (rest[0][:1].isdecimal() or _claimed(option, rest)):
            continue
        if option.shape == "flag" and not joined and fold(rest[0]) not in ("on", "off"):
            continue
        length = len(rest) if option.takes == "rest" else _claimed(option, rest) or 1
        return option, rest[:length], len(typed) - len(rest) + length
    return None


def _by_claim(free: list[Option], typed: list[str], at: int) -> _Found:
    """The longest claim wins."""
    claims = [(_claimed(option, typed[at : at + _LONGEST_PHRASE]), option) for option in free]
    length, option = max(claims, key=lambda claim: claim[0], default=(0, None))
    return (option, typed[at : at + length], at + length) if length and option else None


def _by_default(free: list[Option], typed: list[str], at: int) -> _Found:
    for option in free:
        if option.takes == "loose":
            return option, [typed[at]], at + 1
        if option.takes == "rest":
            return option, typed[at:], len(typed)
    return None


def _claimed(option: Option, words: list[str]) -> int:
    lengths = range(min(len(words), _LONGEST_PHRASE), 0, -1)
    return next((length for length in lengths if option.claims(" ".join(words[:length]))), 0)


def _stray(command: Command, before: list[str], word: str, rest: list[str]) -> BadInput:
    group = command.name.split()[0]
    flags = [each.name for each in command.options if each.shape == "flag"]
    siblings = [name.split()[1] for name in COMMANDS if name.startswith(f"{group} ")]
    near = _look_alike(fold(word), siblings + flags)
    meant = f"{command.name if near in flags else group} {near}"
    if near and meant != command.name and fold(word) not in flags:
        words = _(
            "I don't know {typed}. Did you mean {meant}?", typed=quoted(word), meant=cmd(meant)
        )
        return Misspelt(words, _offer(meant, before + rest if near in flags else rest))
    # The help of every option at once would bury the cause, so that is a press away.
    about = [each for each in command.options if each.name == fold(word)] or command.options
    words = _(
        # Translators: {help} is nothing, or a space and a whole sentence.
        "I can't place {typed}. Use it like this: `/tea {usage}`.{help}",
        typed=quoted(word),
        usage=command.usage(),
        help=(" ", about[0].help) if len(about) == 1 else None,
    )
    explain = [Meaning(_("Help"), f"help {command.name}", whole=True)]
    return Misspelt(words, explain if about[1:] else [])
