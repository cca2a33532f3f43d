"""Pictures: what they show, and where."""

import re
from io import BytesIO
from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image

from bot.chat.message import Group, Item, Mention, Picture, decode
from bot.language.catalogues import LANGUAGES
from bot.pictures import scenes, worker
from storage import outbox
from tests.support.slack_office import SlackOffice
from tests.support.table_play import party_step, sit_down


@pytest.fixture
async def slack(tmp_path):
    async with SlackOffice(tmp_path / "data", pictures=True) as office:
        yield office


def written_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


async def test_a_result_is_posted_with_its_picture_and_keeps_it_through_an_edit(gallery):
    await gallery.deal(ann="2C", bo="QH")
    await gallery.wait(gallery.open_round().closes_at - gallery.clock.now() - 1)
    edits = gallery.edits()
    await gallery.wait(10)
    # The one edit is the closing of the live message.
    assert gallery.edits() == edits + 1 and gallery.result_of(1).pings == {"ann", "bo"}
    png, alt = gallery.result_of(1).picture
    assert Image.open(BytesIO(png)).width == 780 and len(png) < 60_000
    assert "ann 2♣, bo Q♥" in alt
    await gallery.press("ann", "Sign the whiteboard")
    assert gallery.result_of(1).picture == (png, alt) and "signed" in gallery.result_of(1).text


async def test_the_leaderboard_how_to_play_and_a_games_end_have_pictures(gallery):
    await gallery.play(ann="2C", bo="9C")
    for words in ("stats", "rules"):
        await gallery.say("ann", words)
    await gallery.press("ann", "Post it as a picture")
    await sit_down(gallery, "party", "ann", "bo")
    rng = Random(1)
    while gallery.game().phase != "over":
        assert not any(each.picture for each in gallery.messages() if each.thread)
        await party_step(gallery, 1, ["ann", "bo"], rng)
    await gallery.wait(10)
    assert all(gallery.saying(words).picture for words in ("Who made", "How to play:", "🏁"))


async def test_an_erased_person_leaves_the_picture(gallery):
    await gallery.play(ann="2C", bo="9C", cy="KC")
    await gallery.wait(10)
    before = gallery.result_of(1).picture
    await gallery.say("cy", "me erase")
    await gallery.press("cy", "Erase my data")
    await gallery.wait(10)
    if gallery.platform == "slack":
        (file,) = gallery.slack.kept_files()
        assert gallery.result_of(1).picture is None
        assert file.shared_in == ("CTEA", gallery.result_of(1).id)
        png, alt = file.content, file.title
    else:
        png, alt = gallery.result_of(1).picture
    assert png != before[0] and "a former player K♣" in alt and "cy" not in alt


async def test_a_stored_picture_holds_no_name_and_no_drawing(slack):
    slack.slack.users["UBO"] = {"profile": {"display_name": "Bodil"}}
    await slack.play(ann="2C", bo="9C")
    await slack.wait(10)
    body = slack.read(lambda db: outbox.find(db, "result:1")).body
    assert decode(body).picture.png == b"" and "Bodil" not in body
    assert "Bodil 9♣" in slack.result_of(1).picture[1]


@pytest.mark.parametrize(
    "name", ["</text><a>", "&lt;b&gt;", '" onload="x', "]]><!--", "Дима", "نورة"]
)
@pytest.mark.parametrize("kind", ["reveal", "hands", "bars"])
def test_a_name_stays_text(name, kind):
    item = Item(Mention("U1", name=name), "#1", ("2C",), value=1)
    assert name in written_in(scenes.svg(Picture(kind, (), (Group("", (item,)),))))


def test_a_name_that_no_font_covers_gets_its_mark():
    item = Item(Mention("U1", name="\U00016fe4\U00030000"), "#1", value=1)
    assert "#1" in written_in(scenes.svg(Picture("bars", (), (Group("", (item,)),))))


@pytest.mark.parametrize("players", [2, 6, 11, 54])
def test_every_player_is_named_legibly_at_phone_width(players):
    items = tuple(
        Item(f"sam{n}", cards=("10H",), tags=(("loser", "x"),) * (n == 0)) for n in range(players)
    )
    svg = scenes.svg(Picture("reveal", (), (Group("", items),)))
    assert {f"sam{n}" for n in range(players)} <= set(written_in(svg))
    sizes = map(float, re.findall(r'font-size="([\d.]+)"[^>]*>sam', svg))
    assert min(sizes) * 360 / scenes.WIDTH >= 10 and worker.png_of(svg)[1:4] == b"PNG"


async def test_a_pictures_words_come_only_where_it_is_missing(gallery):
    for pictures in (True, False):
        gallery.pictures = pictures
        await gallery.restart()
        await gallery.say("ann", "rules" if pictures else "rules race")
        await gallery.press("ann", "Post it as a picture")
        await gallery.wait(10)
        posted = gallery.saying("How to play:")
        assert (bool(posted.picture), len(posted.text.splitlines())) == (pictures, 5 - 4 * pictures)


@pytest.mark.parametrize("language", LANGUAGES)
async def test_no_tag_in_a_row_of_five_is_cut_short(console, language):
    await console.play(di="2C", ed="9C")
    await console.say("di", "sign")
    await console.deal(ann="KC", bo="3H", cy="QH", di=None, ed="JOKER")
    await console.say("ann", f"settings language {language}")
    await console.wait(130)
    picture = decode(console.read(lambda db: outbox.find(db, "result:2")).body).picture
    tags = {words for item in picture.groups[0].items for _, words in item.tags}
    assert len(tags) == 4 and tags <= set(written_in(scenes.svg(picture)))
