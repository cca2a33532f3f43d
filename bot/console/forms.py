"""A form in the console, where choices go by their labels and people by their names."""

import json
from contextlib import suppress
from typing import Any

from bot.chat.forms import Entry, Input
from bot.console.shown import Shown, person
from bot.language.formats import listed
from bot.reading.words import quoted
from games.refusal import BadInput


def described(shown: Input) -> dict[str, Any]:
    """Describes an input as docs/console.md promises."""
    labels = {value: label for label, value in shown.choices}
    values = [labels.get(each, each) for each in shown.values]
    return {
        "name": shown.name,
        "label": shown.label,
        "kind": shown.kind,
        "value": values if shown.takes_many else next(iter(values), None),
        "choices": list(labels.values()),
    }


def answers(form: Shown, text: str) -> dict[str, Entry]:
    """Reads what follows the = of a piped line: a JSON object, or a lone input's words."""
    inputs = {each.name: each for each in form.question.inputs}
    given: Any = None
    with suppress(ValueError, RecursionError):
        given = json.loads(text, parse_int=str, parse_float=str)
    if not isinstance(given, dict) and len(inputs) == 1:
        given = dict.fromkeys(inputs, text)
    if not isinstance(given, dict) or given.keys() - inputs.keys():
        raise BadInput(
            "{typed} won't do. That form takes a JSON object, with any of: {fields}.",
            typed=quoted(text),
            fields=listed(inputs),
        )
    return {name: entry(form, inputs[name], value) for name, value in given.items()}


def entry(form: Shown, shown: Input, given: object) -> Entry:
    def one(value: object) -> str:
        text = value if isinstance(value, str) else json.dumps(value)
        if shown.kind in ("person", "people"):
            return person(text.strip().removeprefix("@"))
        meant = (value for label, value in shown.choices if form.answers_to(label, text))
        return next(meant, text)

    if shown.takes_many and isinstance(given, str):
        parts = given.replace(",", " ").split() if shown.kind == "people" else given.split(",")
        given = list(filter(str.strip, parts))
    if isinstance(given, list):
        return list(map(one, given))
    return "" if given is None else one(given)
