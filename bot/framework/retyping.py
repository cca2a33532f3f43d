"""A button that stands for a command. It runs as if its presser had typed it."""

import re
from urllib.parse import unquote

from bot.chat.controls import LONGEST_ACTION, unknown_control
from bot.chat.message import Button, Control, say
from bot.chat.request import Invoked
from bot.framework.context import RichRefusal
from bot.framework.parsing import parse
from bot.framework.registry import COMMANDS
from bot.language.wording import explain
from bot.reading.words import Meaning, Misspelt, Unclear
from games.refusal import Refusal

VERB = "type"


def button(label: str, command: Invoked | str, *, primary: bool = False) -> Button | None:
    """None if the command is too long to fit."""
    name, given = parse(command) if isinstance(command, str) else command
    values = [given.get(each.name, "") for each in COMMANDS[name].options]
    short = (re.sub(r"\|[^>]*>", ">", each) for each in (name, *values))
    action = ":".join([VERB, *(each.replace("%", "%25").replace(":", "%3A") for each in short)])
    action = action.rstrip(":")
    return Button(label, action, primary) if len(action.encode()) <= LONGEST_ACTION else None


def command_in(action: str) -> Invoked | None:
    """None for an action of any other kind."""
    verb, *texts = action.split(":")
    if verb != VERB:
        return None
    name, *values = map(unquote, texts or [""])
    if name not in COMMANDS or len(values) > len(options := COMMANDS[name].options):
        raise unknown_control()
    return Invoked(name, {each.name: value for each, value in zip(options, values, strict=False)})


def with_buttons(
    refusal: Refusal, asked: Invoked | None, option: str, last: Control | None = None
) -> Refusal:
    """Offers a refusal's likely meanings. Each takes the place of the text of `option`."""

    def offer(meaning: Meaning) -> Button | None:
        if meaning.whole or asked is None:
            return button(meaning.label, meaning.text)
        return button(
            meaning.label, Invoked(asked.command, {**asked.options, option: meaning.text})
        )

    meanings = refusal.meanings if isinstance(refusal, (Unclear, Misspelt)) else []
    offers = {each.action: each for each in filter(None, map(offer, meanings))}
    if not (offers or last):
        return refusal
    return RichRefusal(say(explain(refusal), rows=[[*offers.values(), last]]))
