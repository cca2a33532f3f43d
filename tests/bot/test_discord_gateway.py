"""Discord's gateway: odd events, dropped sockets and the day's identifies."""

import asyncio

import pytest

from bot.config import Config, ConfigError
from bot.core.clock import ManualClock
from bot.discord import gateway
from bot.discord.shards import Shards
from tests.support.discord_stand_in import TOKEN
from tests.support.services import serving

SETTINGS, DAY = {"DISCORD_TOKEN": TOKEN}, 86400


class WatchedClock(ManualClock):
    def __init__(self):
        super().__init__(0)
        self._waiting = asyncio.Event()

    def call_at(self, instant, callback):
        # The hourly look at the backups is no wait of the gateway's.
        if callback.__module__ != "bot.hosting.upkeep":
            super().call_at(instant, callback)
            self._waiting.set()

    async def end_the_next_wait(self):
        """Returns how long it was."""
        await asyncio.wait_for(self._waiting.wait(), 10)
        self._waiting.clear()
        before, self.instant = self.instant, self.next_alarm
        self.ring()
        return self.instant - before


@pytest.fixture
def clock(discord_api, monkeypatch):
    for module in ("bot.discord.rate_limits", "tests.support.discord_stand_in"):
        monkeypatch.setattr(f"{module}.A_SECOND", 10_000)
    discord_api.now = (clock := WatchedClock()).now
    return clock


@pytest.mark.tracebacks
async def test_an_event_that_cannot_be_parsed_is_logged_and_ends_nothing(
    tmp_path, discord_api, caplog
):
    async with serving(tmp_path, SETTINGS):
        await discord_api.identified.get()
        await discord_api.garble()
        assert "You're in" in await discord_api.command(1, "draw")
    assert "could not be read" in caplog.text and discord_api.count("socket") == 1


async def test_a_dropped_socket_resumes_with_no_identify(tmp_path, discord_api):
    async with serving(tmp_path, SETTINGS):
        await discord_api.identified.get()
        await discord_api.close_socket(4000)
        assert (await discord_api.identified.get())["op"] == 6
        assert "You're in" in await discord_api.command(1, "draw")
    assert discord_api.identifies_left == 999


async def test_a_refused_shard_backs_off_and_leaves_the_healthy_one_alone(
    tmp_path, discord_api, clock
):
    discord_api.refused_shards = {1}
    async with serving(tmp_path, SETTINGS | {"DISCORD_SHARD_COUNT": "2"}, clock) as service:
        while clock.now() < DAY:
            await clock.end_the_next_wait()
        assert service.platforms() == {"discord": False}
        assert "You're in" in await discord_api.command(1, "draw")
    assert discord_api.count("identify 0") == 1 and 100 < discord_api.count("identify 1") < 160


@pytest.mark.parametrize(("left", "wait"), [(105, DAY / 100), (3, DAY)])
async def test_a_start_waits_when_the_days_identifies_run_low(
    tmp_path, discord_api, clock, left, wait, caplog
):
    discord_api.identifies_left = left
    async with serving(tmp_path, SETTINGS, clock):
        assert await clock.end_the_next_wait() == wait
        await discord_api.identified.get()
    assert ("identify 0", wait) in discord_api.calls and "restarted in a loop" in caplog.text


@pytest.mark.tracebacks
async def test_discord_comes_back_after_a_bug(tmp_path, discord_api, clock, monkeypatch):
    async def bug(*_):
        monkeypatch.setattr(Shards, "run", real)
        raise ZeroDivisionError

    real = Shards.run
    monkeypatch.setattr(Shards, "run", bug)
    async with serving(tmp_path, SETTINGS, clock):
        assert await clock.end_the_next_wait() == 1
        assert "You're in" in await discord_api.command(1, "draw")


async def test_an_interactions_endpoint_is_named(tmp_path, discord_api, caplog):
    discord_api.application = {"interactions_endpoint_url": "https://old.example/"}
    with pytest.raises(ConfigError, match="Interactions Endpoint URL"):
        await gateway.check(Config(tmp_path, SETTINGS))
    async with serving(tmp_path, SETTINGS):
        await discord_api.identified.get()
    assert "Interactions Endpoint URL" in caplog.text
