"""A Message as Discord's Components V2."""

import re
from io import BytesIO
from typing import Any

import discord

from bot.chat.controls import seal
from bot.chat.limits import clip, fit, length
from bot.chat.message import (
    Bold,
    Button,
    ChannelName,
    Code,
    Control,
    Link,
    Mention,
    Menu,
    Message,
    Question,
    Span,
    Url,
    When,
    plain,
)
from bot.discord.hints import in_discords_syntax
from bot.language import words_in
from bot.language.wording import NAMELESS
from storage.folder import Server

ANSWER = "answer"
_TEXT, _CONTENT, _SMALL, _ALT = 4000, 2000, 900, 1024
_ACCENT = 0xD9932F
_MARKUP = re.compile(r"[\\*_~`|\[<]|^[#>-]|:(?=//)")
# Discord makes emoji of the suits, and the black ones vanish on its dark theme. These stay text.
_SUITS = str.maketrans("♣♠", "♧♤")
_NUMBERED = re.compile(r"^\s*\d+(?=\. )")
# Discord makes a link and a preview of these, even with no https:// before them.
_INVITE = re.compile(r"(?i)discord(?=(?:app)?\.(?:gg|com|gift|new)/)")


def escape(text: str) -> str:
    text = _NUMBERED.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", text))
    return _INVITE.sub("\\g<0>\u200b", text).replace("@", "@\u200b").translate(_SUITS)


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
                return (
                    f"<@{person}>" if ping else escape(name or words_in(message.language, NAMELESS))
                )
            case ChannelName(channel):
                return f"<#{channel}>"
            case When(at, style):
                return f"<t:{int(at)}:{'R' if style == 'soon' else 'f'}>"
            case Url(text):
                return f"<{text}>"
            case Link(text, channel, thread, ref):
                path = f"{server.id}/{thread or channel}/{ref}"
                return f"[{escape(text)}](https://discord.com/channels/{path})"

    pinged = [discord.Object(int(id)) for id in message.pings() if notify and id.isdecimal()]
    body: dict[str, Any] = {
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=pinged[:100] or False
        )
    }
    headline = "".join(
        span(each.text if isinstance(each, Bold) else each) for each in message.headline
    )
    headline = f"### {headline}" if headline else ""
    small = fit(Message(message.small), span, [_SMALL])[0].replace("\n", "\n-# ")
    small = f"-# {small}" if small else ""
    (text,) = fit(message, span, [_TEXT - length(headline) - length(small)])
    view: discord.ui.View | discord.ui.LayoutView
    if pinged and not (headline or small) and length(text) <= _CONTENT:
        # A phone's notification is sure to show plain content, and a call is there to be noticed.
        body["content"], view = text, discord.ui.View(timeout=None)
        for row, controls in enumerate(message.rows):
            for control in controls:
                view.add_item(_item(control, server, row))
    else:
        view = discord.ui.LayoutView(timeout=None)
        view.add_item(_container(message, server, headline, text, small))
    # Presses come through on_interaction. A stopped view is not kept in discord.py's memory.
    view.stop()
    return body | {"view": view}


def render_edit(message: Message, server: Server) -> dict[str, Any]:
    """It turns a message of plain content into the newer layout, which can hold none."""
    body: dict[str, Any] = render(message, server) | {"content": None, "embeds": []}
    if (picture := message.picture) is None:
        body["attachments"] = []
    elif picture.png:
        body["attachments"] = [discord.File(BytesIO(picture.png), picture.ref)]
    return body


def modal(question: Question, control: str) -> discord.ui.Modal:
    form = discord.ui.Modal(title=clip(question.title, 45), custom_id=control)
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=ANSWER, max_length=question.most
    )
    form.add_item(discord.ui.Label(text=clip(question.prompt, 45), component=field))
    form.stop()
    return form


def _container(
    message: Message, server: Server, headline: str, text: str, small: str
) -> discord.ui.Container[Any]:
    parts: list[discord.ui.Item[Any]] = [discord.ui.TextDisplay(headline)] if headline else []
    if (picture := message.picture) and picture.ref:
        alt = clip(plain(picture.alt, words_in(message.language, NAMELESS)), _ALT)
        parts.append(
            discord.ui.MediaGallery(
                discord.MediaGalleryItem(f"attachment://{picture.ref}", description=alt)
            )
        )
    parts += [discord.ui.TextDisplay(text)] if text else []
    parts += [discord.ui.ActionRow(*(_item(each, server) for each in row)) for row in message.rows]
    parts += [discord.ui.TextDisplay(small)] if small else []
    return discord.ui.Container(*parts, accent_colour=_ACCENT)


def _item(control: Control, server: Server, row: int | None = None) -> discord.ui.Item[Any]:
    id = seal(server, control.action)
    if not isinstance(control, Menu):
        primary = isinstance(control, Button) and control.primary
        style = discord.ButtonStyle.primary if primary else discord.ButtonStyle.secondary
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
