"""Extracts every sentence that a player can see, and brings each catalogue up to date.

Name a new language, like `it` or `pt_PT`, to start its catalogue.
"""

import ast
import re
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
# README.md in this folder has the notes for translators, and a glossary is beside this file."""
TYPED = "Never shown. List every way of typing it, between commas."
# The note for a sentence that is given straight to one of these.
USES = {
    **dict.fromkeys(("button", "Button", "Meaning"), "A button: about 20 characters."),
    "FormAction": "A form's title, and the button that opens it: up to 24 characters.",
    "Menu": "The label of a menu.",
    "command": "A command's description: up to 100 characters.",
}
# The note for each of these places.
PLACES = {
    **dict.fromkeys(
        (
            *("name", "other", "admin", "loser", "raiser", "host", "guest", "accused"),
            *("debtor", "creditor", "leaver", "treasurer", "maker", "person"),
        ),
        "is one person, of any gender",
    ),
    **dict.fromkeys(("names", "payers"), "is one person or several, of any gender"),
    "when": "is like “in 2 minutes”; for biscuits, reminders, votes and history, a bare date",
    "typed": "is what someone typed, in quotation marks already",
    "span": "is like “the last 7 days”, or a range that has its own prepositions",
}


def uses_in(path):
    """Yields each sentence whose use the code shows, with the note for it."""
    for call in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(call, ast.Call):
            note = USES.get(getattr(call.func, "attr", getattr(call.func, "id", "")))
            for argument in call.args if note else ():
                match argument:
                    case ast.Call(ast.Name("_"), [ast.Constant(english), *_]):
                        yield english, note


def notes_on_places(english):
    # Between backticks, a name is a setting's.
    places = dict.fromkeys(re.findall(r"{(\w+)}", re.sub("`.*?`", "", english)))
    return [f"{{{each}}} {PLACES[each]}." for each in places if each in PLACES]


def source():
    found = Catalog(project="teabot")
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("games/**/*.py")]):
        if set(path.relative_to(ROOT).parts) & set(HOSTS):
            continue
        uses = dict(uses_in(path))
        for _, english, notes, _ in extract_from_file(
            "python", path, KEYWORDS, ("Translators:",), strip_comment_tags=True
        ):
            plural = english if isinstance(english, tuple) else ()
            if (old := found.get(english)) and plural:
                old.id, old.string = plural, ("", "")
            # A note in the source knows better, and a plural's own forms say how many it is.
            notes = notes or ([] if plural else notes_on_places(english))
            notes += [TYPED] if str(english).startswith("typed:") else []
            notes += [uses[english]] if english in uses else []
            # With no line number, which every edit would change.
            place = path.relative_to(ROOT).as_posix(), None
            found.add(english, None, [place], auto_comments=notes)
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
        write_po(file, catalogue, width=0, ignore_obsolete=True)
    print(f"{language}: {sum(not all(each.string or ['']) for each in catalogue)} to translate")


if __name__ == "__main__":
    english = source()
    for language in sorted({*sys.argv[1:], *(each.stem for each in FOLDER.glob("*.po"))}):
        update(language, english)
