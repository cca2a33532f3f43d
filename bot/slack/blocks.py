"""A Message as Block Kit."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from bot.chat.controls import seal
from bot.chat.fitting import clip, fit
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
    When,
)
from storage.folder import Server

Json = dict[str, Any]

_SECTIONS = [3000] * 4
_LABEL = 75
# Slack has no escape for its markup, so those characters become look-alikes.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "*": "∗", "~": "∼", "`": "ˋ"})
_ITALICS = re.compile(r"(?<![^\W_])_|_(?![^\W_])")
_DATES = {"soon": "{date_short_pretty} at {time_secs}", "date": "{date_short} at {time}"}


def escape(text: str) -> str:
    escaped = text.translate(_ESCAPES)
    return _ITALICS.sub("ˍ", escaped) if "_" in escaped else escaped


def render(
    message: Message, server: Server, url: str, names: Mapping[str, str] | None = None
) -> Json:
    """A mention in a new message notifies, so people in `names` are written out unless pinged."""

    def span(part: Span) -> str:
        match part:
            case str():
                return escape(part)
            case Bold(text):
                return f"*{escape(text)}*"
            case Code(text):
                return f"`{escape(text)}`"
            case Mention(person, ping):
                return (
                    escape(names[person])
                    if names and person in names and not ping
                    else f"<@{person}>"
                )
            case ChannelName(channel):
                return f"<#{channel}>"
            case When(at, style):
                fallback = datetime.fromtimestamp(at, UTC).strftime("%d %b %H:%M UTC")
                return f"<!date^{int(at)}^{_DATES[style]}|{fallback}>"
            case Link(text, channel, _, ref):
                return f"<{url}archives/{channel}/p{ref.replace('.', '')}|{escape(text)}>"

    sections = fit(message, span, _SECTIONS)
    blocks: list[Json] = [
        {"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True}}
        for text in sections
    ]
    blocks += [
        {"type": "actions", "elements": [_control(each, server) for each in row]}
        for row in message.rows
    ]
    return {"text": sections[0], "blocks": blocks}


def _plain(text: str) -> Json:
    return {"type": "plain_text", "text": clip(text, _LABEL), "emoji": False}


def _control(control: Control, server: Server) -> Json:
    element: Json = {"action_id": seal(server, control.action)}
    if isinstance(control, Button):
        style = {"style": "primary"} if control.primary else {}
        return element | {"type": "button", "text": _plain(control.label)} | style
    options = [{"text": _plain(label), "value": value} for label, value in control.choices]
    return element | {
        "type": "static_select",
        "placeholder": _plain(control.label),
        "options": options,
    }
