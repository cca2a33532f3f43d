"""The running process: its tokens, its health, and stopping it."""

import asyncio
import json
import logging
import subprocess
import sys
from subprocess import DEVNULL, PIPE

import pytest

from bot.config import Config
from bot.core.clock import ManualClock
from bot.hosting.service import Service
from tests.support import processes
from tests.support.discord_stand_in import TOKEN
from tests.support.services import get, serving
from tests.support.slack_stand_in import APP_TOKEN, BOT_TOKEN


class Log(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = asyncio.Queue()

    def emit(self, record):
        self.lines.put_nowait(f"{getattr(record, 'platform', '')}: {record.getMessage()}")

    async def next(self, lines=1):
        async with asyncio.timeout(20):
            return sorted([await self.lines.get() for _ in range(lines)])


@pytest.fixture
def log(caplog):
    caplog.set_level("INFO", "teabot")
    logging.getLogger("teabot").addHandler(handler := Log())
    yield handler
    logging.getLogger("teabot").removeHandler(handler)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"SLACK_APP_TOKEN": ""}, "SLACK_APP_TOKEN is missing"),
        ({"SLACK_BOT_TOKEN": APP_TOKEN, "SLACK_APP_TOKEN": BOT_TOKEN}, "SLACK_BOT_TOKEN holds"),
        ({"SLACK_BOT_TOKEN": "xoxp-a-person"}, "SLACK_BOT_TOKEN should start with xoxb-"),
        ({"SLACK_BOT_TOKEN": "xoxb-revoked"}, "Slack rejected SLACK_BOT_TOKEN"),
        ({"SLACK_APP_TOKEN": "xapp-revoked"}, "Slack rejected SLACK_APP_TOKEN"),
    ],
)
async def test_a_bad_slack_token_is_named(tmp_path, slack_api, log, change, words):
    assert await Service(Config(tmp_path, slack_api.settings | change)).run() == 1
    (line,) = await log.next()
    assert words in line and "revoked" not in line and log.lines.empty()


@pytest.mark.parametrize(
    ("token", "words"),
    [
        (BOT_TOKEN, "DISCORD_TOKEN holds a Slack token"),
        ("a-client-secret", "DISCORD_TOKEN is not a bot token"),
        ("long.since.reset", "Discord rejected DISCORD_TOKEN"),
    ],
)
async def test_a_bad_discord_token_is_named_and_slack_carries_on(
    tmp_path, slack_api, discord_api, log, token, words
):
    settings = slack_api.settings | {"DISCORD_TOKEN": token}
    settings["TEABOT_HEALTH_PORT"] = str(port := processes.free_port())
    async with serving(tmp_path, settings):
        failed, started = await log.next(2)
        assert words in failed and started == "slack: started"
        ack = await slack_api.deliver(slack_api.command("UANN", "CTEA", "draw"))
        assert "You're in" in ack["payload"]["text"]
        status, body = await get(port, "/health")
        assert (status, json.loads(body)["platforms"]) == (503, {"slack": True, "discord": False})


async def test_both_run_in_one_process_until_discord_revokes_its_token(
    tmp_path, slack_api, discord_api, log
):
    async with serving(tmp_path, slack_api.settings | {"DISCORD_TOKEN": TOKEN}) as service:
        assert await log.next(2) == ["discord: started", "slack: started"]
        await discord_api.identified.get()
        assert "You're in" in await discord_api.command(1, "draw")
        assert "wants tea" in await discord_api.posts.get()

        await discord_api.until(lambda: discord_api.count("react"))
        await discord_api.close_socket(4004)
        assert "Check DISCORD_TOKEN" in (await log.next())[0]
        assert service.platforms() == {"slack": True, "discord": False}


async def test_a_platform_that_is_down_at_the_start_is_tried_again(tmp_path, slack_api, log):
    slack_api.fail("auth.test", 503)
    async with serving(tmp_path, slack_api.settings, clock := ManualClock(0)):
        assert "trying again in 1 s" in (await log.next())[0]
        clock.instant = 1
        clock.ring()
        assert await log.next() == ["slack: started"]


async def test_a_shard_connects_as_itself_and_leaves_slack_to_shard_0(
    tmp_path, slack_api, discord_api
):
    shard = {"DISCORD_TOKEN": TOKEN, "DISCORD_SHARD_COUNT": "4", "DISCORD_SHARD_IDS": "2"}
    async with serving(tmp_path, slack_api.settings | shard):
        assert (await discord_api.identified.get())["d"]["shard"] == [2, 4]
    assert slack_api.calls == []


async def test_a_real_process_is_watched_copied_not_doubled_and_stopped(tmp_path, slack_api):
    def beside(*args):
        return asyncio.to_thread(processes.teabot, tmp_path, *args, **slack_api.settings)

    settings = slack_api.settings | {"TEABOT_HEALTH_PORT": (port := processes.free_port())}
    async with processes.running(tmp_path, settings) as process:
        await slack_api.deliver(slack_api.command("UANN", "CTEA", "fund pay 5"))
        assert (await get(port, "/health"))[0] == 200
        counted = 'teabot_requests_total{outcome="done",platform="slack"} 1.0'
        assert counted in (await get(port, "/metrics"))[1]

        second, exported, copied = await asyncio.gather(
            beside("run"), beside("export", "t0office"), beside("backup", "copy")
        )
        assert second.returncode == 1 and "another teabot is running" in second.stderr
        assert json.loads(exported.stdout)["clubs"][0]["fund"] == 500
        assert copied.returncode == 0 and (tmp_path / "copy/slack/T0OFFICE.db").exists()

        await slack_api.deliver(slack_api.command("UANN", "CFUND", "fund pay 7"))
        await slack_api.until(
            lambda: any(
                "£12.00" in each.text for each in slack_api.messages.values() if each.thread
            )
        )
        process.terminate()
    assert process.returncode == 0
    assert any("£12.00" in each.text for each in slack_api.messages.values() if not each.to)
    assert [json.loads(line)["message"] for line in process.log.splitlines()] == ["started"]


@pytest.mark.parametrize(("args", "stdin"), [(["run"], DEVNULL), (["run"], PIPE), ([], DEVNULL)])
def test_with_no_token_and_no_terminal_it_fails(tmp_path, args, stdin):
    done = subprocess.run(
        [sys.executable, *processes.TEABOT, *args],
        stdin=stdin,
        capture_output=True,
        cwd=tmp_path,
        env=processes.environment({"TEABOT_DATA": tmp_path / "data"}),
    )
    assert done.returncode == 1 and b"No Slack or Discord token is set" in done.stderr
    assert not (tmp_path / "data").exists()
