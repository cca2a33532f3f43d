"""Prints a tour of the whole bot in one language, with the English above each message.

    .venv/bin/python -m scripts.read_tour de

A sentence that is right alone can be wrong beside its neighbours, or with its places filled. A
message is left out if all of its sentences have been shown.
"""

import asyncio
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from bot.console.text import line_text
from bot.language.catalogues import LANGUAGES, look_up
from bot.language.translating import translated
from tests.support import tour
from tests.support.console_office import ConsoleOffice

TRANSLATORS = ("bot.framework.context", "bot.core.bot", "bot.core.sender")


def in_words(message, now):
    alt = [message.picture.alt] if message.picture else []
    words = [line_text(line, now, message.language) for line in (*message.all_lines(), *alt)]
    for control in message.controls():
        choices = "".join(f" | {label}" for label, _ in getattr(control, "choices", ()))
        words.append(f"[{control.label}{choices}]")
    for field in message.question.inputs if message.question else ():
        words.append(" | ".join([f"<{field.label}> {field.hint}", *dict(field.choices)]))
    return " / ".join(filter(None, words))


async def read(language, data):
    office, seen = ConsoleOffice(data), set()

    def noting(language, english, n=None):
        seen.add((english, n == 1))
        return look_up(language, english, n)

    def show(message, own_language):
        """The tour goes on in English, whose labels it presses."""
        now, known = office.clock.now(), len(seen)
        said = in_words(translated(message, language), now)
        if len(seen) > known:
            print(f"en: {in_words(message, now)}\n{language}: {said}\n")
        return translated(message, own_language)

    with ExitStack() as patches:
        patches.enter_context(patch("bot.language.look_up", noting))
        for module in TRANSLATORS:
            patches.enter_context(patch(f"{module}.translated", show))
        async with office:
            for stop in tour.STOPS:
                print(f"== {stop.__name__} ==\n")
                await stop(office)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in LANGUAGES[1:]:
        sys.exit(f"Name a language: {', '.join(LANGUAGES[1:])}.")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(read(sys.argv[1], Path(folder)))
