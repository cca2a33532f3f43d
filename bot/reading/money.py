"""Amounts of money, read into whole minor units."""

import re
import unicodedata
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError, numbers
from babel.core import get_global

from bot.language import _
from bot.language.currencies import spell_money
from bot.reading.languages import in_english
from bot.reading.words import Meaning, Unclear, fold, quoted
from games.refusal import BadInput
from games.tea_game.fund import Currency

LARGEST = 10**9
LONGEST_NOTE = 100
# Weighing a number rereads the whole line, so among more than this none is picked.
_MOST_NUMBERS = 10

# Currencies' codes that a note may well begin with.
_ALSO_WORDS = {"all", "cup", "top", "pen", "mop", "gel", "try", "bob"}
_AMOUNT = re.compile(r"([^\d]*?) ?([.,]?\d(?:[\d.,'’ ]*\d)?) ?([^\d]*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(\D)\d{2,3})?(?:\1\d{2,3})*(?<=\d{3})")
_SIGNS = {"£": "GBP", "€": "EUR", "yen": "JPY", "euro": "EUR", "euros": "EUR", "pounds": "GBP"}
_SLANG = {"GBP": {"quid", "sterling"}, "JPY": {"¥", "円"}, "CNY": {"¥", "元"}}
_SLANG |= {code: {"kr", "kroner", "kronor"} for code in ("NOK", "SEK", "DKK", "ISK")}


_SLANG |= {code: {"rs", "₨"} for code in ("INR", "PKR", "LKR", "NPR", "MUR")}
_SLANG |= {"CHF": {"fr", "sfr", "franken"}, "PLN": {"zł", "zl"}, "CZK": {"kč"}, "ZAR": {"r"}}
_SLANG["BRL"] = {"reais"}
_SLANG |= {code: {"buck", "bucks"} for code in ("USD", "CAD", "AUD", "NZD")}
_CENTS = {"c", "¢", "ct", "cent", "cents", "centimes", "céntimos", "centimos", "centavos"}
_ELSEWHERE = {*_SIGNS, *_CENTS, "p", "pence", "dollar", "dollars", "francs", "pesos"}
_ELSEWHERE |= {word for words in _SLANG.values() for word in words} - {"r"}
# In a note, these change the amount. A catalogue's words of the kind are all read as "half".
_CHANGES_IT = re.compile(
    r"[%×½]|\b(?:k|m|x|grand|hundred|thousand|million|dozen|half|minus|plus|point|each|per|apiece"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|twenty|thirty|forty|fifty|sixty|seventy"
    r"|eighty|ninety|weekly|monthly|daily|weeks?|months?|years?)\b"
)


class Line(NamedTuple):
    """A line's likely amount, as typed, and the rest of it."""

    amount: str
    note: str
    is_sure: bool


def read_currency(text: str) -> str:
    code = _SIGNS.get(fold(text), fold(text).upper())
    if not numbers.is_currency(code):
        raise BadInput(
            "{typed} isn't a currency code. Use one like GBP, EUR, USD or JPY.", typed=quoted(text)
        )
    return code


def read_locale(text: str) -> str:
    name = re.sub("[- ]", "_", fold(text))
    # UK and SE are countries to most people, and languages to Babel.
    spoken = get_global("likely_subtags").get(f"und_{name.upper()}", name).partition("_")[0]
    if name == "uk" or (text.isupper() and spoken != name) or not (found := _locale(name)):
        raise BadInput(
            "I don't know the locale {typed}. Use one like en_GB, de_DE or ja_JP.",
            typed=quoted(text),
        )
    return str(found)


def _locale(name: str) -> Locale | None:
    with suppress(UnknownLocaleError, ValueError):
        if re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]{2,4}){0,2}", name.casefold()):
            return Locale.parse(name)
    return None


def split_off_amount(text: str, currency: Currency, locale: str | None, language: str) -> Line:
    """It is sure only of a line's one number, alone, marked as money, or with the decimals."""
    words, ours = text.split(), frozenset.union(*_markers(currency, locale))

    def is_mark(word: str) -> bool:
        return (word := fold(word)) in ours or (_is_money(word) and word not in _ALSO_WORDS)

    if len(words) == 1 or all(
        is_mark(each) for each in re.findall(r"[^\d\s.,'’٫٬+−–(*)-]+", fold(text))
    ):
        return Line(text, "", True)
    priced, bare = [], []
    figures = [at for at, word in enumerate(words) if any(map(str.isdecimal, word))]
    for at in figures if len(figures) <= _MOST_NUMBERS else ():
        start = at - (at > 0 and is_mark(words[at - 1]))
        end = at + 1 + (at + 1 < len(words) and is_mark(words[at + 1]))
        amount, marks = " ".join(words[start:end]), re.findall(r"[^\d.,:!()-]+", words[at])
        note = " ".join(words[:start] + words[end:]).strip(" ,:-–")
        exact = currency.decimals and re.search(rf"[.,]\d{{{currency.decimals}}}\b", amount)
        if _CHANGES_IT.search(f"{fold(note)} {in_english(note, language)}"):
            continue
        if end - start > 1 or any(map(is_mark, marks)) or (exact and not marks):
            in_doubt = re.search(r"[\d@]", note)
            negative = amount.startswith("(") or (start > 0 and words[start - 1] in "-–−")
            priced.append(Line(amount.strip("()"), note, not (in_doubt or negative)))
        elif end == len(words) or (at == 0 and (len(words) == 2 or words[1] == "for")):
            bare.append(Line(amount, note, False))
    likely = priced or bare
    return likely[0] if len(likely) == 1 else Line("", text, False)


def read_amount(text: str, currency: Currency, locale: str | None = None) -> int:
    typed, (major, minor) = quoted(text), _markers(currency, locale)
    plain = "".join(str(unicodedata.decimal(c, c)) for c in fold(text)).translate(
        {ord("٫"): ".", ord("٬"): " "}
    )
    # The dot in kr.50 is the abbreviation's, and the sign in 3€50 stands for one.
    if (short := re.match(r"([^\W\d]{1,3})\.(?=\d)", plain)) and short[1] != currency.code.lower():
        plain = f"{short[1]} {plain[short.end() :]}"
    if (split := re.fullmatch(r"(\d+) ?([^\d\s.,'’]+) ?(\d\d)", plain)) and split[2] in major:
        plain = f"{split[1]}.{split[3]}"
    example = spell_money(35 * 10 ** max(currency.decimals - 1, 1), currency, locale)
    if re.match(r"[^\d]*[-−–—(][^\d]*\d", plain):
        raise BadInput(
            "{typed} is negative. An amount is more than zero; undo a mistake instead.", typed=typed
        )
    if not (found := _AMOUNT.fullmatch(re.sub("[.,][-–](?!\\d)", "", plain[:200]))) or (
        len(plain) > 200 and not plain.isdecimal()
    ):
        raise BadInput(
            "{typed} is not a number. Write an amount like {example}.", typed=typed, example=example
        )

    before, number, after = (part.strip(" +") for part in found.groups())
    for marker in (before, after):
        if marker and marker.rstrip(".") not in major and not (marker == after in minor):
            if _is_money(marker):
                raise BadInput(
                    "{typed} is in another currency. The kitty is kept in {currency}.",
                    typed=typed,
                    currency=currency.code,
                )
            raise BadInput(
                "{typed} is not an amount: I can't read {part}.", typed=typed, part=quoted(marker)
            )

    places = 0 if after in minor and not before else currency.decimals
    whole, fraction = _split(number, typed, locale, places)
    if len(fraction) > places:
        raise BadInput(
            "{typed} has too many decimals: {currency} has {n}.",
            typed=typed,
            currency=currency.code,
            n=currency.decimals,
        )
    amount = int((whole or "0")[:30] + fraction.ljust(places, "0"))
    if amount == 0:
        raise BadInput("{typed} is zero. An amount is more than zero.", typed=typed)
    if amount > LARGEST * 10**currency.decimals:
        raise BadInput(
            "{typed} is too large. The most is {most}.",
            typed=typed,
            most=spell_money(LARGEST * 10**currency.decimals, currency, locale),
        )
    return amount


def _split(number: str, typed: str, locale: str | None, places: int) -> tuple[str, str]:
    """The digits before and after the decimal mark."""
    whole, fraction = number, ""
    marks = re.findall("[.,]", number)
    if marks and marks.count(marks[-1]) == 1:
        whole, mark, fraction = number.partition(marks[-1])
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number):
            if locale is None and mark == "," and not places:
                return whole + fraction, ""
            if locale is None and mark == ",":
                readings = [whole + fraction, f"{whole}.{fraction}"]
                raise Unclear(
                    _(
                        "Does {typed} mean {large} or {small}? A locale would settle it: "
                        "`/tea settings locale en_GB`",
                        typed=typed,
                        large=readings[0],
                        small=readings[1],
                    ),
                    (Meaning(each, each) for each in readings[: 1 + (places >= 3)]),
                )
            if locale and numbers.get_group_symbol(locale) == mark:
                return whole + fraction, ""
    grouped = whole.isdigit() or not whole or _GROUPED.fullmatch(whole)
    if not grouped or not (fraction.isdigit() or not fraction):
        raise BadInput("{typed} is not a number: its separators are in odd places.", typed=typed)
    return re.sub(r"\D", "", whole), fraction


@cache
def _markers(currency: Currency, locale: str | None) -> tuple[frozenset[str], frozenset[str]]:
    """How people mark an amount in whole units of this currency, and in its small change."""
    code = currency.code
    symbols = {numbers.get_currency_symbol(code, each) for each in ("en", "en_001", locale or "en")}
    names = {numbers.get_currency_name(code, n, "en").split()[-1] for n in (1, 2)}
    major = {fold(each) for each in {code, *symbols, *names, *_SLANG.get(code, ())}}
    if {"dollar", "peso"} & major:
        major.add("$")
    minor: set[str] = set()
    if code == "GBP":
        minor = {"p", "pence", "penny"}
    elif {"$", "€", "r$", "chf"} & major and currency.decimals == 2:
        minor = _CENTS
    return frozenset(major), frozenset(minor)


def _is_money(marker: str) -> bool:
    return (
        numbers.is_currency(marker.upper())
        or (" " not in marker and any(unicodedata.category(c) == "Sc" for c in marker))
        or marker in _ELSEWHERE
    )
