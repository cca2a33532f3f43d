"""The gettext catalogues. They are read as .po files, so that nothing needs compiling."""

from collections.abc import Callable
from functools import cache
from gettext import c2py
from importlib.resources import files
from typing import NamedTuple

from babel import Locale
from babel.messages.pofile import read_po

ENGLISH = "en"
FOLDER = files("bot.language") / "locales"
LANGUAGES = (
    ENGLISH,
    *sorted(each.name[:-3] for each in FOLDER.iterdir() if each.name.endswith(".po")),
)


class Catalogue(NamedTuple):
    # By the English, or its singular: each plural form.
    forms: dict[str, tuple[str, ...]]
    form_for: Callable[[int], int]


@cache
def catalogue(language: str) -> Catalogue:
    if language not in LANGUAGES[1:]:
        return Catalogue({}, int)
    with (FOLDER / f"{language}.po").open("rb") as file:
        read = read_po(file)
    forms = {}
    for entry in read:
        english, said = (
            (each,) if isinstance(each, str) else tuple(each or ())
            for each in (entry.id, entry.string)
        )
        if english[0] and said and all(said) and not entry.fuzzy:
            forms[english[0]] = said
    return Catalogue(forms, c2py(read.plural_expr))


def look_up(language: str, english: str, n: int | None = None) -> str | None:
    forms, form_for = catalogue(language)
    if (said := forms.get(english)) is None:
        return None
    return said[0 if n is None else min(form_for(n), len(said) - 1)]


def name_of(language: str) -> str:
    return str(Locale.parse(language).get_display_name())
