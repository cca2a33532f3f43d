"""Decks as hosts write them."""

from collections import Counter
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config import Config, ConfigError
from bot.features.tables.decks import standard_deck
from games.queens_party.deck import read_deck
from games.refusal import BadInput

TEXT = (files("games.queens_party") / "deck.toml").read_text()


def test_the_standard_deck_has_52_gifts_and_5_fireworks():
    deck = standard_deck()
    numbers = Counter(deck.faces[card].number for card in deck.cards)
    assert (numbers.pop(None), numbers.total()) == (5, 52)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (
            "copies = 8",
            "copies = 0",
            r"card 1 \(Chocolate\), field copies: 0 is not a whole number",
        ),
        ("copies = 8", "copys = 8", r"card 1 \(Chocolate\), field copys: .* Try copies"),
        ('"look-two"', '"peek"', r"card 9 \(Rose wine\), field effect: 'peek' is not one of"),
        ("number = 4\n", "", r"card 4 \(Macaron\), field number: a macaron needs it"),
        ("points = 5", "points = 5.5", r"card 5 \(Fine Chocolate\), field points"),
        ('name = "Macaron"\n', "", r"card 4 \(unnamed\), field name: it is missing"),
        ('"firework"\ncopies = 5', '"firework"\ncopies = 2', "a game needs 3"),
        ("copies = 9", "copies = 199", "at most 200 cards"),
        ('"Macaron"', '"Macaron', r"not valid TOML: .*line \d+"),
        ("[[card]]", "[[cards]]", "“cards” is outside"),
    ],
)
def test_a_fault_is_named(old, new, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_deck(TEXT.replace(old, new, 1))


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace('= "', "= “").replace('"\n', "”\n").encode(),
        TEXT.replace("flavours", "Flavors")
        .replace('"swap"', '" Swap "')
        .replace("= 8\n", '= "8"\n')
        .encode(),
    ],
)
def test_a_deck_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / "deck.toml").write_bytes(saved)
    assert Config(tmp_path, {"TEABOT_DECK": str(tmp_path / "deck.toml")}).deck == standard_deck()


def test_a_deck_in_a_legacy_encoding_is_refused(tmp_path):
    (tmp_path / "deck.toml").write_bytes(TEXT.replace("Macaron", "Пряник").encode("cp1251"))
    with pytest.raises(ConfigError, match=r"TEABOT_DECK: .* save it as UTF-8"):
        _ = Config(tmp_path, {"TEABOT_DECK": str(tmp_path / "deck.toml")}).deck


def test_a_missing_deck_names_the_setting(tmp_path):
    with pytest.raises(ConfigError, match="TEABOT_DECK: cannot read"):
        _ = Config(tmp_path, {"TEABOT_DECK": str(tmp_path / "nowhere.toml")}).deck


@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.text('"[]=.\n1a-', max_size=4))
def test_a_damaged_deck_is_playable_or_refused(at, cut, junk):
    try:
        assert len(read_deck(TEXT[:at] + junk + TEXT[at + cut :]).cards) >= 33
    except BadInput as refusal:
        assert str(refusal)
