"""Small pieces of phrasing, and lists that stay a readable length."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from bot.chat.message import (
    Button,
    Code,
    Control,
    Line,
    Link,
    Mention,
    Message,
    Phrase,
    Span,
    Text,
    When,
    line,
    plain,
    say,
)
from bot.language import Fact, _, spans_in, words_in
from bot.language.catalogues import ENGLISH, look_up
from bot.language.formats import listed
from games.refusal import Refusal
from games.tea_game.cards import JOKER, Card
from games.tea_game.fund import COMMON, TIN
from storage.erasure import FORMER
from storage.outbox import OutboxEntry

HOUSE = "house:"
HOUSE_NAMES = ("Mabel", "Ernest", "Dot", "Cecil", "Ivy")
# For a person whose name the platform has yet to give.
NAMELESS = _("someone")
PRESS_AGAIN = _("That form didn't open in time. Please press the button again.")
PAGE = 1700
_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# A refusal's facts that are the English names of cards.
_CARDS = ("teapot", "pooper")
_SPAN_WEIGHT = 22
# What a platform escapes, or counts twice.
_ESCAPED = re.compile("[\\\\*_~`|<@\\[\U00010000-\U0010ffff]")


def is_person(player: str) -> bool:
    return not player.startswith((HOUSE, FORMER, TIN, COMMON))


def who(player: str, *, ping: bool = False) -> Text:
    if is_person(player):
        return Mention(player, ping)
    if player.startswith(HOUSE):
        return _("{name} (bot)", name=player.removeprefix(HOUSE))
    # Translators: stands for an erased name, in any grammatical case.
    return _("a former player")


def person_span(player: str) -> Span:
    """For a picture, which has no room to say that a player is the house's."""
    if player.startswith(HOUSE):
        return player.removeprefix(HOUSE)
    return Mention(player) if is_person(player) else _("a former player")


def known_as(player: str, name: str) -> str:
    """For a label, which cannot hold a mention."""
    return _("a former player") if player.startswith(FORMER) else name


def joined(parts: Iterable[Text], between: str = ", ", most: int | None = None) -> list[Text]:
    every = list(parts)
    text: list[Text] = [each for part in every[:most] for each in (between, part)][1:]
    if most is not None and len(every) > most:
        return [_("{some} and {n} more", some=text, n=len(every) - most)]
    return text


def names(players: Iterable[str], most: int = 20, *, ping: bool = False) -> Text:
    return listed((who(player, ping=ping) for player in players), most)


def cmd(words: str) -> Code:
    return Code(f"/tea {words}")


def link(entry: OutboxEntry | None, text: str) -> Text:
    if not (entry and (ref := entry.ref)):
        return text

    def linked(language: str) -> Line:
        return (Link(words_in(language, text), entry.channel, entry.thread, ref),)

    return Phrase(linked(ENGLISH), linked)


def hinted(text: str) -> Text:
    """Plain text, in which a command between backticks is a hint."""
    parts = re.split("`(/tea\\b[^`]*)`", text)
    return [Code(part) if place % 2 else part for place, part in enumerate(parts) if part]


def explain(refusal: Refusal) -> Text:
    if isinstance(refusal.cause, Phrase):
        return refusal.cause
    cause, facts = refusal.cause, cast(Mapping[str, Fact], refusal.facts)
    if facts:
        return _(
            cause,
            **{name: _(str(fact)) if name in _CARDS else fact for name, fact in facts.items()},
        )
    # It may hold anybody's words, so it is read as a sentence only if a catalogue has it.
    as_it_is = line(hinted(cause))
    return Phrase(
        as_it_is,
        lambda language: (
            spans_in(language, line(_(cause))) if look_up(language, cause) else as_it_is
        ),
    )


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def weight(text: Text) -> int:
    """Roughly how many characters it takes on a platform."""
    return 1 + sum(
        len(span) + len(_ESCAPED.findall(span))
        if isinstance(span, str)
        else _SPAN_WEIGHT + len(getattr(span, "text", ""))
        for span in line(text)
    )


def as_many_as_fit(asides: Iterable[Text], beside: Iterable[Text], most: int) -> list[Text]:
    """Picks those asides, in order, that keep a message within `most` words."""
    picked: list[Text] = []
    room = most - sum(map(_words, beside))
    for aside in filter(None, asides):
        if _words(aside) <= room:
            picked.append(aside)
            room -= _words(aside)
    return picked


def _words(text: Text) -> int:
    """A name is one word, and a time four."""
    spans = ("a a a a" if isinstance(each, When) else each for each in line(text))
    return len(plain(tuple(spans), "a").split())


def pages(lines: Iterable[Text], room: int = PAGE) -> list[list[Text]]:
    book: list[list[Text]] = [[]]
    used = 0
    for text in (line(text) for text in lines if text is not None):
        if book[-1] and used + weight(text) > room:
            book.append([])
            used = 0
        book[-1].append(text)
        used += weight(text)
    return book


def in_lines(label: Text, parts: Sequence[Text], between: str = ", ") -> list[Text]:
    """A long list as lines short enough to page."""
    return [
        (label if start == 0 else "… ", joined(parts[start : start + 20], between))
        for start in range(0, len(parts), 20)
    ]


def turning(action: str, page: int, *, has_more: bool) -> list[Button | None]:
    return [
        Button(_("Previous"), f"{action}:{page - 1}") if page > 1 else None,
        Button(_("Next"), f"{action}:{page + 1}") if has_more else None,
    ]


def paged(
    heading: Text,
    lines: Iterable[Text],
    page: int,
    action: str,
    controls: Iterable[Control | None] = (),
    *,
    is_a_page: bool = False,
) -> Message:
    """One page of a private list. The page number becomes `action`'s last argument."""
    book = pages(lines)
    page = max(1, min(page, len(book)))
    turn = turning(action, page, has_more=page < len(book))
    if len(book) > 1:
        heading = _(
            "{heading} (page {page} of {pages})", heading=heading, page=page, pages=len(book)
        )
    itself = f"{action}:{page}" * is_a_page
    return say(heading, *book[page - 1], rows=[[*turn, *controls]], replaces=True, page=itself)


def spell_card(card: Card) -> str:
    return _("Joker") if card == JOKER else card[:-1] + _SUITS[card[-1]]
