"""A Message as Discord's Components V2, or as plain content where it pings."""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import Any

import discord

from bot.chat.controls import LEAST_MARK, seal
from bot.chat.direction import isolate, isolate_mention
from bot.chat.limits import clip, fit, length
from bot.chat.message import (
    Bold,
    ChannelName,
    Code,
    Control,
    Form,
    Link,
    Mention,
    Menu,
    Message,
    Span,
    Url,
    When,
)
from bot.discord.hints import in_discords_syntax
from bot.language import _, words_in
from bot.language.wording import NAMELESS
from storage.folder import Server

_TEXT, _CONTENT, _SMALL, _ALT = 4000, 2000, 900, 1024
_PINGS_IN_CONTENT, _PIECE = 80, 48
_ACCENT = 0xD9932F
_MARKUP = re.compile(r"[\\*_~`|\[<]|^[#>-]|:(?=//)")
# Discord makes emoji of the suits, and the black ones vanish on its dark theme. These stay text.
_SUITS = str.maketrans("♣♠", "♧♤")
_NUMBERED = re.compile(r"^\s*\d+(?=\. )")
# Discord makes a link and a preview of these, even with no https:// before them.
_INVITE = re.compile(r"(?i)discord(?=(?:app)?\.(?:gg|com|gift|new)/)")


def escape(text: str) -> str:
    text = _NUMBERED.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", isolate(text)))
    return _INVITE.sub("\\g<0>\u200b", text).replace("@", "@\u200b").translate(_SUITS)


def render(message: Message, server: Server, *, mentions: bool = False) -> dict[str, Any]:
    """Keyword arguments for sending or editing. Only with `mentions` can anyone be pinged."""
    view = discord.ui.LayoutView(timeout=None)
    view.add_item(_container(message, server, *_texts(message, server, _TEXT)))
    return _body(message, view, mentions=mentions)


def render_post(message: Message, server: Server, mark: int) -> tuple[dict[str, Any], bool]:
    """Also returns whether it is whole. A ping is plain content, or its notification is empty."""
    body, whole = _plain(message, server) if message.pings() else (render(message, server), True)
    if control := next((e for e in body["view"].walk_children() if hasattr(e, "custom_id")), None):
        control.id = mark
    return body | ({"files": _files(message)} if message.picture else {}), whole


def mark_in(components: Iterable[object]) -> int:
    for each in components:
        id = getattr(each, "id", None) or 0
        if mark := id if id >= LEAST_MARK else mark_in(getattr(each, "children", ())):
            return mark
    return 0


def _plain(message: Message, server: Server) -> tuple[dict[str, Any], bool]:
    whole = "\n".join(filter(None, _texts(message, server, _TEXT)))
    content = whole
    if length(whole) > _CONTENT:
        pings = " ".join(f"<@{each}>" for each in message.pings()[:_PINGS_IN_CONTENT])
        bare = Message(message.all_lines(), language=message.language)
        content = f"{pings}\n{_texts(bare, server, _CONTENT - len(pings) - 1)[1]}"
    view = discord.ui.View(timeout=None)
    for row, controls in enumerate(message.rows):
        for control in controls:
            view.add_item(_item(control, server, row))
    return _body(message, view, mentions=True) | {"content": content}, content is whole


def render_edit(message: Message, server: Server, *, mentions: bool = False) -> dict[str, Any]:
    """It turns a message of plain content into the newer layout, which can hold none.

    An edit notifies nobody, but takes the highlight from whoever it is not allowed to mention.
    """
    # A picture may show only if its file comes with this very edit.
    emptied = {"content": None, "embeds": [], "attachments": _files(message)}
    return render(message, server, mentions=mentions) | emptied


def _texts(message: Message, server: Server, room: int) -> tuple[str, str, str]:
    """Its headline, text and small print."""

    def span(part: Span) -> str:
        match part:
            case str():
                return escape(part)
            case Bold(text):
                return f"**{escape(text)}**"
            case Code(text):
                return f"`{in_discords_syntax(text).replace('`', 'ˋ')}`"
            case Mention(person, ping, name):
                if ping:
                    return isolate_mention(f"<@{person}>", name)
                # One that pings nobody can show as a raw id.
                return escape(name or words_in(message.language, NAMELESS))
            case ChannelName(channel):
                return f"<#{channel}>"
            case When(at, style):
                return f"<t:{int(at)}:{'R' if style == 'soon' else 'f'}>"
            case Url(text):
                return f"<{text}>"
            case Link(text, channel, thread, ref):
                path = f"{server.id}/{thread or channel}/{ref}"
                return f"[{escape(text)}](https://discord.com/channels/{path})"

    headline = "".join(
        span(each.text if isinstance(each, Bold) else each) for each in message.headline
    )
    headline = f"### {headline}" if headline else ""
    small = fit(Message(message.small), span, [_SMALL])[0].replace("\n", "\n-# ")
    small = f"-# {small}" if small else ""
    (text,) = fit(message, span, [room - length(headline) - length(small)])
    return headline, text, small


def _body(
    message: Message, view: discord.ui.View | discord.ui.LayoutView, *, mentions: bool
) -> dict[str, Any]:
    pinged = [discord.Object(int(id)) for id in message.pings() if mentions and id.isdecimal()]
    allowed = discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=pinged[:100] or False
    )
    # Presses come through on_interaction. A stopped view is not kept in discord.py's memory.
    view.stop()
    return {"view": view, "allowed_mentions": allowed}


def _files(message: Message) -> list[discord.File]:
    if (picture := message.picture) and picture.png:
        return [discord.File(BytesIO(picture.png), picture.ref, description=_alt(message))]
    return []


def _alt(message: Message) -> str:
    nameless = words_in(message.language, NAMELESS)
    return clip(message.picture.described(nameless), _ALT) if message.picture else ""


def draft_for(control: str, components: Iterable[object]) -> str | None:
    for each in components:
        if isinstance(each, discord.SelectMenu) and each.custom_id == _draft_id(control):
            return "".join(option.value[2:-1] for option in each.options)
        if draft := draft_for(control, getattr(each, "children", ())):
            return draft
    return None


def _draft_id(control: str) -> str:
    return f"draft{control[-9:]}"


def _draft(form: Form, server: Server, language: str) -> discord.ui.Select[Any]:
    """A button holds only its id, so a form's draft rides in a menu that cannot be opened."""
    pieces = (form.draft[at : at + _PIECE] for at in range(0, len(form.draft), _PIECE))
    return discord.ui.Select(
        placeholder=words_in(language, _("What you entered is kept")),
        custom_id=_draft_id(seal(server, form.action)),
        # Values must differ, and may be trimmed.
        options=[
            discord.SelectOption(label="…", value=f"{n:02}{piece}.")
            for n, piece in enumerate(pieces)
        ],
        disabled=True,
    )


def _container(
    message: Message, server: Server, headline: str, text: str, small: str
) -> discord.ui.Container[Any]:
    parts: list[discord.ui.Item[Any]] = [discord.ui.TextDisplay(headline)] if headline else []
    if (picture := message.picture) and picture.ref:
        parts.append(
            discord.ui.MediaGallery(
                discord.MediaGalleryItem(f"attachment://{picture.ref}", description=_alt(message))
            )
        )
    parts += [discord.ui.TextDisplay(text)] if text else []
    parts += [discord.ui.ActionRow(*(_item(each, server) for each in row)) for row in message.rows]
    parts += [
        discord.ui.ActionRow(_draft(each, server, message.language))
        for each in message.controls()
        if isinstance(each, Form) and each.draft
    ]
    parts += [discord.ui.TextDisplay(small)] if small else []
    return discord.ui.Container(*parts, accent_colour=_ACCENT)


def _item(control: Control, server: Server, row: int | None = None) -> discord.ui.Item[Any]:
    id = seal(server, control.action)
    if not isinstance(control, Menu):
        style = discord.ButtonStyle.primary if control.primary else discord.ButtonStyle.secondary
        label = clip(isolate(control.label), 80)
        return discord.ui.Button(
            label=label, custom_id=id, style=style, disabled=control.disabled, row=row
        )
    options = [
        discord.SelectOption(label=clip(isolate(label), 100), value=value)
        for label, value in control.choices
    ]
    return discord.ui.Select(
        placeholder=control.label, custom_id=id, options=options, disabled=control.disabled, row=row
    )
