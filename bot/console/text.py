"""A Message as plain text."""

from datetime import UTC, datetime

from babel.dates import format_skeleton

from bot.chat.direction import isolate, isolate_mention
from bot.chat.message import ChannelName, Line, Mention, Span, When
from bot.language import _, words_in
from bot.language.wording import shorten


def span_text(span: Span, now: float, language: str = "") -> str:
    match span:
        case str():
            return isolate(span)
        case Mention(person):
            return isolate_mention(f"@{shorten(person, span.longest or len(person))}", person)
        case ChannelName(channel):
            return f"#{channel}"
        case When(at, style):
            when = datetime.fromtimestamp(at, UTC)
            day = (
                format_skeleton("MMMEd", when, locale=language)
                if language
                else f"{when:%a} {when.day} {when:%b}"
            )
            date = f"{day} {when:%H:%M} UTC"
            if style == "date":
                return date
            soon = abs(at - now) < 12 * 3600
            return words_in(
                language,
                _("at {time}", time=when.strftime("%H:%M:%S UTC"))
                if soon
                else _("on {day}", day=date),
            )
        case other:
            return isolate(other.text)


def line_text(line: Line, now: float, language: str = "") -> str:
    return "".join(span_text(span, now, language) for span in line)
