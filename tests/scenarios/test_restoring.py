"""A restore brings back no erased person, and no game whose hands have been shown."""

import shutil

import pytest

from bot.hosting import backups
from bot.hosting.restoring import restore
from storage import irreversible
from storage.errors import DiskFull
from tests.scenarios.dialogue import talk
from tests.support.table_play import sit_down


@pytest.fixture
def back_up(office, tmp_path_factory):
    def back_up():
        folder = tmp_path_factory.mktemp("copy")
        assert backups.back_up(office.data, folder) == (1, [])
        return folder

    return back_up


async def ruin_and_restore(office, backup, before_the_start=lambda: None):
    """Returns how many people were erased again."""
    await office.wait(2)
    await office.stop()
    shutil.rmtree(office.server.path(office.data).parent)
    erased = restore(backup, office.data, None).erased_again
    before_the_start()
    await office.start()
    await office.wait(0)
    return erased


async def erase(office, name):
    await talk(office, f"{name}: me erase\n{name}: [Erase my data] -> Erased")


def on_disk(office):
    return b"".join(each.read_bytes() for each in office.data.rglob("*") if each.is_file()).lower()


async def test_someone_erased_since_the_backup_is_erased_again(office, back_up):
    await office.say("zebedee", "drink rooibos")
    await office.play(ann="2C", zebedee="QH", bo="9C")
    await talk(office, "zebedee: fund pay £5 for teacakes\nzebedee: propose rule No crumbs")
    await sit_down(office, "party", "ann", "zebedee")
    await office.deal(zebedee="5C", bo="9C")
    backup = back_up()
    await erase(office, "zebedee")

    def already_gone():
        traces = ("zebedee", office.id("zebedee").lower(), "rooibos", "teacakes", "crumbs")
        assert [each for each in traces if each.encode() in on_disk(office)] == []

    assert await ruin_and_restore(office, backup, already_gone) == 1
    assert office.club["rounds"][0]["players"] == ["ann", "former:1", "bo"]
    assert office.club["fund"] == 500 and office.export()["games"][0]["status"] == "playing"
    assert await ruin_and_restore(office, backup, already_gone) == 1


async def test_a_later_backup_takes_its_erasures_to_a_new_machine(office, back_up, tmp_path):
    await office.say("zebedee", "drink rooibos")
    older = back_up()
    await erase(office, "zebedee")
    assert [restore(each, tmp_path / "new", None).erased_again for each in (back_up(), older)] == [
        0,
        1,
    ]


async def test_someone_who_came_back_before_the_backup_stays(office, back_up):
    await office.say("ann", "drink tea")
    before_they_came = back_up()
    await office.say("zebedee", "drink rooibos")
    await erase(office, "zebedee")
    await office.say("zebedee", "drink chai")
    assert await ruin_and_restore(office, back_up()) == 0 and "chai" in str(office.dump())

    assert await ruin_and_restore(office, before_they_came) == 0
    await office.say("zebedee", "drink oolong")
    assert await ruin_and_restore(office, back_up()) == 0 and "oolong" in str(office.dump())


async def test_a_file_that_was_started_afresh_owes_no_earlier_erasure(office, back_up):
    await office.say("zebedee", "drink rooibos")
    await erase(office, "zebedee")
    await office.wait(120)
    await office.bot.pool.close()
    shutil.rmtree(office.server.path(office.data).parent)
    await office.say("zebedee", "drink chai")
    assert await ruin_and_restore(office, back_up()) == 0


@pytest.mark.parametrize("erasing", [False, True])
async def test_a_game_whose_hands_have_been_shown_is_called_off(office, back_up, erasing):
    await sit_down(office, "party", "di", "ed")
    await talk(office, "bo: race quick\ncy: [Join]\nbo: [Start]")
    await talk(office, "bo: {move:2:ready.1}\ncy: {move:2:ready.1}\nbo: {move:2:draw.1}")
    backup = back_up()
    await office.wait(121)
    assert [each["status"] for each in office.export()["games"]] == ["playing", "finished"]
    if erasing:
        await erase(office, "cy")
    await ruin_and_restore(office, backup)
    party, race = office.export()["games"]
    assert (party["status"], race["abandoned_because"]) == ("playing", "restored")


def test_a_deed_whose_commit_fails_is_taken_back_and_a_cut_line_spoils_no_other(tmp_path):
    (path := tmp_path / "deeds.txt").write_text("\nerased 17")
    kept, failed = irreversible.erased("ann", 1.5), irreversible.erased("bo", 2.5)
    with irreversible.noted(path, [kept]):
        pass
    with pytest.raises(DiskFull), irreversible.noted(path, [failed]):
        raise DiskFull(path)
    assert irreversible.read(path) == [kept]
