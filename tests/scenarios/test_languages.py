"""Playing in German, French, Spanish and Brazilian Portuguese."""

import ast
import re
from datetime import date
from itertools import product
from pathlib import Path
from random import Random
from string import Formatter

import pytest
from babel import Locale
from babel.messages.pofile import read_po

from bot.chat.controls import seal
from bot.chat.limits import length
from bot.chat.message import Menu, plain
from bot.discord import components
from bot.discord import modals as discord_modals
from bot.features.days_off import public_holidays
from bot.framework.registry import PRESSES
from bot.language import _, catalogues, ngettext, words_in
from bot.language.catalogues import FOLDER, LANGUAGES, Catalogue
from bot.language.translating import translated
from bot.reading import dates
from bot.reading.holidays import regions_of
from bot.slack import blocks
from bot.slack import modals as slack_modals
from games.tea_game.week import Stretch
from scripts import read_tour
from scripts.catalogues import source
from tests.support import tour
from tests.support.console_office import is_too_busy
from tests.support.discord_stand_in import modal_faults as discord_faults
from tests.support.slack_rules import block_faults
from tests.support.slack_rules import modal_faults as slack_faults

OTHERS = LANGUAGES[1:]
TUESDAY = date(2027, 3, 2)


def places(sentence):
    """Its named places, and its hints, which must stay as they are."""
    named = {name for _, name, *_ in Formatter().parse(sentence) if name}
    hints = sorted(" ".join(each.split()[:2]) for each in re.findall("`([^`]*)`", sentence))
    return named, hints, sentence.count("*")


@pytest.fixture(scope="module")
def english():
    return source()


@pytest.mark.parametrize("language", OTHERS)
def test_a_catalogue_has_the_sources_sentences_places_and_plural_forms(language, english):
    with (FOLDER / f"{language}.po").open("rb") as file:
        catalogue = read_po(file)
    assert {each.id for each in catalogue} == {each.id for each in english}, (
        "run scripts/catalogues.py"
    )
    for entry in (each for each in catalogue if each.id):
        assert [path for path, _ in entry.locations] == [
            path for path, _ in english[entry.id].locations
        ], "run scripts/catalogues.py"
    for entry in (each for each in catalogue if each.id and each.string):
        forms = entry.string if entry.pluralizable else [entry.string]
        assert len(forms) == (catalogue.num_plurals if entry.pluralizable else 1), entry.id
        for place, form in enumerate(filter(None, forms)):
            original = entry.id[min(place, 1)] if entry.pluralizable else entry.id
            assert places(form) == places(original), form


def test_a_translator_is_told_where_a_sentence_is_used_and_what_fills_it(english):
    assert ("bot/features/rounds/views/live.py", None) in english["Pick a card"].locations
    assert english["Pick a card"].auto_comments == ["A button: about 20 characters."]
    assert english["In: {names}"].auto_comments == [
        "{names} is one person or several, of any gender."
    ]


def test_a_missing_entry_falls_back_to_english():
    assert words_in("de", _("No {thing} here.", thing=_("Undo"))) == "No Rückgängig here."


async def test_shared_messages_follow_the_club_and_private_ones_the_person(gallery):
    await gallery.say("ann", "settings language Deutsch")
    await gallery.say("bo", "me language fr")
    assert "Du bist dabei" in await gallery.say("ann", "draw")
    assert "Tu participes" in await gallery.press("bo", "Karte ziehen")
    assert "ne va pas" in await gallery.say("bo", "draw 9h")
    await gallery.restart(outage=130)
    await gallery.wait(10)
    result = gallery.saying("macht den Tee")
    assert "Unterschreiben" in result.controls and "Karten:" in result.picture[1]
    await gallery.say("ann", "fund pay 12,50")
    assert "12,50\xa0£" in gallery.saying("Eintrag 1").text
    assert "Mi., 3. März 2027" in await gallery.say("cy", "away morgen")
    await gallery.say("ann", "settings language en")
    assert "Who is safe" in await gallery.say("ann", "today")


async def test_a_new_club_is_offered_its_platforms_language(slack):
    slack.slack.users["UBO"] = {"locale": "pt-BR"}
    await slack.say("bo", "help")
    assert slack.club["language"] == "en"
    await slack.press("bo", "português (Brasil)")
    assert slack.club["language"] == "pt_BR"


async def test_a_new_club_on_discord_is_offered_it_too(discord):
    await discord.say("ann", "drink tea")
    reply = discord.reply
    await discord.restart()
    await discord.bot.pool.delete(discord.server)
    discord.locale = "fr"
    await discord.press_id("bo", reply, seal(discord.server, "today:1"))
    await discord.press("bo", "français")
    assert discord.club["language"] == "fr"


async def test_a_script_presses_by_the_english_label(console):
    for words in ("settings language es", "draw"):
        await console.say("ann", words)
    await console.room.press_label("bo", "Pick a card")
    await console.room.press_label("bo", "Drink", "Coffee")
    assert console.club["other_rounds"][0]["entrants"][1]["drink"] == "coffee"


def pseudo(sentence):
    """Each run of words is bracketed, and places and hints are left out of the brackets."""
    parts = re.split(r"({\w+}|`[^`]*`|\*)", sentence)
    return "".join(part if n % 2 or not part else f"⟦{part}⟧" for n, part in enumerate(parts))


async def test_on_a_tour_nothing_is_left_in_english_and_every_language_fits(
    console, english, monkeypatch
):
    forms = {
        (ids := [e.id] if isinstance(e.id, str) else e.id)[0]: tuple(map(pseudo, ids))
        for e in english
        if e.id
    }
    real, typed, said, originals = catalogues.catalogue, set(), [], []
    typable = {k: v for k, v in real("de").forms.items() if k.startswith("typed:")}
    made_up = Catalogue(forms | typable, lambda n: int(n != 1))
    monkeypatch.setattr(
        catalogues, "catalogue", lambda name: made_up if name == "de" else real(name)
    )

    def noting(message, language):
        originals.append(message)
        return translated(message, language)

    for module in read_tour.TRANSLATORS:
        monkeypatch.setattr(f"{module}.translated", noting)
    shared = set()
    note, say, press = console.room._on_show, console.say, console.press

    def in_english_for_the_tour(shown):
        note(shown)
        if message := shown.message:
            said.append(message)
            shared.update([] if shown.to else [actions_of(message)])
            seen = console._seen[shown.id]
            seen.text = re.sub("[⟦⟧]", "", seen.text)
            seen.controls = {
                shown.in_english(label): (id, {shown.in_english(k): v for k, v in choices.items()})
                for label, (id, choices) in seen.controls.items()
            }

    async def saying(user, text, *more):
        typed.update(re.findall(r"\w+", f"{user} {text}".casefold()))
        return await say(user, text, *more)

    async def pressing(user, label, choice=None, on=None):
        typed.update(re.findall(r"\w+", f"{user} {choice}".casefold()))
        return await press(user, label, choice, on)

    await console.say("ann", "settings language de")
    console.room._on_show, console.say, console.press = in_english_for_the_tour, saying, pressing
    for stop in tour.STOPS:
        await stop(console)

    german = Locale("de")
    babels = [
        *german.days["format"]["abbreviated"].values(),
        *german.days["format"]["wide"].values(),
        *german.months["format"]["abbreviated"].values(),
    ]
    allowed = (
        typed | set(NOT_FOR_TRANSLATING.split()) | {each.rstrip(".").casefold() for each in babels}
    )
    # The holidays library names its own days and regions.
    days = (
        each.name
        for year in (2027, 2028)
        for code in ("DE-BY", "DE-BE")
        for each in public_holidays(code, year).values()
    )
    allowed |= set(
        re.findall(r"[^\W\d]+", " ".join([*days, *regions_of("DE").values()]).casefold())
    )
    assert {word for each in said for word in unbracketed(each)} - allowed == set()

    monkeypatch.undo()
    posts = {actions_of(each): each for each in originals if not each.language}
    assert len(shared) > 100
    for actions, language in product(shared, LANGUAGES):
        post = translated(posts[actions], language)
        assert not is_too_busy(post), post
        assert all(length(each.label) <= 24 for each in post.controls()), post

    forms = [each for each in originals if each.question]
    assert {each.question.title for each in forms} == {
        e.title for e in PRESSES.values() if e.fields
    }
    for message in Random(1).sample(originals, 400) + sorted(originals, key=size)[-40:] + forms:
        for language in OTHERS:
            must_fit(translated(message, language), console.server)


# Names, settings' values, and what Babel writes in German.
NOT_FOR_TRANSLATING = """
    mabel ernest dot cecil ivy queen party it time utc gbp london europe deutsch english español
    français português brasil off none all chores und oder minute minuten sekunden stunde tag decks
    jokers teabot vereinigtes königreich bayern deutschland be
"""


def actions_of(message):
    return tuple(each.action for each in message.controls())


def labels_of(message):
    choices = (
        text for each in message.controls() if isinstance(each, Menu) for text, _ in each.choices
    )
    return [*(each.label for each in message.controls()), *choices]


def unbracketed(message):
    lines = [
        "".join(
            getattr(span, "text", span) for span in spans if type(span).__name__ in ("str", "Bold")
        )
        for spans in message.all_lines()
    ]
    text = re.sub("⟦[^⟧]*⟧", " ", " ".join([*lines, *labels_of(message)]))
    return re.findall(r"\b[^\W\d_]{2,}\b", text.casefold())


def size(message):
    return sum(len(plain(each)) for each in message.all_lines())


def form_must_fit(question, language):
    """Nothing is cut short to fit."""
    assert length(question.title) <= 24, question.title
    for each in question.inputs:
        assert length(each.label) <= 45 and length(each.hint) <= 100, each
        assert all(length(label) <= 75 for label, _ in each.choices), each
    assert slack_faults(slack_modals.modal(question, language, "")) == []
    assert discord_faults(discord_modals.modal(question, "x" * 60).to_dict()) == []


def must_fit(message, server):
    if message.question:
        form_must_fit(message.question, message.language)
        return
    assert all(length(each) <= 75 for each in labels_of(message)), labels_of(message)
    assert block_faults(blocks.render(message, server, "")) == []
    assert components.render(message, server)["view"].content_length() <= 4000
    assert size(message) <= 3600


def test_no_sentence_is_nested_so_deep_that_babel_does_not_find_it():
    root = Path(__file__).parents[2]
    with (root / "bot/language/locales/de.po").open("rb") as file:
        catalogue = read_po(file)
    missed = [
        node.args[0].value
        for path in root.glob("bot/features/**/*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("_", "ngettext")
        and isinstance(node.args[0], ast.Constant)
        and node.args[0].value not in catalogue
    ]
    assert missed == []


async def test_the_tour_can_be_read_as_conversations(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(tour, "STOPS", [tour.rounds])
    await read_tour.read("de", tmp_path)
    assert re.search(
        r"(?m)^en: .*\[Pick a card\].*\nde: .*\[Karte ziehen\]", capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("language", "nought", "one"),
    [
        ("de", "0 Punkte", "soll "),
        ("es", "0 puntos", "debe "),
        ("fr", "0 point", "doit "),
        ("pt_BR", "0 pontos", "deve "),
    ],
)
def test_nought_and_one_debtor_take_the_languages_own_number(language, nought, one):
    assert words_in(language, ngettext("{n} point", "{n} points", 0)) == nought
    asked = ngettext("{names} is to put it in the tin.", "", 1, names="Bo")
    assert words_in(language, asked).startswith(f"Bo {one}")


@pytest.mark.parametrize(
    ("language", "start"), [("de", "vom "), ("es", "del "), ("fr", "du "), ("pt_BR", "de ")]
)
def test_a_range_of_days_has_its_opening_word(language, start):
    stretch = dates.spell_stretch(Stretch(TUESDAY, date(2027, 3, 9)))
    assert words_in(language, stretch).startswith(start)
