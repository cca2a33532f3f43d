"""A message that is on show in the console."""

import unicodedata
from dataclasses import dataclass

from bot.chat.forms import Question
from bot.chat.message import Control, Message
from bot.reading.words import fold


def person(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _label(text: str) -> str:
    return fold(text).replace("’", "'").replace("–", "-")


@dataclass
class Shown:
    id: int
    # None for a message that everyone sees.
    to: str | None
    thread: str | None
    # None once it is deleted.
    message: Message | None

    @property
    def question(self) -> Question:
        assert self.message and self.message.question
        return self.message.question

    def in_english(self, label: str) -> str:
        return self.message.english.get(label, label) if self.message else label

    def answers_to(self, label: str, typed: str) -> bool:
        return _label(typed) in (_label(label), _label(self.in_english(label)))

    def controls(self) -> list[Control]:
        return [
            each for each in (self.message.controls() if self.message else []) if not each.disabled
        ]
