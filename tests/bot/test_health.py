"""/health says whether a tap would be saved."""

import json
import os
import shutil

import pytest

from bot.config import Config
from bot.hosting import doctor, health
from storage.folder import Server, delete
from tests.support import mishaps, processes
from tests.support.services import get


@pytest.fixture
async def ask(chat):
    await chat.say("ann", "fund pay 5")
    await chat.restart(outage=5)
    config = Config(chat.data, {"TEABOT_HEALTH_PORT": str(port := processes.free_port())})
    monitor = await health.serve(config, chat.bot, lambda: {chat.platform: True})

    async def ask():
        status, body = await get(port, "/health")
        said = json.loads(body)
        assert said["ok"] is (status == 200)
        return status, said["not_saving"], list(said["files"].values())

    assert await ask() == (200, None, [])
    chat.patient = False
    yield ask
    await monitor.cleanup()


async def test_it_fails_while_the_disk_is_full_with_no_tap_to_tell_it(ask):
    with mishaps.disk_full():
        assert await ask() == (503, "the data folder cannot be written: its disk is full", [])
    assert await ask() == (200, None, [])


async def test_it_fails_while_the_only_file_is_locked_and_recovers_with_no_tap(chat, ask):
    with mishaps.locked(chat):
        await chat.say("ann", "fund pay 1")
        assert await ask() == (
            503,
            "no server's file can be used",
            ["another program has it locked"],
        )
    assert await ask() == (200, None, [])


@mishaps.needs_root
async def test_it_fails_while_the_only_file_has_the_wrong_owner(chat, ask):
    mishaps.give_away(chat.data)
    os.chown(chat.server.path(chat.data), 0, 0)
    with mishaps.as_the_service():
        status, _, (why,) = await ask()
    assert status == 503 and "belongs to root" in why
    assert await ask() == (200, None, [])


@pytest.mark.parametrize("ruin", [lambda raw: b"crumbs" * 999, lambda raw: raw[:20_000]])
async def test_it_fails_when_the_only_file_is_ruined(chat, ask, ruin):
    await chat.bot.pool.close()
    (path := chat.server.path(chat.data)).write_bytes(ruin(path.read_bytes()))
    status, _, (why,) = await ask()
    assert status == 503 and "it is corrupt" in why


@pytest.mark.parametrize("chat", ["discord"], indirect=True)
async def test_one_bad_file_among_many_is_reported_without_failing(chat, ask):
    for number in range(3):
        shutil.copy(chat.server.path(chat.data), Server("discord", f"{number}").path(chat.data))
    Server("discord", "1").path(chat.data).write_bytes(b"crumbs" * 999)
    status, not_saving, (why,) = await ask()
    assert (status, not_saving) == (200, None) and "it is corrupt" in why


@pytest.mark.parametrize("tap_first", [False, True])
async def test_a_file_that_is_deleted_in_use_takes_no_more_payments(chat, ask, tap_first):
    await chat.say("ann", "fund pay 1")
    delete(chat.server.path(chat.data))
    if tap_first:
        assert "can't read" in await chat.say("ann", "fund pay 20")
    status, _, (why,) = await ask()
    assert status == 503 and "deleted or moved" in why
    assert not chat.server.path(chat.data).exists()


async def test_doctor_names_a_lock_too(chat, ask, monkeypatch):
    monkeypatch.setattr("storage.probing._LOCK_WAIT", 0)
    with mishaps.locked(chat):
        faults = doctor.examine(Config(chat.data), chat.data / ".env")
    assert "another program has it locked" in faults["server files"]
