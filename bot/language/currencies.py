"""Currencies, as Babel knows and writes them."""

from copy import copy
from decimal import Decimal

from babel import Locale, numbers

from games.tea_game.fund import Currency


def usual_currency(code: str) -> Currency:
    """Gives a currency today's decimals, which Babel changes from time to time."""
    return Currency(code, numbers.get_currency_precision(code))


def currency_of(country: str) -> str | None:
    return next(iter(numbers.get_territory_currencies(country)), None)


def spell_money(minor: int, currency: Currency, locale: str | None = None) -> str:
    pattern = copy(Locale.parse(locale or "en").currency_formats["standard"])
    pattern.frac_prec = currency.decimals, currency.decimals
    amount = Decimal(minor).scaleb(-currency.decimals)
    return numbers.format_currency(
        amount, currency.code, pattern, locale or "en", currency_digits=False
    )
