"""In Socket Mode an uninstall ends the only token, and the data must still be deleted."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from bot.config import Config
from bot.core.clock import ManualClock
from bot.hosting import doctor, upkeep
from storage import irreversible, own_backups
from storage.own_backups import DAY
from tests.support.processes import teabot


async def uninstall(slack, *, revoked=True):
    await slack.play(ann="2C", bo="9C")
    await slack.say("bo", "me erase")
    await slack.press("bo", "Erase my data")
    upkeep.back_up_daily(Config(slack.data), time.time())
    teams = dict(slack.slack.teams)
    if revoked:
        slack.slack.teams.clear()
    await slack.deliver(slack.slack.event({"type": "app_uninstalled"}))
    await slack.stop()
    return teams


def move_the_deadline(slack, seconds):
    with closing(sqlite3.connect(slack.server.path(slack.data))) as db, db:
        db.execute("UPDATE timers SET due = ? WHERE kind = 'uninstalled'", (time.time() + seconds,))


def command(slack, *args, **settings):
    return asyncio.to_thread(teabot, slack.data.parent, *args, **settings)


def left(slack):
    return [each.name for each in slack.data.rglob(f"{slack.server.id}*")]


@pytest.mark.parametrize("name", ["doctor", "backup", "console", "run"])
async def test_any_command_deletes_it_once_its_time_is_up(slack, name):
    await uninstall(slack)
    move_the_deadline(slack, DAY)
    upkeep.delete_uninstalled(slack.data, time.time())
    assert slack.server.path(slack.data).exists()
    move_the_deadline(slack, -1)
    done = await command(slack, name, **slack.slack.settings)
    assert "deleted an uninstalled server's data" in done.stderr and left(slack) == []


async def test_a_start_deletes_what_an_earlier_run_did_not_know_was_uninstalled(slack):
    await uninstall(slack, revoked=False)
    move_the_deadline(slack, -1)
    # Slack still took the token, so the event may have come late, after a reinstall.
    await command(slack, "doctor")
    assert slack.server.path(slack.data).exists()
    slack.slack.teams.clear()
    done = await command(slack, "run", **slack.slack.settings)
    assert done.returncode == 1 and "deleted an uninstalled" in done.stderr and left(slack) == []


async def test_doctor_says_when_it_will_be_deleted(slack, capsys):
    await uninstall(slack)
    doctor.examine(Config(slack.data), slack.data / ".env")
    assert "was uninstalled, and is deleted after 2027-04-01" in capsys.readouterr().out


async def test_a_reinstall_in_time_keeps_it(slack):
    teams = await uninstall(slack)
    slack.slack.teams.update(teams)
    await slack.start()
    move_the_deadline(slack, -1)
    upkeep.delete_uninstalled(slack.data, time.time())
    assert len(slack.club["rounds"]) == 1


async def test_a_bot_that_runs_on_for_discord_deletes_it(slack):
    await uninstall(slack)
    slack.clock = ManualClock(slack.clock.now() + 29 * DAY)
    upkeep.keep_up(Config(slack.data), bot := slack.new_bot(), ["slack"])
    await bot.tasks.finish()
    assert left(slack)
    await bot.clock.run_to(bot.clock.now() + DAY, bot.tasks.finish)
    assert left(slack) == []


async def test_a_deletion_that_fails_does_not_stop_the_daily_backup(slack, caplog):
    await uninstall(slack)
    # A folder where its file should be, in a backup that is about to be pruned.
    (old,) = (slack.data / "backups").glob("daily-*")
    (stuck := irreversible.path_of(old, slack.server)).unlink()
    stuck.mkdir()
    slack.clock = ManualClock(now := slack.clock.now() + 31 * DAY)
    upkeep.keep_up(Config(slack.data), bot := slack.new_bot(), ["slack"])
    await bot.tasks.finish()
    assert own_backups.last_good(slack.data)[0] == pytest.approx(now, abs=1)
    assert "an uninstalled server's data was not deleted" in caplog.text
