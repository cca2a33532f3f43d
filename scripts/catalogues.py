"""Extracts every sentence that a player can see, and brings each catalogue up to date.

Name a new language, like `it` or `pt_PT`, to start its catalogue.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "bot" / "language" / "locales"
REFUSALS = (
    "BadInput",
    "Ambiguous",
    "NotAllowed",
    "NothingToDo",
    "IllegalMove",
    "TooLate",
    "NotWeekly",
)
KEYWORDS = {"_": None, "ngettext": (1, 2), **dict.fromkeys(REFUSALS, (1,))}
# What only a host reads stays English.
HOSTS = ("hosting", "config.py", "cli.py", "piped.py", "deck.py", "shuffle.py")
HEADER = """\
# teabot's messages. Machine-made, and not yet checked by a native speaker.
# docs/languages.md has the glossary, and the notes for translators."""


def source():
    found = Catalog(project="teabot")
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("games/**/*.py")]):
        if set(path.relative_to(ROOT).parts) & set(HOSTS):
            continue
        for _, english, notes, _ in extract_from_file("python", path, KEYWORDS, ("Translators",)):
            plural = english if isinstance(english, tuple) else ()
            if (old := found.get(english)) and plural:
                old.id, old.string = plural, ("", "")
            found.add(
                english, None, [(path.relative_to(ROOT).as_posix(), None)], auto_comments=notes
            )
    return found


def update(language, english):
    path, catalogue = FOLDER / f"{language}.po", Catalog(locale=language, project="teabot")
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(english, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.header_comment, catalogue.fuzzy = HEADER, False
    # Git keeps the dates and authors, so an update that changes nothing leaves no diff.
    catalogue.version, catalogue.revision_date = "", catalogue.creation_date
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = "teabot"
    for entry in catalogue:
        entry.flags -= {"python-format", "python-brace-format"}
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True)
    print(f"{language}: {sum(not all(each.string or ['']) for each in catalogue)} to translate")


if __name__ == "__main__":
    english = source()
    for language in sorted({*sys.argv[1:], *(each.stem for each in FOLDER.glob("*.po"))}):
        update(language, english)
