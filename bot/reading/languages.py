"""Languages by name, and a language's words for days and dates."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TypeVar

from babel import Locale, dates

from bot.chat.message import Phrase
from bot.language import _, words_in
from bot.language.catalogues import ENGLISH, LANGUAGES, name_of
from bot.language.formats import listed
from bot.reading.calendar import DAYS, MONTHS
from bot.reading.words import fold, quoted, unaccented
from games.refusal import BadInput

T = TypeVar("T")

# A translator lists every way of typing each, between commas.
_TYPED = {
    "today": _("typed: today"),
    "tomorrow": _("typed: tomorrow"),
    "yesterday": _("typed: yesterday"),
    "next week": _("typed: next week"),
    "this week": _("typed: this week"),
    "last week": _("typed: last week"),
    "this month": _("typed: this month"),
    "last month": _("typed: last month"),
    "this year": _("typed: this year"),
    "last year": _("typed: last year"),
    "a week": _("typed: a week"),
    "weeks": _("typed: weeks"),
    "days": _("typed: days"),
    "weekdays": _("typed: weekdays"),
    "daily": _("typed: every day"),
    "next": _("typed: next"),
    "from": _("typed: from"),
    "to": _("typed: to, until"),
    "on": _("typed: on"),
    "for": _("typed: for"),
    "and": _("typed: and"),
    "except": _("typed: except"),
    "half": _("typed: numbers in words, and words like each"),
    "": _("typed: words to ignore, like of and o'clock"),
}
# After "am" or "la", these words for tomorrow mean the morning.
_ALSO_MORNING = ("morgen", "manana")


@lru_cache(maxsize=256)
def reported(locale: str) -> str | None:
    """Ours for a platform's locale, like de or pt-BR."""
    return next(
        (each for each in LANGUAGES if each.partition("_")[0] == re.split("[-_]", locale)[0]), None
    )


def read_language(text: str) -> str:
    wanted = _plain(text)
    for language in LANGUAGES:
        ours = Locale.parse(language)
        names = [
            name(each) or ""
            for each in LANGUAGES
            for name in (ours.get_display_name, ours.get_language_name)
        ]
        if wanted in map(_plain, names) or (
            re.fullmatch(r"\w\w([-_ ]\w+)?", wanted) and reported(wanted[:2]) == language
        ):
            return language
    raise BadInput(
        "I don't speak {typed}. I speak {languages}.",
        typed=quoted(text),
        languages=listed(f"{name_of(each)} ({each.replace('_', '-')})" for each in LANGUAGES),
    )


def read_in(languages: Iterable[str | None], read: Callable[[str], T], text: str) -> T:
    """In English, or failing that in one of the languages. A refusal quotes only what was typed."""
    try:
        return read(text)
    except BadInput as refusal:
        why = refusal
    for english in (in_english(text, each) for each in languages if each and each != ENGLISH):
        try:
            return read(english)
        except BadInput as refusal:
            if str(refusal.facts.get("typed", "")).strip("“”") not in fold(text):
                refusal.facts["typed"] = quoted(text)
            why = why if isinstance(refusal.cause, Phrase) else refusal
    raise why


def in_english(text: str, language: str) -> str:
    if language == ENGLISH:
        return _plain(text)
    pattern, words, months = _vocabulary(language)

    def english(found: re.Match[str]) -> str:
        # Spanish "mar" is Tuesday, unless it follows a day's number.
        dated = re.search(
            r"(?<![\d:])\d\d?(?:\.|er|o)? (?:de )?$", found.string[: found.start()][-9:]
        )
        word, before = found[1], found.string[: found.start()].split()[-1:]
        if word in _ALSO_MORNING and before and words.get(before[0]) in ("", "on", "for"):
            return word
        return months[word] if word in months and (dated or word not in words) else words[word]

    said = pattern.sub(english, _plain(text))
    return " ".join(re.sub(r"(?<=\d)(?:er|o)\b", "", said).split())


def _plain(text: str) -> str:
    return unaccented(fold(text)).replace("’", "'")


@cache
def _vocabulary(language: str) -> tuple[re.Pattern[str], dict[str, str], dict[str, str]]:
    words = {
        _plain(each): english
        for english, typed in _TYPED.items()
        for each in words_in(language, typed).split(",")
    }
    months = {}
    for width in ("wide", "abbreviated"):
        for number, name in dates.get_day_names(width, locale=language).items():
            short = _plain(name).removesuffix("-feira")
            words |= dict.fromkeys((_plain(name), short, f"{short}s"), DAYS[number])
        for number, name in dates.get_month_names(width, locale=language).items():
            months[_plain(name)] = MONTHS[number - 1]
    if language == "pt_BR":
        words |= {f"{n + 2}a": DAYS[n] for n in range(5)}
    every = sorted({*words, *months}, key=len, reverse=True)
    return re.compile(rf"(?<![a-z])({'|'.join(map(re.escape, every))})(?![a-z])\.?"), words, months
