"""Presses, timers, message keys and motions, each declared once.

Their names are stored, and posted in buttons, so none is ever changed.
"""

import json
from collections.abc import Mapping
from typing import Generic, Self, TypeVarTuple

from bot.chat.forms import LONGEST_DRAFT, Entry
from bot.chat.message import Button, Form
from bot.reading.words import as_words
from games.tea_game.votes import Threshold

Arguments = TypeVarTuple("Arguments")


class Action(Generic[*Arguments]):
    """What a control does. `Action[int]("join")` is handled by `join(ctx, round_id: int)`."""

    def __init__(self, verb: str) -> None:
        self.verb = verb

    def __call__(self, *arguments: *Arguments) -> str:
        return ":".join([self.verb, *map(str, arguments)])

    def button(self, label: str, *arguments: *Arguments, primary: bool = False) -> Button:
        return Button(label, self(*arguments), primary)

    def begun(self, *arguments: int | str) -> str:
        """Without its last argument, which a menu's choice or a page's number supplies."""
        return ":".join([self.verb, *map(str, arguments)])


class FormAction(Action[*Arguments]):
    """What a form does. Its handler takes the arguments, and then each field by its name."""

    def __init__(self, verb: str, title: str) -> None:
        super().__init__(verb)
        self.title = title

    def form(
        self,
        *arguments: *Arguments,
        draft: Mapping[str, Entry] | None = None,
        primary: bool = False,
    ) -> Form:
        said = {
            name: as_words(entry) if isinstance(entry, str) else entry
            for name, entry in (draft or {}).items()
        }
        return Form(self.title, self(*arguments), draft=packed(said), primary=primary)


def packed(draft: Mapping[str, Entry]) -> str:
    text = json.dumps(draft, ensure_ascii=False, separators=(",", ":"))
    return text if draft and len(text) <= LONGEST_DRAFT else ""


class TimerKind(str):
    pass


class Key(str):
    """A kind of shared message. Called with an id, it names one of them in the outbox."""

    def __call__(self, id: int, *parts: str) -> str:
        return ":".join([self, str(id), *parts])


class MotionKind(str):
    threshold: Threshold
    # It asks one person whether money changed hands, and so is no business of the club's.
    is_receipt: bool

    def __new__(cls, name: str, threshold: Threshold, *, is_receipt: bool = False) -> Self:
        kind = super().__new__(cls, name)
        kind.threshold, kind.is_receipt = threshold, is_receipt
        return kind
