"""Whole sentences with named places, so that a translator can reorder them.

In a sentence, {name} is a place, *this* is bold and `this` is code. What fills a place stays text.
"""

import re
from functools import cache
from string import Formatter
from typing import TypeAlias

from bot.chat.message import Bold, Code, Phrase, Text, line

Fact: TypeAlias = "Text | int"
_STYLES: dict[str, type[Bold | Code]] = {"*": Bold, "`": Code}


def _(sentence: str, /, **places: Fact) -> Phrase:
    parts: list[Text] = []
    for style, pieces in _parsed(sentence):
        filled = [
            (words, None if place is None else _text(places[place])) for words, place in pieces
        ]
        parts.append(style(str(Phrase(line(filled)))) if style else filled)
    return Phrase(tuple(span for span in line(parts) if span != ""))


def ngettext(one: str, many: str, n: int, /, **places: Fact) -> Phrase:
    """The number is the place `{n}`."""
    return _(one if n == 1 else many, n=n, **places)


def _text(fact: Fact) -> Text:
    return str(fact) if isinstance(fact, int) else fact


@cache
def _parsed(sentence: str) -> list[tuple[type[Bold | Code] | None, list[tuple[str, str | None]]]]:
    parsed = []
    for place, part in enumerate(re.split(r"(\*[^*]+\*|`[^`]+`)", sentence)):
        style, part = (_STYLES[part[0]], part[1:-1]) if place % 2 else (None, part)
        parsed.append((style, [(words, name) for words, name, *rest in Formatter().parse(part)]))
    return parsed
