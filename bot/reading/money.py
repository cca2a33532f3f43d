"""Amounts of money, read into whole minor units and written out again."""

import re
import unicodedata
from decimal import Decimal
from functools import cache

from babel import Locale, UnknownLocaleError, numbers

from bot.reading.words import fold, quoted
from games.refusal import Ambiguous, BadInput

LARGEST = 10**9
_AMOUNT = re.compile(r"([^\d]*?) ?([.,]?\d(?:[\d.,'’ ]*\d)?) ?([^\d]*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(\D)\d{2,3})?(?:\1\d{2,3})*(?<=\d{3})")
_SIGNS = {"£": "GBP", "€": "EUR", "yen": "JPY", "euro": "EUR", "euros": "EUR", "pounds": "GBP"}
_SLANG = {"GBP": {"quid", "sterling"}, "JPY": {"¥", "円"}, "CNY": {"¥", "元"}}
_SLANG |= {code: {"kr", "kroner", "kronor"} for code in ("NOK", "SEK", "DKK", "ISK")}


def decimals(currency: str) -> int:
    return numbers.get_currency_precision(currency)


def spell_money(minor: int, currency: str, locale: str | None = None) -> str:
    amount = Decimal(minor).scaleb(-decimals(currency))
    return numbers.format_currency(amount, currency, locale=locale or "en")


def read_currency(text: str) -> str:
    code = _SIGNS.get(fold(text), fold(text).upper())
    if not numbers.is_currency(code):
        raise BadInput(f"{quoted(text)} isn't a currency code. Use one like GBP, EUR, USD or JPY.")
    return code


def read_locale(text: str) -> str:
    name = re.sub("[- ]", "_", fold(text))
    try:
        if re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]{2,4}){0,2}", name):
            return str(Locale.parse(name))
    except (UnknownLocaleError, ValueError):
        pass
    raise BadInput(f"I don't know the locale {quoted(text)}. Use one like en_GB, de_DE or ja_JP.")


def read_amount(text: str, currency: str, locale: str | None = None) -> int:
    typed = quoted(text)
    plain = "".join(str(unicodedata.decimal(c, c)) for c in fold(text)).translate(
        {ord("٫"): ".", ord("٬"): " "}
    )
    example = spell_money(35 * 10 ** max(decimals(currency) - 1, 1), currency, locale)
    if re.search(r"\de[+-]?\d", plain):
        raise BadInput(f"{typed} is scientific notation. Write the amount out, like {example}.")
    if re.match(r"[^\d]*[-−–—(][^\d]*\d", plain):
        raise BadInput(f"{typed} is negative. An amount is more than zero; undo a mistake instead.")
    if not (found := _AMOUNT.fullmatch(plain.removesuffix(",-").removesuffix(".-"))):
        raise BadInput(f"{typed} is not a number. Write an amount like {example}.")

    before, number, after = (part.strip(" +") for part in found.groups())
    major, minor = _markers(currency, locale)
    for marker in (before, after):
        if marker and marker.rstrip(".") not in major and not (marker == after in minor):
            if _is_money(marker):
                raise BadInput(f"{typed} is in another currency. The fund is kept in {currency}.")
            raise BadInput(f"{typed} is not an amount: I can't read {quoted(marker)}.")

    places = 0 if after in minor and not before else decimals(currency)
    whole, fraction = _split(number, typed, locale)
    if len(fraction) > places:
        hint = f" For thousands, write {whole}{fraction}." if len(fraction) == 3 else ""
        has = f"{currency} has {decimals(currency) or 'none'}"
        raise BadInput(f"{typed} has too many decimals: {has}.{hint}")
    amount = int((whole or "0")[:30] + fraction.ljust(places, "0"))
    if amount == 0:
        raise BadInput(f"{typed} is zero. An amount is more than zero.")
    if amount > LARGEST * 10 ** decimals(currency):
        raise BadInput(f"{typed} is too large. The most is {LARGEST:,} {currency}.")
    return amount


def _split(number: str, typed: str, locale: str | None) -> tuple[str, str]:
    """The digits before and after the decimal mark."""
    whole, fraction = number, ""
    marks = re.findall("[.,]", number)
    if marks and marks.count(marks[-1]) == 1:
        whole, _, fraction = number.partition(mark := marks[-1])
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number):
            if locale is None and mark == ",":
                raise Ambiguous(
                    f"Does {typed} mean {whole}{fraction} or {whole}.{fraction}? Type it without "
                    "the comma, or set the club's locale: `/tea settings locale en_GB`"
                )
            if locale and numbers.get_group_symbol(locale) == mark:
                return whole + fraction, ""
    grouped = whole.isdigit() or not whole or _GROUPED.fullmatch(whole)
    if not grouped or not (fraction.isdigit() or not fraction):
        raise BadInput(f"{typed} is not a number: its separators are in odd places.")
    return re.sub(r"\D", "", whole), fraction


@cache
def _markers(currency: str, locale: str | None) -> tuple[frozenset[str], frozenset[str]]:
    """How people mark an amount in whole units of this currency, and in its small change."""
    symbols = {
        numbers.get_currency_symbol(currency, each) for each in ("en", "en_001", locale or "en")
    }
    names = {numbers.get_currency_name(currency, n, "en").split()[-1] for n in (1, 2)}
    major = {fold(each) for each in {currency, *symbols, *names, *_SLANG.get(currency, ())}}
    if {"dollar", "peso"} & major:
        major.add("$")
    minor: set[str] = set()
    if currency == "GBP":
        minor = {"p", "pence", "penny"}
    elif {"$", "€"} & major and decimals(currency) == 2:
        minor = {"c", "¢", "ct", "cent", "cents"}
    elif "dinar" in major and decimals(currency) == 3:
        minor = {"fils"}
    return frozenset(major), frozenset(minor)


def _is_money(marker: str) -> bool:
    return (
        numbers.is_currency(marker.upper())
        or any(unicodedata.category(c) == "Sc" for c in marker)
        or marker in {*_SIGNS, "p", "c", "cents", "pence", "dollars", "kr", "円"}
    )
