"""A Message as Block Kit."""

import re
from collections.abc import Callable, Container, Mapping
from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

from bot.chat.controls import seal
from bot.chat.direction import isolate, isolate_mention
from bot.chat.limits import clip, fit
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
from bot.language import words_in
from bot.language.wording import NAMELESS
from storage.folder import Server

Json = dict[str, Any]

_SECTIONS = [3000] * 4
_MARK = "post-"
_LABEL, _ALT = 75, 2000
_FALLBACK_BYTES = 3900
# Slack has no escape for its markup, so those characters become look-alikes.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "*": "∗", "~": "∼", "`": "ˋ"})
_ITALICS = re.compile(r"(?<![^\W_])_|_(?![^\W_])")
_DATES = {"soon": "{date_short_pretty} at {time_secs}", "date": "{date_short} at {time}"}


def escape(text: str) -> str:
    escaped = isolate(text).translate(_ESCAPES)
    return _ITALICS.sub("ˍ", escaped) if "_" in escaped else escaped


def render(
    message: Message,
    server: Server,
    url: str,
    names: Mapping[str, str] | None = None,
    *,
    public: Container[str] = (),
    by_mention: bool = False,
    mark: int = 0,
) -> Json:
    """A mention in a shared message notifies, so with `names` only a ping is written as one.

    Only `public` channels are linked to. `by_mention` is for a reader who cannot use /tea.
    """

    nameless = words_in(message.language, NAMELESS)

    def span(part: Span) -> str:
        match part:
            case str():
                return escape(part)
            case Bold(text):
                # A space just inside the asterisks would show them.
                return re.sub(r"\S(.*\S)?", r"*\g<0>*", escape(text))
            case Code():
                return f"`{bare(part)}`"
            case Mention(person, ping, name):
                if ping or names is None:
                    return isolate_mention(f"<@{person}>", name)
                return escape(name or names.get(person) or nameless)
            case ChannelName(channel):
                return f"<#{channel}>"
            case When(at, style):
                form = _DATES[style].replace(" at ", ", ") if message.language else _DATES[style]
                return f"<!date^{int(at)}^{form}|{_in_utc(at)}>"
            case Url(text):
                return f"<{text.replace('&', '&amp;')}>"
            case Link(text, channel, _, ref):
                if channel not in public:
                    return escape(text)
                return f"<{url}archives/{channel}/p{ref.replace('.', '')}|{escape(text)}>"

    def bare(part: Span) -> str:
        match part:
            case Code(text) if by_mention:
                return escape(re.sub(r"^/tea\b", "@teabot", text))
            case Bold() | Code() | Link() | Url():
                return escape(part.text)
            case When(at):
                return _in_utc(at)
        return span(part)

    def mrkdwn(text: str) -> Json:
        return {"type": "mrkdwn", "text": text, "verbatim": True}

    # A header block takes no mention, so a headline is a section in bold.
    headline = "".join(
        span(each.text if isinstance(each, Bold) else each) for each in message.headline
    )
    top = [f"*{clip(headline, 2900).strip()}*"] if headline else []
    body = [text for text in fit(message, span, _SECTIONS) if text]
    blocks: list[Json] = [
        {"type": "section", "text": mrkdwn(text), "expand": True} for text in top + body
    ]
    if (picture := message.picture) and picture.ref:
        alt = clip(picture.described(nameless), _ALT)
        blocks.insert(
            len(top), {"type": "image", "slack_file": {"id": picture.ref}, "alt_text": alt}
        )
    # Under an old block_id, a menu may keep its old choice.
    edition = f"{_MARK}{mark}" if mark else token_hex(4)
    blocks += [
        {
            "type": "actions",
            "block_id": f"{edition}.{place}",
            "elements": [_control(each, server) for each in row],
        }
        for place, row in enumerate(message.rows)
    ]
    small = fit(Message(message.small), span, _SECTIONS[:1]) if message.small else []
    blocks += [{"type": "context", "elements": [mrkdwn(text)]} for text in small]
    return {"text": _notification(message, bare), "blocks": blocks}


def mark_in(action: Json) -> int:
    found = re.match(rf"{_MARK}(\d{{1,10}})\.", action.get("block_id", ""))
    return int(found[1]) if found else 0


def _notification(message: Message, bare: Callable[[Span], str]) -> str:
    """All that phones and screen readers get, so it is every line, and those that ping first."""
    lines = sorted(
        [*message.all_lines(), *([message.picture.alt] if message.picture else [])],
        key=lambda line: not any(getattr(each, "ping", 0) for each in line),
    )
    text = "\n".join("".join(map(bare, line)) for line in lines)
    if len(text.encode()) <= _FALLBACK_BYTES:
        return text
    raw = "".join([*(f"<@{each}> " for each in message.pings()), text]).encode()
    return re.sub(r"<[^>]*$|&\w*$", "", raw[:_FALLBACK_BYTES].decode(errors="ignore")) + "…"


def _in_utc(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%d %b %H:%M UTC")


def plain_text(text: str, most: int = _LABEL) -> Json:
    return {"type": "plain_text", "text": clip(text, most), "emoji": False}


def _control(control: Control, server: Server) -> Json:
    element: Json = {"action_id": seal(server, control.action)}
    if not isinstance(control, Menu):
        style = {"style": "primary"} if control.primary else {}
        if isinstance(control, Form) and control.draft:
            element["value"] = control.draft
        return element | {"type": "button", "text": plain_text(isolate(control.label))} | style
    options = [
        {"text": plain_text(isolate(label)), "value": value} for label, value in control.choices
    ]
    return element | {
        "type": "static_select",
        "placeholder": plain_text(control.label),
        "options": options,
    }
