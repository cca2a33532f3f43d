"""Opening a form, and reading one that has been sent. Nothing is kept in between."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from textwrap import wrap
from typing import Any
from zlib import crc32

import msgspec
from msgspec.structs import replace

from bot.chat.controls import unknown_control
from bot.chat.forms import Entry, Input, Question
from bot.chat.message import Bold, Form, Message, Text, say
from bot.chat.request import Submitted
from bot.framework.actions import packed
from bot.framework.context import Reply, RichRefusal
from bot.framework.fields import Field
from bot.language import _
from bot.language.formats import one_of
from bot.language.wording import explain
from bot.reading.words import printable, quoted
from games.refusal import Ambiguous, BadInput, Refusal

_STALE = _("That changed while the form was open, so I haven't acted on it. Have another look.")


class WrongFields(Refusal):
    """Refusals that each belong beside a field, by its name. With no form, it is the first."""

    def __init__(self, faults: Mapping[str, Refusal]) -> None:
        self.faults, self.first = faults, next(iter(faults.values()))
        super().__init__(self.first.cause, **self.first.facts)


def fault(name: str, why: str) -> WrongFields:
    """A refusal to show beside this field."""
    return WrongFields({name: BadInput(why)})


@contextmanager
def about(name: str) -> Iterator[None]:
    """Has a handler's bad input named beside this field."""
    try:
        yield
    except (BadInput, Ambiguous) as refusal:
        raise WrongFields({name: refusal}) from None


def opened(title: str, fields: Sequence[Field], draft: str | None) -> Message:
    try:
        entered = msgspec.json.decode(draft or "{}", type=dict[str, Entry])
    except (msgspec.DecodeError, UnicodeError):
        raise unknown_control() from None
    inputs = tuple(_filled(each.shown, entered.get(each.shown.name)) for each in fields)
    return Message((), question=Question(title, inputs, _edition(fields)))


def sent(
    again: Form, fields: Sequence[Field], act: Submitted, run: Callable[[dict[str, Any]], Reply]
) -> Reply:
    """Runs the handler on the fields' values. A refusal offers the form again, as it was sent."""
    known = {each.shown.name: each for each in fields}
    entered = {name: act.entered.get(name, each.shown.value) for name, each in known.items()}

    def refused(*lines: Text, faults: Sequence[str] = ()) -> RichRefusal:
        control = replace(again, draft=packed(entered), primary=True)
        return RichRefusal(replace(say(*lines, rows=[[control]]), faults=tuple(faults)))

    def at_fault(faults: Mapping[str, Refusal]) -> RichRefusal:
        lines = ((Bold(known[name].shown.label), " – ", _why(why)) for name, why in faults.items())
        return refused(*lines, faults=list(faults))

    if act.edition != _edition(fields):
        # Whatever the person left alone comes back as it is now.
        for shown, was in zip((each.shown for each in fields), wrap(act.edition, 4), strict=False):
            if _checksum(shown, entered[shown.name]) == was:
                del entered[shown.name]
        raise refused(_STALE)
    values: dict[str, Any] = {}
    faults: dict[str, Refusal] = {}
    for name, field in known.items():
        try:
            values |= _read(field, entered[name])
        except (BadInput, Ambiguous) as refusal:
            faults[name] = refusal
    if faults:
        raise at_fault(faults)
    try:
        return run(values)
    except RichRefusal:
        raise
    except WrongFields as wrong:
        raise at_fault(wrong.faults) from None
    except Refusal as refusal:
        raise refused(explain(refusal)) from None


def picked(fields: Sequence[Field], values: Mapping[str, Any]) -> set[str]:
    """Lists the people that a form's values name."""
    shown = (each.shown for each in fields if each.shown.kind in ("person", "people"))
    given = ((each, values[each.name]) for each in shown if each.name in values)
    return {id for each, value in given for id in (value if each.takes_many else [value])}


def _edition(fields: Sequence[Field]) -> str:
    return "".join(_checksum(each.shown, each.shown.value) for each in fields)


def _checksum(shown: Input, entry: Entry) -> str:
    """Changes with the value, and with a hint such as the currency."""
    value = sorted(entry) if isinstance(entry, list) else entry
    return f"{crc32(repr((value, shown.hint)).encode(errors='replace')) & 0xFFFF:04x}"


def _filled(shown: Input, entry: Entry | None) -> Input:
    if entry is None or isinstance(entry, list) != shown.takes_many:
        return shown
    # Words that are too long must still fit, to be shortened by their author.
    return replace(shown, value=entry, most=max(shown.most, len(entry)))


def _read(field: Field, entry: Entry) -> dict[str, object]:
    if not (printable(entry) if isinstance(entry, str) else entry):
        if field.shown.optional:
            return {}
        raise BadInput("This can't be left empty.")
    if isinstance(entry, list) != field.shown.takes_many:
        raise BadInput("{typed} won't do. {help}", typed=quoted(str(entry)), help=field.shown.hint)
    return {field.shown.name: field.read(entry)}


def _why(refusal: Refusal) -> Text:
    """A field has no buttons, so a refusal's likely meanings are written out."""
    if meanings := [each for each in getattr(refusal, "meanings", ()) if not each.whole]:
        ways = (
            each.text if each.label == each.text else (each.text, " (", each.label, ")")
            for each in meanings
        )
        return explain(refusal), " ", _("Write {ways}.", ways=one_of(ways))
    return explain(refusal)
