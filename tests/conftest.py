import asyncio
import gc
import logging
import os
from functools import cache

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from bot.cli import app
from bot.hosting.settings import names
from games.queens_party import deals
from tests.support.console_office import ConsoleOffice
from tests.support.discord_office import DiscordOffice
from tests.support.discord_stand_in import DiscordStandIn, aim_at
from tests.support.remote import REMOTES
from tests.support.slack_office import SlackOffice
from tests.support.slack_stand_in import SlackStandIn

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

OFFICES = {"slack": SlackOffice, "discord": DiscordOffice, "console": ConsoleOffice}

# A developer's own tokens must never reach a test, nor a proxy come between us and loopback.
for name in [*names(), *(each for each in os.environ if each.lower().endswith("_proxy"))]:
    os.environ.pop(name, None)

# Every office has the same seed, so each test would choose the same days' deals again.
deals.choose = cache(deals.choose)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, as tests also wait for the disk and for processes."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Or much of the suite's time goes on searching its own modules for garbage."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True)
def no_tracebacks(request, caplog):
    """The bot catches everything, so a bug shows only in its log."""
    yield
    if not request.node.get_closest_marker("tracebacks"):
        logged = [each for when in ("setup", "call") for each in caplog.get_records(when)]
        assert [logging.Formatter().format(each) for each in logged if each.exc_info] == []


def offices(*platforms, pictures=False):
    @pytest.fixture(params=platforms)
    async def fixture(request, tmp_path):
        async with OFFICES[request.param](tmp_path / "data", pictures=pictures) as office:
            yield office

    return fixture


office = offices("slack", "discord", "console")
gallery = offices("slack", "discord", "console", pictures=True)
# For what needs a second channel, or a message that someone deletes.
chat = offices("slack", "discord")
slack, discord, console = map(offices, OFFICES)


@pytest.fixture
async def slack_api():
    async with SlackStandIn() as stand_in:
        yield stand_in
    assert stand_in.faults == []


@pytest.fixture
async def discord_api(monkeypatch):
    async with DiscordStandIn() as stand_in:
        aim_at(stand_in.url, monkeypatch.setattr)
        yield stand_in
    assert stand_in.faults == []


@pytest.fixture
async def remote(platform, monkeypatch):
    async with REMOTES[platform](hurry=100) as remote:
        aim_at(remote.api.url, monkeypatch.setattr)
        yield remote


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs `teabot` in this process, where a test can change what it finds."""
    monkeypatch.chdir(tmp_path)
    # The command replaces the process's log handlers.
    monkeypatch.setattr(logging.root, "handlers", [])
    levels = {name: logging.getLogger(name).level for name in ("teabot", "discord.client")}

    async def run(*args, typed=None):
        return await asyncio.to_thread(CliRunner().invoke, app, args, typed, catch_exceptions=False)

    yield run
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)
