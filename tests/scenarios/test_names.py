"""Names in any script and of any length, in words and in pictures."""

import re
from io import BytesIO

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.chat.direction import isolate
from bot.chat.message import Group, Item, Picture
from bot.pictures import fonts, scenes, worker
from tests.scenarios.test_pictures import written_in

NOURA, DAVID = "نورة", "דוד"


def outside_isolates(text):
    return re.sub("\u2068[^\u2068\u2069]*\u2069", "", text)


async def test_right_to_left_names_and_orders_stay_in_their_places(office):
    await office.say(DAVID, "drink شاي أخضر")
    await office.play(**{NOURA: "2C", DAVID: "9C", "ann": "KC"})
    await office.say("ann", "history 1")
    for seen in (office.saying("makes the tea"), office.reply):
        assert NOURA in seen.text and DAVID in seen.text and "شاي أخضر" in seen.text
        assert not re.search("[\u0590-\u06ff]", outside_isolates(seen.text))


@given(st.text("ab 1,:×♣شيא\n"))
def test_isolating_adds_only_marks_and_leaves_no_such_letter_outside(text):
    assert re.sub("[\u2068\u2069]", "", isolate(text)) == text
    assert not re.search("[شيא]", outside := outside_isolates(isolate(text)))
    assert re.findall("[ab]", outside) == re.findall("[ab]", text)


@pytest.fixture
def home(monkeypatch, tmp_path):
    """A host whose only fonts are those in its user's home."""

    def forget():
        for remembered in (fonts._hosts, fonts.font_for, fonts._advance):
            remembered.cache_clear()

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(fonts, "_SYSTEM", [each for each in fonts._SYSTEM if each[0] == "~"])
    forget()
    yield tmp_path, forget
    forget()


def install_a_font(path, letters):
    """Each of its letters is a solid square."""
    pen, font = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0))
    for corner in ((0, 900), (900, 900), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font.setupGlyphOrder([".notdef", "square"])
    font.setupCharacterMap(dict.fromkeys(map(ord, letters), "square"))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "square": (1000, 0)})
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": "Squares", "styleName": "Regular", "psName": "Squares"})
    font.setupOS2()
    font.setupPost()
    path.parent.mkdir(parents=True)
    font.save(path)


def bars(*names):
    return scenes.svg(Picture("bars", (), (Group("", tuple(Item(each, "1") for each in names)),)))


def light_in(svg):
    return sum(Image.open(BytesIO(worker.png_of(svg))).convert("L").histogram()[220:])


async def test_a_font_of_the_hosts_draws_names_and_doctor_says_how_to_get_one(home, command):
    folder, restart = home
    assert "陈さ김" not in written_in(bars("陈さ김"))
    said = (await command("doctor", "--data", "data")).output
    assert "Chinese, Japanese or Korean" in said and "apt install fonts-noto-cjk" in said

    install_a_font(folder / ".local/share/fonts/mine/SQUARES.TTF", "陈陳さくら김")
    restart()
    assert light_in(bars("陈さ김")) - light_in(bars("i")) > 1500
    assert "can show names in Chinese" in (await command("doctor", "--data", "data")).output


@pytest.mark.parametrize("kind", ["reveal", "hands", "bars"])
@pytest.mark.parametrize("crowd", [0, 27])
def test_long_names_with_one_start_can_be_told_apart(kind, crowd):
    names = [f"Maria Alexandra Josephine {end}" for end in ("Smith (Sales)", "Smyth (Sales)")]
    names += [f"christopher-robin{n}" for n in range(crowd)]
    items = tuple(Item(each, "?", ("2C",)) for each in names)
    drawn = [
        each for each in written_in(scenes.svg(Picture(kind, (), (Group("", items),)))) if each
    ]
    assert len({each for each in drawn if each.startswith(("Ma", "ch"))}) == len(names)
    assert all(any(end in each for each in drawn) for end in ("ith", "yt"))


@given(st.sets(st.text("aW é", min_size=1, max_size=12).map(str.strip), min_size=2, max_size=6))
def test_any_names_with_one_start_are_told_apart_within_their_room(ends):
    labels = fonts.told_apart([f"Bartholomew-Jones{end}" for end in ends], 26, 208)
    assert len(set(labels)) == len(ends) and max(fonts.width(each, 26) for each in labels) <= 208
