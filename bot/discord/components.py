"""A Message as Discord's content, embeds and components."""

import re
from typing import Any

import discord

from bot.chat.controls import seal
from bot.chat.limits import clip, fit
from bot.chat.message import (
    Bold,
    Button,
    ChannelName,
    Code,
    Control,
    Link,
    Mention,
    Message,
    Span,
    Url,
    When,
)
from bot.discord.hints import in_discords_syntax
from bot.language.wording import NAMELESS
from storage.folder import Server

# The content, and then two embeds for what overflows it.
_ROOMS = (2000, 4000, 2000)
_MARKUP = re.compile(r"[\\*_~`|\[<]|^[#>-]|:(?=//)")
_NUMBERED = re.compile(r"^\s*\d+(?=\. )")
# Discord makes a link and a preview of these, even with no https:// before them.
_INVITE = re.compile(r"(?i)discord(?=(?:app)?\.(?:gg|com|gift|new)/)")


def escape(text: str) -> str:
    text = _NUMBERED.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", text))
    return _INVITE.sub("\\g<0>\u200b", text).replace("@", "@\u200b")


def render(message: Message, server: Server, *, notify: bool = False) -> dict[str, Any]:
    """Keyword arguments for sending or editing. Only with `notify` is anyone pinged."""

    def span(part: Span) -> str:
        match part:
            case str():
                return escape(part)
            case Bold(text):
                return f"**{escape(text)}**"
            case Code(text):
                return f"`{in_discords_syntax(text).replace('`', 'ˋ')}`"
            case Mention(person, ping, name):
                # One that pings nobody can show as a raw id.
                return f"<@{person}>" if ping else escape(name or NAMELESS)
            case ChannelName(channel):
                return f"<#{channel}>"
            case When(at, style):
                return f"<t:{int(at)}:{'R' if style == 'soon' else 'f'}>"
            case Url(text):
                return f"<{text}>"
            case Link(text, channel, thread, ref):
                path = f"{server.id}/{thread or channel}/{ref}"
                return f"[{escape(text)}](https://discord.com/channels/{path})"

    content, *overflow = fit(message, span, _ROOMS)
    view = discord.ui.View(timeout=None)
    for row, controls in enumerate(message.rows):
        for control in controls:
            view.add_item(_item(control, server, row))
    # Presses come through on_interaction. A stopped view is not kept in discord.py's memory.
    view.stop()
    pinged = [discord.Object(int(id)) for id in message.pings() if notify and id.isdecimal()]
    return {
        "content": content,
        "embeds": [discord.Embed(description=text) for text in overflow],
        "view": view,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=pinged[:100] or False
        ),
    }


def _item(control: Control, server: Server, row: int) -> discord.ui.Item[Any]:
    id = seal(server, control.action)
    if isinstance(control, Button):
        style = discord.ButtonStyle.primary if control.primary else discord.ButtonStyle.secondary
        label = clip(control.label, 80)
        return discord.ui.Button(
            label=label, custom_id=id, style=style, disabled=control.disabled, row=row
        )
    options = [
        discord.SelectOption(label=clip(label, 100), value=value)
        for label, value in control.choices
    ]
    return discord.ui.Select(
        placeholder=control.label, custom_id=id, options=options, disabled=control.disabled, row=row
    )
