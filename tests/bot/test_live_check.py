"""`teabot doctor --live`."""

import asyncio
import io
from itertools import count

import aiohttp
import pytest

from bot.config import Config
from bot.hosting import live_check, setup
from bot.hosting.settings import load
from bot.slack.api import Workspace
from bot.slack.installations import Installations
from tests.support import processes, slack_over_http
from tests.support.discord_stand_in import CHANNEL, GUILD, TOKEN
from tests.support.remote import connected, on_both
from tests.support.slack_payloads import BOT_USER, TEAM
from tests.support.slack_stand_in import BOT_TOKEN

SEEN = ["picture showed", "phone buzzed"]
on_slack = pytest.mark.parametrize("platform", ["slack"])


class Host:
    """Runs the check in a thread, and presses its button when asked to."""

    def __init__(self, remote, folder, monkeypatch, capsys):
        self.remote, self.folder, self.patch, self.capsys = remote, folder, monkeypatch, capsys
        self.settings, self.channel = remote.settings, remote.channel(1)
        if remote.server.platform == "slack":
            # Slack allows a short burst, which the stand-in does not.
            remote.api.now, remote.api.scan_time = count().__next__, 0
            remote.api.channels["C0TEA"].member = True
            self.channel = "https://x.slack.com/archives/C0TEA"
        else:
            self.channel = f"https://discord.com/channels/{GUILD}/{self.channel}"

    async def check(self, typed, press=None, faults=()):
        self.patch.setattr("sys.stdin", io.StringIO(typed))
        asked, loop = asyncio.Event(), asyncio.get_running_loop()

        def noticing(words="", **more):
            print(words, **more)
            if "I wait" in words:
                loop.call_soon_threadsafe(asked.set)

        self.patch.setattr(live_check, "print", noticing, raising=False)
        config = Config(self.folder, self.settings)
        async with asyncio.timeout(30), asyncio.TaskGroup() as group:
            running = group.create_task(
                asyncio.to_thread(live_check.try_out, config, self.channel, dict(faults))
            )
            if press:
                await asked.wait()
                await press(1, *self.remote.saying("Press this button"))
        said, _, self.report = self.capsys.readouterr().out.partition("paste this.")
        self.said = said
        lines = dict(each.partition(": ")[::2] for each in self.report.splitlines() if ": " in each)
        assert running.result() == ("Failed" not in lines)
        return lines


@pytest.fixture
def host(remote, tmp_path, monkeypatch, capsys):
    return Host(remote, tmp_path, monkeypatch, capsys)


@on_both
async def test_it_hears_a_press_and_leaves_an_edited_pictured_ping_up(host, remote, platform):
    report = await host.check("y\n" * 5, remote.press_first)
    steps = ["post", "press", "thread", "react", "upload", "picture", "edit", "share"]
    steps += ["picture showed", "share showed", "phone buzzed", "delete"]
    steps = [each for each in steps if platform == "slack" or "share" not in each]
    assert report == {"Worked": ", ".join(steps)} and remote.api.faults == []
    (left,) = remote.shared()
    assert left.pinged == {remote.person(1)} and "Edited." in left.text
    if platform == "slack":
        assert len(left.posted_with) == len(remote.api.kept_files()) == 1
    else:
        assert left.body["attachments"]


@on_both
async def test_it_believes_the_host_and_not_the_platforms_ok(host, remote):
    await host.check("y\ny\nn\nn\nn\n", remote.press_first)
    assert all(f"Failed: {each}" in host.report for each in SEEN)


@on_both
async def test_a_press_that_never_arrives_is_a_failure(host, monkeypatch):
    monkeypatch.setattr(live_check, "PRESS_WITHIN", 0)
    report = await host.check("y\ny\ny\n")
    assert "no press arrived" in report["Failed"] and "Interact" in report["Failed"]
    assert report["Not checked"] == "phone buzzed"


@on_both
async def test_with_nobody_there_it_says_what_was_not_checked(host, remote, platform):
    remote.api.fail(
        *{"slack": ("reactions.add", "missing_scope"), "discord": ("thread", 403)}[platform]
    )
    report = await host.check("")
    assert {"press", *SEEN} <= set(report["Not checked"].split(", ")) and len(remote.shared()) == 1
    assert {"slack": "reactions:write", "discord": "Create Public"}[platform] in report["Failed"]


@on_slack
async def test_beside_a_running_bot_it_takes_no_press_and_asks_instead(host, remote, tmp_path):
    now = remote.api.now
    async with connected(remote, tmp_path):
        remote.api.now = now
        report = await host.check("y\ny\nann\n<@U012AB3CD>\ny\ny\ny\ny\n")
    assert "Another teabot" in host.said and list(report) == ["Worked"]
    assert remote.shared()[0].pinged == {"U012AB3CD"}


@on_slack
async def test_over_http_it_listens_on_the_bots_port(host, remote, tmp_path):
    host.settings = slack_over_http.settings(remote.api, port := processes.free_port())
    await Installations(tmp_path, {})._run(
        "INSERT INTO installations VALUES (?, ?, ?)", *Workspace(TEAM, BOT_TOKEN, BOT_USER)[:3]
    )

    async def press(user, message):
        envelope = remote.api.press("UANN", message, message.elements[0]["action_id"])
        async with aiohttp.ClientSession() as session:
            forged = await slack_over_http.deliver(session, port, envelope, secret="another")
            real = await slack_over_http.deliver(session, port, envelope)
        assert (forged[0], real[0]) == (401, 200)

    assert list(await host.check("y\n" * 5, press)) == ["Worked"] and "HTTP" in host.report


@on_slack
@pytest.mark.parametrize(
    ("channel", "why"),
    [("C0BOARD", "/invite"), ("#tea", "copy its link"), ("T0OTHER/C0TEA", "not installed")],
)
async def test_a_channel_that_it_cannot_use_is_explained_with_no_id(host, remote, channel, why):
    remote.api.channels["C0BOARD"].private, host.channel = True, channel
    assert why in (await host.check("y\n"))["Failed"]
    assert not any(each in host.report for each in ("C0", TEAM, "xoxb", "xapp"))


@on_both
async def test_no_means_no(host, remote):
    assert await host.check("n\n") == {"Not checked": "live"} and not remote.api.messages
    report = await host.check("y\nn\ny\ny\n", remote.press_first)
    assert report["Not checked"] == "phone buzzed" and not remote.shared()[0].pinged


@on_slack
async def test_a_lost_answer_pings_once_and_what_is_left_up_is_named(host, remote):
    remote.api.fail("chat.postMessage", None, None, "drop-after")
    remote.api.fail("chat.delete", "internal_error")
    await host.check("y\n" * 5, remote.press_first, {"SLACK_APP_TOKEN": "it is rejected"})
    for words in ("may have worked", "still up", "Failed: SLACK_APP_TOKEN"):
        assert words in host.report
    assert [bool(each.pinged) for each in remote.shared()] == [False, True]


async def test_setup_offers_it_last(tmp_path, discord_api, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"n\ny\n{TOKEN}\n{CHANNEL}\n"))
    env = tmp_path / ".env"
    assert await asyncio.to_thread(setup.walk_through, load({}, env), env)
    assert "Worked: post, thread, react, upload, picture, edit, delete" in capsys.readouterr().out
