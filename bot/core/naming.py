"""Writing people's names into a message on its way out."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from bot.chat.message import Mention, Message, Span, with_spans
from bot.chat.request import Request
from bot.language.wording import shorten
from bot.reading.words import printable
from storage import names
from storage.connection import Db

_TRUSTED_FOR = 7 * 86400
_LONGEST = 80


def unpinged(message: Message) -> list[str]:
    return list(dict.fromkeys(each.person for each in message.mentions() if not each.ping))


def mentioned(message: Message) -> list[str]:
    return list(dict.fromkeys(each.person for each in message.mentions()))


def nameless(message: Message) -> list[str]:
    return list(dict.fromkeys(m.person for m in message.mentions() if not (m.ping or m.name)))


def with_names(message: Message, known: Mapping[str, str]) -> Message:
    if not known:
        return message

    def span(old: Span) -> Span:
        if type(old) is not Mention:
            return old
        name = known.get(old.person, old.name)
        return replace(old, name=shorten(name, old.longest or len(name)))

    return with_spans(message, span)


def pinging_only(message: Message, people: Collection[str]) -> Message:
    """Anyone else that it would ping is written by name."""
    if all(each in people for each in message.pings()):
        return message

    def span(old: Span) -> Span:
        return (
            replace(old, ping=False) if type(old) is Mention and old.person not in people else old
        )

    return with_spans(message, span)


def from_storage(db: Db, message: Message, now: float) -> tuple[Message, list[str]]:
    """Also returns whom to ask the platform about, the nameless first."""
    people = mentioned(message)
    known = names.of(db, people)
    learned = {each.id: each.learned_at for each in known}
    doubtful = [each for each in people if learned.get(each, 0) <= max(0, now - _TRUSTED_FOR)]
    # A ping needs no name. One that is old is checked, in case its owner has left.
    doubtful = [each for each in doubtful if learned.get(each) or each in unpinged(message)]
    named = with_names(message, {each.id: each.name for each in known})
    return named, sorted(doubtful, key=lambda each: each in learned)


def tidy(name: str) -> str:
    return printable(name)[:_LONGEST]


def learn(db: Db, given: Mapping[str, str], now: float) -> None:
    for person, name in given.items():
        if name := tidy(name):
            names.learn(db, person, name, now)


def learn_from(db: Db, request: Request, now: float) -> None:
    learn(db, request.names, now)
    if request.name and request.user not in request.names:
        learn(db, {request.user: request.name}, names.UNCHECKED)
