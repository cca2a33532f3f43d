"""A platform is one entry, and its files are found on disk."""

import asyncio
import json
import logging
import shutil
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from functools import partial

import pytest

from bot.config import ConfigError
from bot.hosting import backups, logs, settings
from bot.hosting.platforms import PLATFORMS
from storage.errors import Owned
from storage.ownership import Ownership, Share
from tests.support import processes, toy_platform
from tests.support.services import get, serving
from tests.support.toy_platform import KEY, TOY

FIXTURE = processes.ROOT / "tests/fixtures/format-2.db"


@pytest.fixture
def toy(monkeypatch, tmp_path):
    monkeypatch.setitem(PLATFORMS, TOY.name, TOY)
    monkeypatch.setattr(toy_platform, "chat", toy_platform.Chat())
    (tmp_path / ".env").write_text(f"TOY_KEY={KEY}\nTEABOT_PICTURES=off\n")
    return toy_platform.chat


@pytest.fixture
def teabot(command):
    return partial(command, "--data", "data")


@asynccontextmanager
async def running(folder, **environ):
    values = settings.load(environ, folder / ".env").values
    async with asyncio.timeout(20), serving(folder / "data", values):
        yield


def put(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(FIXTURE, folder / name)


def files(folder):
    return sorted(each.relative_to(folder).as_posix() for each in folder.rglob("*.db"))


async def test_a_new_platform_runs_and_is_watched(toy, tmp_path):
    async with running(tmp_path, TEABOT_HEALTH_PORT=str(port := processes.free_port())):
        assert "You're in" in await toy.say("ann", "draw")
        assert "wants tea" in await toy.shared.get()
        status, body = await get(port, "/health")
        assert (status, json.loads(body)["platforms"]) == (200, {"toy": True})
        assert 'teabot_connected{platform="toy"} 1.0' in (await get(port, "/metrics"))[1]


async def test_a_new_platform_is_examined_exported_backed_up_and_restored(toy, teabot, tmp_path):
    async def fund():
        return json.loads((await teabot("export", "attic")).stdout)["clubs"][0]["fund"]

    async with running(tmp_path, TOY_ROOM="attic"):
        await toy.say("ann", "fund pay 5")
        examined = (await teabot("doctor")).stdout
        assert "ok    TOY_KEY: it fits" in examined and "server files: 1 checked" in examined
        assert (await teabot("backup", "copy")).exit_code == 0
        assert files(tmp_path / "copy") == ["toy/attic.db"]
        await toy.say("ann", "fund pay 2")
        assert await fund() == 700
        with pytest.raises(Owned, match="running on the toy files"):
            await teabot("restore", "copy")
    assert "Restored 1 file" in (await teabot("restore", "copy")).stdout
    assert await fund() == 500


async def test_a_new_platforms_settings_are_set_up_checked_and_kept_secret(toy, teabot, tmp_path):
    (env := tmp_path / ".env").write_text("TOY_KEY=bent\nTOY_ROM=attic\n")
    examined = await teabot("doctor")
    assert examined.exit_code == 1 and "MEND  TOY_KEY: TOY_KEY does not fit" in examined.stdout
    assert "Did you mean TOY_ROOM?" in examined.stdout

    await teabot("setup", typed=f"n\nn\ny\n{KEY}\n\n")
    assert env.read_text() == f"TOY_ROM=attic\nTOY_KEY={KEY}\n"
    formatter = logs.Formatter(settings.load({}, env), as_json=False)
    record = logging.makeLogRecord({"name": "teabot", "msg": f"tried {KEY}"})
    assert formatter.format(record).endswith("tried [secret]")


async def test_files_are_found_for_a_platform_that_is_not_entered(teabot, tmp_path):
    assert "toy" not in PLATFORMS
    put(data := tmp_path / "data", "slack/T1.db", "toy/attic.db")
    assert "2 checked" in (await teabot("doctor")).stdout
    assert json.loads((await teabot("export", "attic")).stdout)["clubs"]
    await teabot("backup", "copy")
    shutil.rmtree(data / "toy")
    with Ownership(data, [Share("yo-yo", 1, 2)]), pytest.raises(Owned, match="yo-yo"):
        await teabot("restore", "copy")
    await teabot("restore", "copy", "--server", "attic")
    assert files(data) == files(tmp_path / "copy") == ["slack/T1.db", "toy/attic.db"]


async def test_backups_and_strays_in_the_data_folder_are_no_platforms(teabot, tmp_path):
    put(data := tmp_path / "data", "slack/T1.db", "old/T1.db", "slack.bak/T2.db", "T3.db")
    put(data, "backups/slack/T4.db", "backups/slack-installations.db", "replaced/1/slack/T5.db")
    (data / "notes").mkdir()
    (data / "notes/Thumbs.db").write_bytes(b"crumbs" * 100)
    with closing(sqlite3.connect(data / "notes/mine.db")) as db:
        db.execute("CREATE TABLE mine (words)")

    backed_up, examined = await teabot("backup", "copy"), await teabot("doctor")
    assert (backed_up.exit_code, examined.exit_code) == (0, 0)
    assert files(tmp_path / "copy") == ["slack/T1.db"] and "1 checked" in examined.stdout
    for said in (backed_up.stderr, examined.stderr):
        assert "as no platform's: T3.db, notes, old, slack.bak.\n" in said
    assert str(backups.known_server(data, "t1")) == "slack/T1"


def test_an_id_on_two_platforms_is_not_guessed(tmp_path):
    put(tmp_path, "discord/7.db", "toy/7.db", "toy/8.db")
    with pytest.raises(ConfigError, match="discord/7 or toy/7"):
        backups.known_server(tmp_path, "7")
    assert str(backups.known_server(tmp_path, "toy/7")) == "toy/7"


@pytest.mark.parametrize(
    ("environ", "libraries"), [({}, "[]"), ({"DISCORD_TOKEN": "malformed"}, "['discord']")]
)
def test_only_a_platform_in_use_has_its_library_imported(tmp_path, environ, libraries):
    program = (
        "import sys, bot.cli, bot.hosting.service, bot.hosting.setup\n"
        "bot.cli.app(['--data', 'data', 'doctor'], standalone_mode=False)\n"
        "print(sorted({'discord', 'slack_bolt', 'slack_sdk'} & set(sys.modules)))"
    )
    said = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, env=processes.environment(environ), text=True
    )
    assert said.splitlines()[-1] == libraries
