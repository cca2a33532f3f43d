"""A host's worst week, on the real process: an upgrade, an erasure, a ruined file and a restore."""

import asyncio
import io
import json
import subprocess
import tarfile

import pytest

from tests.support import processes
from tests.support.remote import on_both
from tests.support.services import get

RELEASE_2 = "a467eed"
ANN, BO, ZED = 1, 2, 3


@pytest.fixture
def release_2(tmp_path):
    try:
        archive = subprocess.check_output(["git", "archive", RELEASE_2], cwd=processes.ROOT)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("it needs git, and a clone with its history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(folder := tmp_path / "release-2")
    return folder


@on_both
async def test_the_drill(remote, release_2, tmp_path):
    port, data, zed = processes.free_port(), tmp_path / "data", remote.person(ZED)
    path = remote.server.path(data)

    def running(**more):
        settings = remote.settings | {"TEABOT_HEALTH_PORT": port, "TEABOT_PICTURES": "off"} | more
        remote.api.connected.clear()
        return processes.running(tmp_path, settings, ("-m", "tests.support.aimed", remote.api.url))

    async def teabot(*args, exits_with=0):
        done = await asyncio.to_thread(processes.teabot, tmp_path, *args)
        assert done.returncode == exits_with, done.stdout + done.stderr
        return done.stdout

    async def until_shown(words):
        await remote.api.until(lambda: remote.saying(words))

    async with running(PYTHONPATH=release_2):
        await remote.api.connected.wait()
        await remote.say(ZED, 1, "drink rooibos")
        await remote.say(ZED, 1, "fund pay 5")
        for person in (ANN, BO):
            await remote.say(person, 2, "draw")
        await until_shown("wants tea")
    assert path.read_bytes()[60:64] == bytes([0, 0, 0, 2])

    async with running() as process:
        await remote.api.connected.wait()
        await remote.say(ANN, 3, "fund pay 2")
        assert (await get(port, "/health"))[0] == 200
        assert f"1 file(s) from {data}" in await teabot("backup", "copy")
        assert b"rooibos" in remote.server.path(tmp_path / "copy").read_bytes()

        await remote.tap(ZED, 1, f"erase:{zed}")
        # A request waits for the timers that are due, so the file has been rewritten after this.
        await remote.say(BO, 3, "drink tea")
        with path.open("r+b") as file:
            file.write(b"crumbs" * 10_000)
        status, body = await get(port, "/health")
        assert status == 503 and "corrupt" in json.loads(body)["files"][str(remote.server)]
    assert "took the daily backup" in process.log
    assert remote.server.path(data / "backups/before-format-3").read_bytes()[63] == 2
    assert "teabot restore" in await teabot("doctor", exits_with=1)

    assert "Erased 1 person(s) again" in await teabot("restore", "copy")
    async with running():
        await remote.api.connected.wait()
        await remote.say(ANN, 2, "reveal")
        await until_shown("makes the tea")
        await remote.say(BO, 4, "fund pay 1")
        assert (await get(port, "/health"))[0] == 200
    exported = await teabot("export", remote.server.id)
    (club,) = json.loads(exported)["clubs"]
    assert (club["fund"], club["ledger"][0]["author"]) == (800, "former:1")
    assert club["rounds"][0]["players"] == [remote.person(ANN), remote.person(BO)]
    assert f'"{zed}"' not in exported and b"rooibos" not in path.read_bytes()
    assert "MEND" not in await teabot("doctor")
