"""Amounts of money, read into whole minor units and written out again."""

import re
import unicodedata
from contextlib import suppress
from copy import copy
from decimal import Decimal
from functools import cache

from babel import Locale, UnknownLocaleError, numbers
from babel.core import get_global

from bot.language import _
from bot.reading.words import Meaning, Misspelt, Unclear, fold, free_text, quoted
from games.refusal import BadInput
from games.tea_game.fund import Currency

LARGEST = 10**9
LONGEST_NOTE = 100

# Currencies' codes that a note may well begin with.
_ALSO_WORDS = {"all", "cup", "top", "pen", "mop", "gel", "try", "bob"}
_AMOUNT = re.compile(r"([^\d]*?) ?([.,]?\d(?:[\d.,'’ ]*\d)?) ?([^\d]*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(\D)\d{2,3})?(?:\1\d{2,3})*(?<=\d{3})")
_SIGNS = {"£": "GBP", "€": "EUR", "yen": "JPY", "euro": "EUR", "euros": "EUR", "pounds": "GBP"}
_SLANG = {"GBP": {"quid", "sterling"}, "JPY": {"¥", "円"}, "CNY": {"¥", "元"}}
_SLANG |= {code: {"kr", "kroner", "kronor"} for code in ("NOK", "SEK", "DKK", "ISK")}


_SLANG |= {code: {"rs", "₨"} for code in ("INR", "PKR", "LKR", "NPR", "MUR")}
_SLANG |= {"CHF": {"fr", "sfr", "franken"}, "PLN": {"zł", "zl"}, "CZK": {"kč"}, "ZAR": {"r"}}
# Beside a number, these change it, so they are never a note.
_SCALES = {
    "k",
    "m",
    "grand",
    "hundred",
    "thousand",
    "million",
    "half",
    "minus",
    "point",
    "each",
    "x",
    "-",
    "%",
}


def usual_currency(code: str) -> Currency:
    """Gives a currency today's decimals, which Babel changes from time to time."""
    return Currency(code, numbers.get_currency_precision(code))


def spell_money(minor: int, currency: Currency, locale: str | None = None) -> str:
    pattern = copy(Locale.parse(locale or "en").currency_formats["standard"])
    pattern.frac_prec = currency.decimals, currency.decimals
    amount = Decimal(minor).scaleb(-currency.decimals)
    return numbers.format_currency(
        amount, currency.code, pattern, locale or "en", currency_digits=False
    )


def read_currency(text: str) -> str:
    code = _SIGNS.get(fold(text), fold(text).upper())
    if not numbers.is_currency(code):
        raise BadInput(
            "{typed} isn't a currency code. Use one like GBP, EUR, USD or JPY.", typed=quoted(text)
        )
    return code


def read_locale(text: str) -> str:
    name = re.sub("[- ]", "_", fold(text))
    found = [_locale(name)]
    if len(name) == 2 and (name == "uk" or text.strip().isupper() or not found[0]):
        # It may be a country's code, and not a language's.
        country = "GB" if name == "uk" else name.upper()
        language = get_global("likely_subtags").get(f"und_{country}", "en").partition("_")[0]
        found.append(_locale(f"{language}_{country}") if language != name else None)
    known = [each for each in found if each]
    if len(known) > 1:
        full = get_global("likely_subtags").get(name, name).split("_")
        typed = [f"{full[0]}_{full[-1]}", str(known[1])]
        raise Unclear(
            _("Is {typed} a language or a country?", typed=quoted(text)),
            map(Meaning, (each.english_name or str(each) for each in known), typed),
        )
    if not known:
        raise BadInput(
            "I don't know the locale {typed}. Use one like en_GB, de_DE or ja_JP.",
            typed=quoted(text),
        )
    return str(known[0])


def _locale(name: str) -> Locale | None:
    with suppress(UnknownLocaleError, ValueError):
        if re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]{2,4}){0,2}", name.casefold()):
            return Locale.parse(name)
    return None


def read_amount_and_note(
    text: str, currency: Currency, locale: str | None = None
) -> tuple[int, str]:
    """An amount, and any words beside it: `5 for biscuits`, `hobnobs £2.50`."""
    try:
        return read_amount(text, currency, locale), ""
    except BadInput as refusal:
        words, as_a_whole = text.split(), refusal
    if mention := next((word for word in words if word.startswith(("<@", "@"))), None):
        raise BadInput(
            "I can't place {typed}. To say that you have paid someone back, use `/tea fund`.",
            typed=quoted(text if mention.startswith("<") and ">" not in mention else mention),
        )
    numbered = [at for at, word in enumerate(words) if any(map(str.isdecimal, word))]
    priced = [at for at in numbered if re.search(r"[^\w ]\d|\d[^\w ,]|\dp\b", words[at])]
    if len(places := numbered if len(numbered) == 1 else priced) != 1:
        raise as_a_whole
    start, end, ours = places[0], places[0] + 1, frozenset.union(*_markers(currency, locale))
    if {start - 1, end} & set(numbered):
        raise as_a_whole

    def belongs(word: str) -> bool:
        word = fold(word)
        return word in ours or word in _SCALES or (_is_money(word) and word not in _ALSO_WORDS)

    start -= start > 0 and belongs(words[start - 1])
    end += end < len(words) and belongs(words[end])
    if not (
        note := re.sub(
            r"(?i)^(?:for|on)\b|\b(?:for|at|cost)$", "", " ".join(words[:start] + words[end:])
        ).strip(" ,:")
    ):
        return read_amount(" ".join(words[start:end]), currency, locale), ""
    try:
        amount = read_amount(" ".join(words[start:end]), currency, locale)
    except Unclear as unclear:
        unclear.meanings = [each._replace(text=f"{each.text} {note}") for each in unclear.meanings]
        raise
    return amount, free_text(note, _("The note"), LONGEST_NOTE)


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
    if re.search(r"\de[+-]?\d", plain):
        raise BadInput(
            "{typed} is scientific notation. Write the amount out, like {example}.",
            typed=typed,
            example=example,
        )
    if re.match(r"[^\d]*[-−–—(][^\d]*\d", plain):
        raise BadInput(
            "{typed} is negative. An amount is more than zero; undo a mistake instead.", typed=typed
        )
    if not (found := _AMOUNT.fullmatch(plain[:200].removesuffix(",-").removesuffix(".-"))) or (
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
                    "{typed} is in another currency. The fund is kept in {currency}.",
                    typed=typed,
                    currency=currency.code,
                )
            raise BadInput(
                "{typed} is not an amount: I can't read {part}.", typed=typed, part=quoted(marker)
            )

    places = 0 if after in minor and not before else currency.decimals
    whole, fraction = _split(number, typed, locale, places)
    if len(fraction) > places:
        words = _(
            "{typed} has too many decimals: {currency} has {n}.",
            typed=typed,
            currency=currency.code,
            n=currency.decimals,
        )
        raise Misspelt(words, [Meaning(whole + fraction, whole + fraction)] * (len(fraction) == 3))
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
    elif {"$", "€"} & major and currency.decimals == 2:
        minor = {"c", "¢", "ct", "cent", "cents"}
    elif "dinar" in major and currency.decimals == 3:
        minor = {"fils"}
    return frozenset(major), frozenset(minor)


def _is_money(marker: str) -> bool:
    return (
        numbers.is_currency(marker.upper())
        or (" " not in marker and any(unicodedata.category(c) == "Sc" for c in marker))
        or marker
        in {
            *_SIGNS,
            "p",
            "c",
            "cents",
            "pence",
            "dollar",
            "dollars",
            "bucks",
            "quid",
            "kr",
            "rs",
            "円",
        }
    )
