"""The one message model. Text is typed spans, so each platform escapes it in one place.

Shared messages are stored in this shape, so its field names and tags are part of the data format.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, Self, TypeAlias, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.direction import isolate
from bot.chat.forms import Question

BUTTONS_IN_A_ROW = 5
MENU_CHOICES = 25


class Bold(Struct, frozen=True, tag="bold"):
    text: str


class Code(Struct, frozen=True, tag="code"):
    text: str


class Mention(Struct, frozen=True, tag="mention", omit_defaults=True):
    person: str
    ping: bool = False
    # Filled in on the way out, and never stored.
    name: str = ""
    # If it is set, a longer name is cut short.
    longest: int = 0


class ChannelName(Struct, frozen=True, tag="channel"):
    channel: str


class When(Struct, frozen=True, tag="when"):
    """`soon` reads "at 10:02:30" or "in 2 minutes", and `date` "Mon 17 May 10:02"."""

    at: float
    style: Literal["soon", "date"] = "date"


class Link(Struct, frozen=True, tag="link"):
    text: str
    channel: str
    thread: str | None
    ref: str


class Url(Struct, frozen=True, tag="url"):
    """Only for an address that the host has set."""

    text: str


Span: TypeAlias = str | Bold | Code | Mention | ChannelName | When | Link | Url
Text: TypeAlias = "Span | Iterable[Text] | None"
Line: TypeAlias = tuple[Span, ...]


class Phrase(str):
    """Words from bot.language. In a line it becomes its spans, and as a label it is plain text.

    It reads as English. `again` says it in another language, which is chosen on the way out.
    """

    spans: Line
    again: "Callable[[str], Text] | None"

    def __new__(cls, spans: Line, again: "Callable[[str], Text] | None" = None) -> Self:
        plain = [span if type(span) is str else getattr(span, "text", "") for span in spans]
        phrase = super().__new__(cls, "".join(plain))
        phrase.spans, phrase.again = spans, again
        return phrase


class Worded(tuple[Span, ...]):
    """A line that remembers the phrases that it was made of."""

    parts: list[Span]


class Button(Struct, frozen=True, tag="button", omit_defaults=True):
    """Slack cannot disable a control, so a disabled one still needs a harmless action."""

    label: str
    action: str
    primary: bool = False
    disabled: bool = False


class Menu(Struct, frozen=True, tag="menu", omit_defaults=True):
    """A choice is a label and a value, which becomes the action's last argument."""

    label: str
    action: str
    choices: tuple[tuple[str, str], ...]
    disabled: bool = False


class Form(Struct, frozen=True, tag="form", omit_defaults=True):
    """A button that opens a form. Its `draft` comes back with the press, and fills the form in."""

    label: str
    action: str
    disabled: bool = False
    draft: str = ""
    primary: bool = False


Control: TypeAlias = Button | Menu | Form


class Item(Struct, frozen=True, omit_defaults=True):
    """Someone, or one step, in a picture."""

    who: Span = ""
    # Takes the place of a name that no font covers. The alt text repeats it.
    mark: str = ""
    # Playing cards by their short names, and other art as `kind:variant:caption`.
    cards: tuple[str, ...] = ()
    # Each is a style and its words.
    tags: tuple[tuple[str, str], ...] = ()
    note: str = ""
    value: float = 0


class Group(Struct, frozen=True):
    label: str
    items: tuple[Item, ...]


class Picture(Struct, frozen=True, omit_defaults=True):
    """A description, which is drawn when its message is about to be sent."""

    kind: Literal["reveal", "hands", "steps", "bars"]
    # All that it shows, in one or more lines. The message says this where it has no picture.
    alt: Line
    groups: tuple[Group, ...]
    # Filled in on the way out, and never stored: the name of its file, and the drawing.
    ref: str = ""
    png: bytes = b""

    def described(self, nameless: str) -> str:
        """Its alt text, as a platform takes it."""
        return isolate(plain(self.alt, nameless)).replace("\n", " ")

    def spans(self) -> list[Span]:
        return [*self.alt, *(item.who for group in self.groups for item in group.items)]


class Message(Struct, frozen=True, omit_defaults=True):
    lines: tuple[Line, ...]
    rows: tuple[tuple[Control, ...], ...] = ()
    # By emoji: the actions for adding it and for taking it back.
    reactions: dict[str, tuple[str, str | None]] = {}
    # The name for a thread under it.
    title: str = ""
    # A private reply that takes the place of the private message that was pressed.
    replaces: bool = False
    headline: Line = ()
    small: tuple[Line, ...] = ()
    picture: Picture | None = None
    # The rest are for private messages. A person has one `panel` of each name.
    panel: str = ""
    # It only says what the channel shows, so it is sent only where something must be.
    quiet: bool = False
    # The press that draws the page which its controls come back to.
    page: str = ""
    question: Question | None = None
    # For a form that was refused, the input that each line is about.
    faults: tuple[str, ...] = ()
    # Empty for English. Otherwise `english` has each label's original, which scripts press by.
    language: str = ""
    english: dict[str, str] = {}

    def all_lines(self) -> tuple[Line, ...]:
        return (*[self.headline] * bool(self.headline), *self.lines, *self.small)

    def mentions(self) -> list[Mention]:
        """Those in its text and its alt text."""
        lines = (*self.all_lines(), self.picture.alt if self.picture else ())
        return [span for line in lines for span in line if isinstance(span, Mention)]

    def pings(self) -> list[str]:
        return list(dict.fromkeys(each.person for each in self.mentions() if each.ping))

    def controls(self) -> list[Control]:
        return [control for row in self.rows for control in row]


_SPANS = frozenset([*get_args(Span), Phrase])
_DECODER = msgspec.json.Decoder(Message)


def encode(message: Message) -> str:
    return msgspec.json.encode(message, enc_hook=str).decode()


def decode(body: str) -> Message:
    return _DECODER.decode(body)


def line(text: Text) -> Line:
    if type(text) is Worded:
        return text
    spans: list[Span] = []
    for part in (parts := _gather((text,), [])):
        for span in part.spans if type(part) is Phrase else (part,):
            if type(span) is str and spans and type(spans[-1]) is str:
                spans[-1] += span
            else:
                spans.append(span)
    worded = Worded(spans)
    worded.parts = parts
    return worded


def _gather(parts: Iterable[Any], into: list[Span]) -> list[Span]:
    for part in parts:
        if type(part) in _SPANS:
            into.append(part)
        elif type(part) is Worded:
            into += part.parts
        elif part is not None:
            _gather(part, into)
    return into


def say(
    *lines: Text,
    rows: Iterable[Iterable[Control | None]] = (),
    reactions: Mapping[str, tuple[str, str | None]] | None = None,
    title: str = "",
    replaces: bool = False,
    headline: Text = None,
    small: Iterable[Text] = (),
    picture: Picture | None = None,
    panel: str = "",
    quiet: bool = False,
    page: str = "",
) -> Message:
    """Each argument is a line. Lines and controls that are None are left out."""
    laid_out = [row for controls in rows for row in _lay_out(controls)]
    said = [line(text) for text in lines if text is not None]
    return Message(
        tuple(said),
        tuple(laid_out),
        dict(reactions or {}),
        title,
        replaces or bool(panel or page),
        line(headline),
        tuple(line(text) for text in small if text is not None),
        picture,
        panel,
        quiet,
        page,
    )


def with_spans(message: Message, change: Callable[[Span], Span]) -> Message:
    """Each span of its text and its picture, changed."""

    def changed(old: Line) -> Line:
        return tuple(map(change, old))

    if picture := message.picture:
        groups = (
            replace(group, items=tuple(replace(each, who=change(each.who)) for each in group.items))
            for group in picture.groups
        )
        picture = replace(picture, alt=changed(picture.alt), groups=tuple(groups))
    return replace(
        message,
        headline=changed(message.headline),
        lines=tuple(map(changed, message.lines)),
        small=tuple(map(changed, message.small)),
        picture=picture,
    )


def plain(spans: Line, nameless: str = "") -> str:
    """For alt text and pictures, which take no markup."""
    return "".join(
        span
        if isinstance(span, str)
        else (span.name or nameless)
        if isinstance(span, Mention)
        else getattr(span, "text", "")
        for span in spans
    )


def _lay_out(controls: Iterable[Control | None]) -> list[tuple[Control, ...]]:
    rows: list[tuple[Control, ...]] = []
    menus: list[tuple[Control, ...]] = []
    for control in filter(None, controls):
        if type(control) is Menu:
            menus.append((control,))
        elif rows and len(rows[-1]) < BUTTONS_IN_A_ROW:
            rows[-1] += (control,)
        else:
            rows.append((control,))
    return rows + menus
