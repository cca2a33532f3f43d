"""A form as a Discord modal, and what comes back from one."""

from secrets import token_hex
from typing import Any

import discord

from bot.chat.forms import Entry, Input, Question
from bot.chat.limits import clip
from bot.chat.message import MENU_CHOICES
from bot.chat.request import Submitted

_LABEL, _DESCRIPTION = 45, 100
# Before an input's name in its id, where it takes many.
_MANY = "+"


def modal(question: Question, control: str) -> discord.ui.Modal:
    # Phones keep a modal's values by its id, so each opening has its own.
    id = f"{control}/{question.edition}/{token_hex(5)}"
    form = discord.ui.Modal(title=clip(question.title, _LABEL), custom_id=id)
    # A list that is too long for a menu is left out, and so kept as it is.
    for each in (each for each in question.inputs if len(each.values) <= MENU_CHOICES):
        hint = clip(each.hint, _DESCRIPTION) or None
        label = clip(each.label, _LABEL)
        form.add_item(discord.ui.Label(text=label, description=hint, component=_input(each)))
    form.stop()
    return form


def submission(data: dict[str, Any]) -> tuple[Submitted, str]:
    """Also returns what tells this opening from any other."""
    control, edition, opening = f"{data['custom_id']}//".split("/")[:3]
    entered: dict[str, Entry] = {}
    for part in (each["component"] for each in data["components"]):
        name, values = part["custom_id"], part.get("values") or [part.get("value") or ""]
        many = name.startswith(_MANY)
        entered[name.removeprefix(_MANY)] = list(filter(None, values)) if many else values[0]
    return Submitted(control, entered, edition), f"form {opening}"


def _input(shown: Input) -> discord.ui.Item[Any]:
    id, required = _MANY * shown.takes_many + shown.name, not shown.optional
    menu: dict[str, Any] = {"custom_id": id, "required": required, "min_values": int(required)}
    if shown.kind in ("person", "people"):
        picked = [discord.Object(int(each)) for each in shown.values if each.isdecimal()]
        most = MENU_CHOICES if shown.takes_many else 1
        return discord.ui.UserSelect(default_values=picked, max_values=most, **menu)
    if shown.choices:
        options = [
            discord.SelectOption(label=clip(label, 100), value=value, default=value in shown.values)
            for label, value in shown.choices
        ]
        most = len(options) if shown.takes_many else 1
        return discord.ui.Select(options=options, max_values=most, **menu)
    return discord.ui.TextInput(
        custom_id=id,
        default=str(shown.value) or None,
        required=required,
        max_length=shown.most,
        style=discord.TextStyle.long if shown.is_long else discord.TextStyle.short,
    )
