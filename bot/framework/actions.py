"""Presses, timers, message keys and motions, each declared once.

Their names are stored, and posted in buttons, so none is ever changed.
"""

from typing import Generic, Self, TypeVarTuple

from bot.chat.message import Button, Form, Question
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
    """Its last argument is whatever the person types in answer to its question."""

    def __init__(self, verb: str, question: Question) -> None:
        super().__init__(verb)
        self.question = question

    def form(self, label: str, *arguments: int | str) -> Form:
        return Form(label, self.begun(*arguments))


class TimerKind(str):
    pass


class Key(str):
    """A kind of shared message. Called with an id, it names one of them in the outbox."""

    def __call__(self, id: int, *parts: str) -> str:
        return ":".join([self, str(id), *parts])


class MotionKind(str):
    threshold: Threshold

    def __new__(cls, name: str, threshold: Threshold) -> Self:
        kind = super().__new__(cls, name)
        kind.threshold = threshold
        return kind
