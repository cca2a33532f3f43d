"""Filling in a form at a terminal, field by field."""

from collections.abc import Callable

from bot.chat.forms import Entry, Input
from bot.console import forms
from bot.console.room import OpenForm, Room

_HOW = 'Enter keeps what is in brackets, "-" empties it, and "cancel" closes the form.'


class Asking:
    def __init__(self, room: Room, form: OpenForm, tell: Callable[[str], None]) -> None:
        self._room, self._form, self._tell = room, form, tell
        self._entered: dict[str, Entry] = {}
        self._to_ask = list(form.shown.question.inputs)
        tell(f"{form.shown.question.title}. {_HOW}")
        self._introduce()

    @property
    def is_over(self) -> bool:
        return not self._to_ask

    @property
    def prompt(self) -> str:
        present = forms.described(self._to_ask[0])["value"] or ""
        present = present if isinstance(present, str) else ", ".join(present)
        return f"{self._to_ask[0].label}{f' [{present}]' * bool(present)} "

    async def answer(self, line: str) -> None:
        if line.casefold() == "cancel":
            self._to_ask = []
            self._tell("Nothing has changed.")
            return
        shown = self._to_ask.pop(0)
        if line:
            given = None if line == "-" else _by_number(shown, line)
            self._entered[shown.name] = forms.entry(self._form.shown, shown, given)
        if not self._to_ask and (reply := await self._room.submit(self._form, self._entered)):
            inputs = self._form.shown.question.inputs
            self._to_ask = [each for each in inputs if each.name in reply.faults]
            for each in self._to_ask:
                self._entered.pop(each.name, None)
        self._introduce()

    def _introduce(self) -> None:
        for shown in self._to_ask[:1]:
            numbered = (f"{n} {label}" for n, (label, value) in enumerate(shown.choices, 1))
            if about := "  ".join([*numbered, shown.hint]).strip():
                self._tell(about)


def _by_number(shown: Input, line: str) -> Entry:
    labels = {str(n): label for n, (label, value) in enumerate(shown.choices, 1)}
    if set(numbers := line.replace(",", " ").split()) <= labels.keys() and numbers:
        return ",".join(labels[each] for each in numbers)
    return line
