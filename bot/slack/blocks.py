"""A Message as Block GamePresenter."""

import re
from collections.abc import Container, Mapping
from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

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
from bot.language.wording import NAMELESS
from storage.folder import Server

Json = dict[str, Any]

_SECTIONS = [3000] * 4
_LABEL = 75
_FALLBACK_BYTES = 3900
# Slack has no escape for its markup, so those characters become look-alikes.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "*": "∗", "~": "∼", "`": "ˋ"})
_ITALICS = re.compile(r"(?<![^\W_])_|_(?![^\W_])")
_DATES = {"soon": "{date_short_pretty} at {time_secs}", "date": "{date_short} at {time}"}


def escape(text: str) -> str:
    escaped = text.translate(_ESCAPES)
    return _ITALICS.sub("ˍ", escaped) if "_" in escaped else escaped


def render(
    message: Message,
    server: Server,
    url: str,
    names: Mapping[str, str] | None = None,
    *,
    public: Container[str] = (),
    by_mention: bool = False,
) -> Json:
    """A mention in a shared message notifies, so with `names` only a ping is written as one.

    Only `public` channels are linked to. `by_mention` is for a reader who cannot use /tea.
    """

    def span(part: Span) -> str:
        match part:
            case str():
                return escape(part)
            case Bold(text):
                # A space just inside the asterisks would show them.
                return re.sub(r"\S(.*\S)?", r"*\g<0>*", escape(text))
            case Code(text):
                text = re.sub(r"^/tea\b", "@teabot", text) if by_mention else text
                return f"`{escape(text)}`"
            case Mention(person, ping, name):
                if ping or names is None:
                    return f"<@{person}>"
                return escape(name or names.get(person) or NAMELESS)
            case ChannelName(channel):
                return f"<#{channel}>"
            case When(at, style):
                fallback = datetime.fromtimestamp(at, UTC).strftime("%d %b %H:%M UTC")
                return f"<!date^{int(at)}^{_DATES[style]}|{fallback}>"
            case Url(text):
                return f"<{text.replace('&', '&amp;')}>"
            case Link(text, channel, _, ref):
                if channel not in public:
                    return escape(text)
                return f"<{url}archives/{channel}/p{ref.replace('.', '')}|{escape(text)}>"

    sections = fit(message, span, _SECTIONS)
    blocks: list[Json] = [
        {
            "type": "section",
            "text": {"type": "mrkdwn", "text": text, "verbatim": True},
            "expand": True,
        }
        for text in sections
    ]
    # Under an old block_id, a menu may keep its old choice.
    edition = token_hex(4)
    blocks += [
        {
            "type": "actions",
            "block_id": f"{edition}.{place}",
            "elements": [_control(each, server) for each in row],
        }
        for place, row in enumerate(message.rows)
    ]
    return {"text": _fallback(sections[0]), "blocks": blocks}


def _fallback(text: str) -> str:
    if len(raw := text.encode()) <= _FALLBACK_BYTES:
        return text
    return re.sub(r"<[^>]*$|&\w*$", "", raw[:_FALLBACK_BYTES].decode(errors="ignore")) + "…"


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
