"""`teabot doctor --live`."""

import asyncio
import io

import pytest

from bot.config import Config, load
from bot.hosting import setup
from bot.hosting.live_check import try_out
from tests.support.discord_stand_in import CHANNEL, GUILD, TOKEN

STEPS = ["post", "edit", "thread", "react", "picture", "delete"]


async def steps(capsys, folder, settings, channel):
    well = await asyncio.to_thread(try_out, Config(folder, settings), channel)
    lines = capsys.readouterr().out.splitlines()
    assert well == all(each.startswith("ok") for each in lines)
    return dict(each[6:].split(": ", 1) for each in lines)


@pytest.mark.parametrize("missing", [None, "reactions:write"])
async def test_on_slack_it_names_a_missing_scope_and_cleans_up(
    tmp_path, slack_api, capsys, missing
):
    slack_api.scopes = [each for each in slack_api.scopes if each != missing]
    # Slack allows a short burst, which the stand-in does not.
    slack_api.now, slack_api.scan_time = iter(range(10**6)).__next__, 0
    said = await steps(capsys, tmp_path, slack_api.settings, "https://x.slack.com/archives/CTEA")
    assert list(said) == STEPS and (missing or "it worked") in said.pop("react")
    assert set(said.values()) == {"it worked"}
    assert [each.deleted for each in slack_api.messages.values()] == [True, True]


async def test_on_discord_it_names_a_missing_permission_and_cleans_up(
    tmp_path, discord_api, capsys
):
    discord_api.fail("thread", 403, 50013)
    link = f"https://discord.com/channels/{GUILD}/{CHANNEL}"
    said = await steps(capsys, tmp_path, {"DISCORD_TOKEN": TOKEN}, link)
    assert list(said) == STEPS and "Create Public Threads" in said.pop("thread")
    assert set(said.values()) == {"it worked"}
    assert [each.deleted for each in discord_api.messages.values()] == [True]


async def test_a_channel_that_it_cannot_use_is_explained(tmp_path, slack_api, capsys):
    slack_api.channels["CBOARD"].private = True
    assert "/invite" in (await steps(capsys, tmp_path, slack_api.settings, "CBOARD"))["post"]
    assert "copy its link" in (await steps(capsys, tmp_path, slack_api.settings, "#tea"))["live"]


async def test_setup_offers_it_last(tmp_path, discord_api, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"n\ny\n{TOKEN}\n{CHANNEL}\n\n"))
    env = tmp_path / ".env"
    assert await asyncio.to_thread(setup.walk_through, load({}, env), env)
    assert capsys.readouterr().out.count("it worked") == len(STEPS)
