"""The process that draws: when it hangs, and when the host has turned it off."""

import asyncio
import json
import os
import signal
import sys

import pytest

from benchmarks.figure import children_of
from bot.chat.message import Group, Item, Picture
from bot.pictures import drawing
from tests.support import processes

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs SIGSTOP and /proc")


def picture_of(name):
    return Picture("bars", (), (Group("", (Item(name, value=1),)),))


@linux_only
async def test_a_hung_worker_is_logged_and_replaced(monkeypatch, caplog):
    await drawing.draw(picture_of("before"))
    (hung := drawing.WORKER.process).send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch, pytest.raises(drawing.DrawingFailed):
        patch.setattr(drawing, "HUNG_AFTER", 0)
        await drawing.draw(picture_of("during"))
    assert (await drawing.draw(picture_of("during")))[1:4] == b"PNG"
    assert hung.returncode == -signal.SIGKILL and "hung, and is being replaced" in caplog.text


@linux_only
async def test_a_hung_worker_does_not_block_the_exit(tmp_path, slack_api):
    async with processes.running(tmp_path, slack_api.settings) as process:
        (worker,) = children_of(process.pid)
        os.kill(worker, signal.SIGSTOP)
        for user, words in [("UANN", "draw"), ("UBO", "draw"), ("UANN", "reveal")]:
            await slack_api.deliver(slack_api.command(user, "CTEA", words))
        await slack_api.deliver(slack_api.command("UBO", "CTEA", "reveal"))
        await slack_api.until(
            lambda: any("makes the tea" in each.text for each in slack_api.messages.values())
        )
        process.terminate()
        assert await asyncio.wait_for(process.wait(), drawing.HUNG_AFTER / 2) == 0


@pytest.mark.parametrize(("setting", "drawn"), [("", True), ("Off", False), ("false", False)])
def test_a_host_can_turn_pictures_off(tmp_path, setting, drawn):
    lines = ["ann: /tea rules", "ann: [Post it as a picture]"]
    done = processes.teabot(tmp_path, "console", "--json", lines=lines, TEABOT_PICTURES=setting)
    last = [each for each in map(json.loads, done.stdout.splitlines()) if "to" in each][-1]
    assert "How to play" in last["text"] and bool(last["picture"]) is drawn
