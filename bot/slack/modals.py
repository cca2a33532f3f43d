"""A form as a Slack modal, and what comes back from one."""

import re

from bot.chat.forms import Entry, Input, Question
from bot.chat.limits import clip
from bot.chat.message import Message, plain
from bot.language import _, words_in
from bot.language.wording import NAMELESS
from bot.slack.blocks import Json, plain_text

CALLBACK = "form"
_TITLE, _LONG, _CHECKBOXES = 24, 2000, 10
# By kind: the element, and its word for a value, as in initial_date and selected_date.
_ELEMENTS = {
    "date": ("datepicker", "date"),
    "time": ("timepicker", "time"),
    "person": ("users_select", "user"),
    "people": ("multi_users_select", "users"),
    "choice": ("static_select", "option"),
    "choices": ("checkboxes", "options"),
}
# Slack refuses the whole modal if a picker starts with anything else.
_PICKABLE = {"date": r"\d{4}-\d\d-\d\d", "time": r"([01]\d|2[0-3]):[0-5]\d"}


def modal(question: Question, language: str, metadata: str) -> Json:
    return {
        "type": "modal",
        "callback_id": CALLBACK,
        "private_metadata": metadata,
        "title": plain_text(question.title, _TITLE),
        "submit": plain_text("OK"),
        "close": plain_text(words_in(language, _("Cancel")), _TITLE),
        "blocks": list(map(_block, question.inputs)),
    }


def entered_in(view: Json) -> dict[str, Entry]:
    return {name: _entry(block[name]) for name, block in view["state"]["values"].items()}


def errors_in(reply: Message) -> dict[str, str]:
    """Each line begins with its input's label and a dash, which Slack has no need of."""
    nameless = words_in(reply.language, NAMELESS)
    return {
        name: clip(plain(line[1:], nameless).removeprefix(" – "), _LONG)
        for name, line in zip(reply.faults, reply.lines, strict=True)
    }


def _block(shown: Input) -> Json:
    block = {
        "type": "input",
        "block_id": shown.name,
        "label": plain_text(shown.label, _LONG),
        "optional": shown.optional,
        "element": _element(shown) | {"action_id": shown.name},
    }
    # A picker's hint is about typing it.
    hinted = shown.hint and shown.kind not in _PICKABLE
    return block | ({"hint": plain_text(shown.hint, _LONG)} if hinted else {})


def _element(shown: Input) -> Json:
    kind, word = _ELEMENTS.get(shown.kind, ("plain_text_input", "value"))
    element: Json = {"type": kind}
    initial: list[object] = [
        each for each in shown.values if re.fullmatch(_PICKABLE.get(shown.kind, "(?s).*"), each)
    ]
    if shown.choices:
        options = [{"text": plain_text(label), "value": value} for label, value in shown.choices]
        element["options"], initial = options, [e for e in options if e["value"] in initial]
        if shown.takes_many and len(options) > _CHECKBOXES:
            element["type"] = "multi_static_select"
    elif word == "value":
        element |= {"max_length": shown.most, "multiline": shown.is_long}
    if initial:
        element[f"initial_{word}"] = initial if shown.takes_many else initial[0]
    return element


def _entry(state: Json) -> Entry:
    given = next((state[key] for key in state if key.startswith(("value", "selected_"))), None)
    if isinstance(given, list):
        return [each if isinstance(each, str) else each["value"] for each in given]
    return str(given["value"] if isinstance(given, dict) else given or "")
