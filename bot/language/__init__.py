"""Whole sentences with named places, so that a translator can reorder them.

In a sentence, {name} is a place, *this* is bold and `this` is code. What fills a place stays text.
"""

import re
from collections.abc import Mapping
from functools import cache
from string import Formatter
from typing import TypeAlias

from bot.chat.message import Bold, Code, Line, Phrase, Span, Text, Worded, line
from bot.language.catalogues import look_up

Fact: TypeAlias = "Text | int"

_STYLES: dict[str, type[Bold | Code]] = {"*": Bold, "`": Code}


def _(sentence: str, /, **places: Fact) -> Phrase:
    return _phrase(sentence, sentence, None, places) if places else _fixed(sentence)


@cache
def _fixed(sentence: str) -> Phrase:
    """Labels are said at every tap, so each is made once in each language."""
    return Phrase(
        _filled(sentence, {}),
        lambda language: _fixed(look_up(language, sentence) or sentence).spans,
    )


def ngettext(one: str, many: str, n: int, /, **places: Fact) -> Phrase:
    """The number is the place `{n}`."""
    return _phrase(one if n == 1 else many, one, n, places | {"n": n})


def spans_in(language: str, spans: Line) -> Line:
    """A line, with each of its phrases said again in that language."""
    if type(spans) is not Worded:
        return spans
    return tuple(line([_part_in(language, part) for part in spans.parts]))


def words_in(language: str, words: str) -> str:
    """A label, in that language."""
    return str(Phrase(line(_part_in(language, words)))) if type(words) is Phrase else words


def _part_in(language: str, part: Span) -> Text:
    if type(part) is Phrase:
        return part.again(language) if part.again else spans_in(language, part.spans)
    return Bold(words_in(language, part.text)) if type(part) is Bold else part


def _phrase(english: str, key: str, n: int | None, places: Mapping[str, Fact]) -> Phrase:
    facts = {
        name: (str(fact),) if isinstance(fact, int) or type(fact) is str else line(fact)
        for name, fact in places.items()
    }

    def again(language: str) -> Line:
        said = {name: spans_in(language, fact) for name, fact in facts.items()}
        return _filled(look_up(language, key, n) or english, said)

    return Phrase(_filled(english, facts), again)


def _filled(sentence: str, facts: Mapping[str, Line]) -> Line:
    spans: list[Span] = []
    for style, pieces in _parsed(sentence):
        filled = [
            span for words, place in pieces for span in (words, *(facts[place] if place else ()))
        ]
        spans += [style(str(Phrase(tuple(filled))))] if style else filter(None, filled)
    return tuple(spans)


@cache
def _parsed(sentence: str) -> list[tuple[type[Bold | Code] | None, list[tuple[str, str | None]]]]:
    parsed = []
    for place, part in enumerate(re.split(r"(\*[^*]+\*|`[^`]+`)", sentence)):
        style, part = (_STYLES[part[0]], part[1:-1]) if place % 2 else (None, part)
        parsed.append((style, [(words, name) for words, name, *rest in Formatter().parse(part)]))
    return parsed
