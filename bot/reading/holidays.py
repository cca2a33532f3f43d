"""Public holidays, by country or region. The library is large, so it is loaded on first use."""

import re
from datetime import date
from functools import cache, lru_cache

from bot.language import _
from bot.reading.words import Meaning, Unclear, quoted
from bot.reading.zones import countries, key_for

_IN_ENGLISH = {"bavaria": "DE-BY", "catalonia": "ES-CT", "saxony": "DE-SN", "hesse": "DE-HE"}


@cache
def _regions() -> dict[str, dict[str, str]]:
    """By country, the code of each of its regions by every name for it."""
    import holidays

    regions = {}
    for code, parts in holidays.list_supported_countries(include_aliases=False).items():
        aliases = type(holidays.country_holidays(code)).subdivisions_aliases
        regions[code] = {
            key_for(name): part
            for name, part in (dict(zip(parts, parts, strict=True)) | aliases).items()
        }
    return regions


def read_region(text: str) -> str | None:
    """A code like GB or GB-ENG, if the text names a country or a region."""
    key, found = key_for(text), []
    if re.search(r"\d.*\d.*\d|\d_", key) or len(key) > 80:
        return None
    if (country := countries().get(key)) in _regions():
        found.append(str(country))
    for gap in re.finditer("[-_/,]+", key):
        a, b = key[: gap.start()], key[gap.end() :]
        for name, region in ((a, b), (b, a)):
            if part := _regions().get(country := countries().get(name, ""), {}).get(region):
                found.append(f"{country}-{part}")
    if len(key) > 3:
        found += [f"{code}-{parts[key]}" for code, parts in _regions().items() if key in parts]
    found = list(dict.fromkeys(found or filter(None, [_IN_ENGLISH.get(key)])))
    if len(found) > 1:
        question = _("{typed} could be more than one place.", typed=quoted(text))
        raise Unclear(question, (Meaning(each, each) for each in found[:10]))
    return found[0] if found else None


@lru_cache(256)
def public_holidays(region: str, year: int) -> frozenset[date]:
    import holidays

    country, _gap, part = region.partition("-")
    try:
        return frozenset(holidays.country_holidays(country, subdiv=part or None, years=year))
    except NotImplementedError:
        # A later version of the library has dropped it.
        return frozenset()
