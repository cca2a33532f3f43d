"""A Message as plain text."""

from datetime import UTC, datetime

from bot.chat.message import ChannelName, Line, Mention, Span, When


def span_text(span: Span, now: float) -> str:
    match span:
        case str():
            return span
        case Mention(person):
            return f"@{person}"
        case ChannelName(channel):
            return f"#{channel}"
        case When(at, style):
            when = datetime.fromtimestamp(at, UTC)
            date = f"{when:%a} {when.day} {when:%b %H:%M} UTC"
            if style == "date":
                return date
            return f"at {when:%H:%M:%S} UTC" if abs(at - now) < 12 * 3600 else f"on {date}"
        case _:
            return span.text


def line_text(line: Line, now: float) -> str:
    return "".join(span_text(span, now) for span in line)
