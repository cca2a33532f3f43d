"""Places that have public holidays. The library is large, so it is loaded on first use."""

import re
from collections.abc import Collection
from functools import cache

from bot.language import _, formats
from bot.reading.words import Meaning, Unclear, quoted
from bot.reading.zones import countries, key_for

# Their national days leave out major ones.
BY_REGION = ("GB", "AU", "CA", "CH")
_IN_ENGLISH = {
    "nrw": "DE-NW",
    "bavaria": "DE-BY",
    "catalonia": "ES-CT",
    "saxony": "DE-SN",
    "hesse": "DE-HE",
}


def _part_name(code: str) -> str:
    import holidays

    country, _gap, part = code.partition("-")
    known = getattr(getattr(holidays, country, None), "subdivisions_aliases", {})
    # The library lists its own name for it first, but for a few short codes.
    return str(next((name for name in known if known[name] == part and not name.isupper()), part))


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


def _as_the_library_has_it(key: str) -> str | None:
    """Finds a country by a name that Babel lacks, like Turkey or Hong Kong."""
    from holidays.registry import COUNTRIES

    named = {name.casefold(): code for name, code, *_others in COUNTRIES.values()}
    return named.get(key.replace("_", ""))


def regions_of(country: str) -> dict[str, str]:
    """Names each region, by its code."""
    codes = (f"{country}-{part}" for part in _regions().get(country, {}).values())
    return {code: _part_name(code) for code in codes}


def read_region(text: str, at_home: Collection[str] = ()) -> str | None:
    """A code like DE or GB-ENG, if the text names a place. `at_home` are countries near by."""
    key, found = key_for(text), []
    if re.search(r"\d.*\d.*\d|\d_", key) or len(key) > 80:
        return None
    if (country := countries().get(key) or _as_the_library_has_it(key)) in _regions():
        found.append(str(country))
    for gap in re.finditer("[-_/,]+", key):
        a, b = key[: gap.start()], key[gap.end() :]
        for name, region in ((a, b), (b, a)):
            if part := _regions().get(country := countries().get(name, ""), {}).get(region):
                found.append(f"{country}-{part}")
    among = (code for code in _regions() if len(key) > 3 or code in at_home)
    found += [f"{code}-{part}" for code in among if (part := _regions()[code].get(key))]
    found = list(dict.fromkeys(found or filter(None, [_IN_ENGLISH.get(key)])))
    if len(found) > 1:
        question = _("{typed} could be more than one place.", typed=quoted(text))
        raise Unclear(question, (Meaning(spell_region(each), each) for each in found[:10]))
    if found and found[0] in BY_REGION:
        question = _("Holidays differ from one part of it to another. Which is yours?")
        raise Unclear(
            question, (Meaning(name, code) for code, name in regions_of(found[0]).items())
        )
    return found[0] if found else None


def spell_region(code: str) -> str:
    return formats.listed(filter(None, [_part_name(code), formats.country(code[:2])]))
