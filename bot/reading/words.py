"""Words as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from bot.chat.message import Text
from bot.language import _
from games.refusal import Ambiguous, BadInput

_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»"}
_MARKUP = "*_~`\"'“”‘’„«» "
# Control characters, lone surrogates, and marks that would reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\ufe0f]")
_TAG = re.compile(r"<([@#])!?([\w.:-]{1,64})(?:\|([^>]*))?>")
_ANY_TAG = re.compile(r"<([@#])[^>|]{1,66}(?:\|([^>]*))?>")
_YES = {"on", "yes", "y", "true"}
_NO = {"off", "no", "n", "false", "none", "never", "clear"}


JOINING = {"", "&", "+", "/", *["and", "with", "und", "mit", "et", "avec", "y", "con", "e", "com"]}
# Free words that end in one of these run on into whatever follows them.
_LINKING = re.compile(
    r"\b(?:at|to|after|around|about|before|until|without|except|but|not|no|minus|add|plus|remove"
    r"|um|gegen|nach|bis|ohne|ausser|nicht|dans|a|vers|apres|sans|sauf|pas|en|las|sin|excepto"
    r"|menos|salvo|as|em|sem|exceto|nao)$"
)


class Meaning(NamedTuple):
    label: str
    # What to have typed instead: in the place of what was unclear, or as the `whole` command.
    text: str
    whole: bool = False


class Unclear(Ambiguous):
    """Nothing changes until the person presses one of its meanings."""

    def __init__(self, question: str, meanings: Iterable[Meaning]) -> None:
        super().__init__(question)
        self.meanings = list(meanings)


class Misspelt(BadInput):
    """It cannot be read, but is close to something that can."""

    def __init__(self, words: str, meanings: Iterable[Meaning]) -> None:
        super().__init__(words)
        self.meanings = list(meanings)


def printable(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def fold(text: str) -> str:
    """Without case, width, surrounding markup or trailing punctuation."""
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", printable(text))).casefold()
    return plain.lstrip(_MARKUP).rstrip(_MARKUP + ".,!?;:。")


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def unmarked(text: str) -> str:
    """Folded, and without markup round any part of it."""
    return " ".join(re.sub('[*_~`“”„«»"]', " ", fold(text)).split())


def quoted(text: str) -> str:
    text = printable(_ANY_TAG.sub(lambda tag: tag[1] + (tag[2] or "…").lstrip("@"), text))
    return f"“{text[:40]}{'…' if len(text) > 40 else ''}”"


def as_words(text: str) -> str:
    """With each mention as its name."""
    return printable(_TAG.sub(lambda tag: tag[1] + (tag[3] or tag[2]), text))


def free_text(text: str, what: str, most: int) -> str:
    """Kept as typed, less any quotes round the whole of it."""
    text = as_words(text)
    if len(text) > 1 and _QUOTES.get(text[0]) == text[-1] and text[-1] not in text[1:-1]:
        text = text[1:-1].strip()
    if not _INVISIBLE.sub("", text):
        raise BadInput("{what} can't be empty.", what=what)
    if len(text) > most:
        raise BadInput(
            "{what} can be up to {most} characters, and that is {n}.",
            what=what,
            most=most,
            n=len(text),
        )
    return text


def tagged(text: str, sign: str) -> list[str]:
    """The ids of the people (@) or channels (#) that are mentioned."""
    return list(dict.fromkeys(tag[2] for tag in _TAG.finditer(text) if tag[1] == sign))


def untagged(text: str) -> list[str]:
    """The words that are left beside the mentions, and that do more than join them."""
    words = re.split(r"[\s,;]+", _TAG.sub(" ", text))
    return [each for each in words if fold(each) not in JOINING]


def runs_on(text: str) -> bool:
    return bool(_LINKING.search(unaccented(fold(text))))


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    return next(iter(get_close_matches(word[:60], list(known), 1, likeness)), None)


def did_you_mean(guess: Text) -> str:
    """A sentence and a space, or nothing."""
    return _("Did you mean {guess}? ", guess=guess) if guess else ""


def is_no(text: str) -> bool:
    return fold(text) in _NO


def yes_or_no(text: str) -> bool:
    if fold(text) not in _YES | _NO:
        raise BadInput("That takes on or off, not {typed}.", typed=quoted(text))
    return fold(text) in _YES
