"""Decks as hosts write them."""

from collections import Counter
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config import Config, ConfigError
from bot.features.tables.decks import standard_deck
from games.queens_party.deck import Face, read_deck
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


def small_deck(*cards, wines=30, fireworks=3):
    wine = f'name = "Wine"\ngift = "rose"\nnumber = 9\ncopies = {wines}'
    firework = f'name = "Bang"\ngift = "firework"\ncopies = {fireworks}'
    return "".join(f"[[card]]\n{card}\n" for card in (*cards, wine, firework))


def card(**fields):
    fields = {"name": "Truffle", "gift": "chocolate", "number": 1, "points": 0} | fields
    return "\n".join(f"{key} = {value!r}" for key, value in fields.items() if value is not None)


def cake(flavours):
    return card(name="Cup Cake", gift="fairycake", points=None, flavours=flavours)


def test_a_deck_has_at_least_30_gifts_and_at_most_200_cards():
    assert len(read_deck(small_deck()).cards) == 33
    assert len(read_deck(small_deck(wines=197)).cards) == 200
    for wines in (29, 198):
        with pytest.raises(BadInput, match=f"{wines} gifts and {wines + 3} cards"):
            read_deck(small_deck(wines=wines))


def test_each_flavour_is_a_face_of_its_own():
    truffle = card(name=" Nan's “best” ", gift=" Chocolate ", effect="Swap", points=3)
    deck = read_deck(small_deck(truffle, cake(["Lemon", "Fig"])))
    assert deck.faces[:3] == (
        Face("Nan's “best”", "chocolate", 1, "swap", 3),
        Face("Lemon cup cake", "fairycake", 1, "none", 0, "lemon"),
        Face("Fig cup cake", "fairycake", 1, "none", 0, "fig"),
    )
    assert deck.cards[:5] == (0, 1, 2, 3, 3)


@pytest.mark.parametrize(
    ("field", "good", "bad", "accepted"),
    [
        ("name", ["x", "x" * 24], ["", "x" * 25], "1 to 24 characters"),
        ("gift", [], ["tea"], "one of chocolate, fairycake, macaron, dandelion, rose, firework"),
        ("number", [1, 99], [0, 100], "a whole number from 1 to 99"),
        ("copies", [1], [0, 201], "a whole number from 1 to 200"),
        ("points", [0, 99], [-1, 100], "a whole number from 0 to 99"),
    ],
)
def test_a_field_takes_what_the_docs_say(field, good, bad, accepted):
    for value in good:
        read_deck(small_deck(card(**{field: value})))
    for value in bad:
        with pytest.raises(BadInput, match=f"field {field}: {value!r} is not {accepted}$"):
            read_deck(small_deck(card(**{field: value})))


def test_a_fairycake_has_1_to_20_flavours():
    assert [len(read_deck(small_deck(cake(["Fig"] * n))).cards) for n in (1, 20)] == [34, 53]
    for n in (0, 21):
        with pytest.raises(BadInput, match=r"is not a list of 1 to 20 names$"):
            read_deck(small_deck(cake(["Fig"] * n)))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "it has no cards"),
        ("card = [1]", "it has no cards"),
        (small_deck(card(gift=None)), "field gift: it is missing. It takes one of"),
        (small_deck(card(zzz=1)), "field zzz: there is no such field. Try name, gift, number"),
        (small_deck(card(gift="rose")), "field points: a rose cannot have it"),
        (small_deck() + 'effect = "swap"', "field effect: a firework cannot have it"),
    ],
    ids=range(6),
)
def test_a_deck_of_the_wrong_shape_is_refused(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_deck(text)
