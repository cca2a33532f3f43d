"""The backups that teabot takes by itself."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from bot.config import Config
from bot.hosting import doctor, upkeep
from bot.hosting.restoring import restore
from storage import own_backups
from storage.connection import reading
from storage.folder import Server
from storage.own_backups import DAY
from tests.bot.test_backups import fill
from tests.storage.test_formats import unpack
from tests.support import mishaps
from tests.support.processes import teabot


def kept(data):
    return sorted(each.name for each in (data / "backups").iterdir() if each.is_dir())


def format_of(path):
    with reading(path) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


async def test_one_is_taken_each_day_and_erased_data_is_gone_from_them_in_seven(office):
    def any_holds(words):
        return any(words in each.read_bytes() for each in office.data.glob("backups/*/*/*.db"))

    await office.say("zebedee", "drink rooibos")
    upkeep.keep_up(Config(office.data), office.bot, [office.platform])
    await office.say("zebedee", "me erase")
    await office.press("zebedee", "Erase my data")
    await office.wait(7 * DAY - 60)
    assert any_holds(b"rooibos") and len(kept(office.data)) == 7
    await office.wait(60)
    assert not any_holds(b"rooibos")
    await office.wait(3 * DAY)
    assert [each[6:14] for each in kept(office.data)] == [f"202703{n:02}" for n in range(6, 13)]


def test_a_ruined_files_last_good_copy_outlives_the_week(tmp_path, caplog):
    config = Config(data := fill(tmp_path / "data", 2))
    upkeep.back_up_daily(config, 0)
    (data / "slack/T1.db").write_bytes(b"crumbs" * 999)
    for day in range(1, 12):
        newest = upkeep.back_up_daily(config, day * DAY)
    assert len(kept(data)) == 7 and "a file was not backed up" in caplog.text
    assert own_backups.last_good(data)[0] == 0
    remark = "slack/T1.db is an older copy, from daily-19700101T000000Z"
    assert restore(newest, data, "T1").remarks == [remark]
    assert format_of(data / "slack/T1.db") == 3


def test_with_too_little_room_it_is_skipped_and_the_newest_stays(tmp_path, caplog):
    config = Config(data := fill(tmp_path / "data", 2))
    (data / "backups/daily-mine").mkdir(parents=True)
    for day in range(3):
        upkeep.back_up_daily(config, day * DAY)
    with mishaps.free_space(5_200_000):
        assert upkeep.back_up_daily(config, 30 * DAY) is None
    assert kept(data) == ["daily-19700103T000000Z", "daily-mine"]
    assert "MB free on the bot's disk, which has 5.2" in caplog.records[-1].why


def test_one_that_fails_is_stopped_or_is_empty_leaves_nothing_behind(tmp_path, caplog):
    config = Config(data := fill(tmp_path / "data", 2))
    with mishaps.writes_fail(past=40_000):
        upkeep.back_up_daily(config, 0)
    upkeep.back_up_daily(config, 0, stopping=iter([False, True]).__next__)
    for path in data.glob("slack/*"):
        path.write_bytes(b"crumbs" * 999)
    upkeep.back_up_daily(config, 0)
    assert kept(data) == [] and caplog.text.count("the daily backup was skipped") == 3


def test_one_dated_by_a_wrong_clock_holds_up_no_other(tmp_path):
    config = Config(data := fill(tmp_path / "data", 1))
    assert [bool(upkeep.back_up_daily(config, at)) for at in (365 * DAY, 0, 9)] == [1, 1, 0]
    assert kept(data) == ["daily-19700101T000000Z"]


def test_they_can_be_switched_off(tmp_path):
    upkeep.back_up_daily(Config(data := fill(tmp_path / "data", 1)), 0)
    upkeep.back_up_daily(Config(data, {"TEABOT_BACKUPS": "off"}), 7 * DAY)
    assert kept(data) == []


def test_doctor_says_when_the_last_good_one_was(tmp_path, capsys):
    def examined():
        faults = doctor.examine(config, tmp_path / ".env")
        return "backups" not in faults, capsys.readouterr().out.splitlines()[-1]

    config = Config(data := fill(tmp_path / "data", 1))
    assert examined() == (
        True,
        "ok    backups: there has been no good one yet. teabot takes one daily",
    )
    upkeep.back_up_daily(config, time.time() - 3 * DAY)
    well, said = examined()
    assert not well and "was 3 days ago" in said
    folder = upkeep.back_up_daily(config, time.time() - 7200)
    well, said = examined()
    assert well and "was 2 hours ago" in said and str(folder) in said
    teabot(tmp_path, "backup", "mine")
    assert f"{tmp_path / 'mine'}. teabot" in examined()[1]
    shutil.rmtree(tmp_path / "mine")
    assert "no longer there" in examined()[1]
    with mishaps.free_space(5_000_000):
        assert "The next will be skipped" in examined()[1]
    assert len(kept(data)) == 2


@pytest.mark.parametrize("format", [1, 2])
def test_a_file_is_copied_before_it_is_migrated(tmp_path, format):
    path = unpack(format, tmp_path / "data")
    assert teabot(tmp_path, "console", TEABOT_BACKUPS="off").stderr == ""
    assert format_of(path) == 3 and kept(tmp_path / "data") == ["before-format-3"]
    assert teabot(tmp_path, "restore", "data/backups/before-format-3").returncode == 0
    assert format_of(path) == format


async def test_an_idle_servers_file_is_migrated_at_the_first_start(discord):
    await discord.stop()
    path = Server("discord", "7").path(discord.data)
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(unpack(2, discord.data), path)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "DELETE FROM timers; DELETE FROM outbox; UPDATE games SET ended_at = 1;"
            "UPDATE rounds SET status = 'abandoned' WHERE status = 'open'"
        )
    await discord.start()
    await discord.wait(0)
    assert format_of(path) == 3
    copy = discord.data / "backups/before-format-3"
    assert format_of(copy / "discord/7.db") == 2
    own_backups.prune(discord.data, time.time() + 6 * DAY, sparing=None)
    assert copy.exists()
    own_backups.prune(discord.data, time.time() + 7 * DAY, sparing=None)
    assert not copy.exists()


def test_a_file_that_has_gone_is_named_while_a_backup_holds_it(tmp_path, caplog):
    config = Config(data := fill(tmp_path / "data", 2))
    folder = upkeep.back_up_daily(config, 0)
    (data / "slack/T1.db").unlink()
    upkeep.back_up_daily(config, DAY)
    said = doctor.examine(config, tmp_path / ".env")["server files"]
    assert f"T1.db is gone. Its last copy is in {folder}" in said and "T1.db is gone" in caplog.text
