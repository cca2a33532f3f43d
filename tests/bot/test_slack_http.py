"""Slack over HTTP: installing, signatures, and many workspaces."""

import stat
from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from bot.config import Config
from bot.core.bot import Bot
from bot.core.clock import ManualClock
from bot.slack.http_mode import HttpMode
from bot.slack.manifest import INSTALL_PATH, REDIRECT_PATH, SCOPES
from storage.folder import INSTALLATIONS, servers_in
from tests.support import slack_over_http


class Host:
    def __init__(self, data, slack, session):
        self.data, self.slack, self.session = data, slack, session

    @asynccontextmanager
    async def running(self):
        self.bot = Bot(self.data, ManualClock(0))
        mode = HttpMode(self.bot, Config(self.data, slack_over_http.settings(self.slack, 0)))
        await mode.start()
        self.port = mode.runner.addresses[0][1]
        try:
            yield
        finally:
            await mode.stop_listening()
            await self.bot.close()
            await mode.close()

    async def install(self, team, state=None):
        """As a browser would. Returns the last page's status."""
        base = f"http://127.0.0.1:{self.port}"
        async with self.session.get(base + INSTALL_PATH, allow_redirects=False) as page:
            cookie = page.headers["Set-Cookie"].partition(";")[0]
            link = URL((await page.text()).split('href="')[-1].split('"')[0].replace("&amp;", "&"))
        assert set(link.query["scope"].split(",")) >= set(SCOPES)
        back = {"code": team, "state": state or link.query["state"]}
        async with self.session.get(
            base + REDIRECT_PATH, params=back, headers={"Cookie": cookie}
        ) as page:
            return page.status

    async def deliver(self, envelope, **signing):
        answer = await slack_over_http.deliver(self.session, self.port, envelope, **signing)
        await self.bot.tasks.finish()
        return answer

    async def say(self, team, text, **signing):
        return await self.deliver(self.slack.command("UANN", f"C{team}", text, team), **signing)


@pytest.fixture
async def host(tmp_path, slack_api):
    async with aiohttp.ClientSession() as session:
        yield Host(tmp_path, slack_api, session)


async def test_each_workspace_has_its_own_token_and_file_and_outlives_a_restart(host):
    async with host.running():
        assert [await host.install(team) for team in ("TONE", "TTWO")] == [200, 200]
        await host.say("TONE", "draw")
    async with host.running():
        await host.say("TTWO", "race")
        assert "A round is open" in (await host.say("TONE", "today"))[1]
    posts = [
        (each.team, "tea." in each.text) for each in host.slack.messages.values() if not each.to
    ]
    assert posts == [("TONE", True), ("TTWO", False)]
    assert stat.S_IMODE((host.data / INSTALLATIONS).stat().st_mode) == 0o600


async def test_an_install_that_it_did_not_begin_is_refused(host):
    async with host.running():
        assert await host.install("TONE", state="made-up") == 400
    assert host.slack.count("oauth.v2.access") == 0


@pytest.mark.parametrize("signing", [{"secret": "another-secret"}, {"age": 600}])
async def test_a_bad_or_stale_signature_is_refused(host, signing):
    async with host.running():
        await host.install("TONE")
        assert (await host.say("TONE", "fund pay 5", **signing))[0] == 401
    assert list(servers_in(host.data, "slack")) == []


@pytest.mark.parametrize(
    "event", [{"type": "app_uninstalled"}, {"type": "tokens_revoked", "tokens": {"bot": ["U0"]}}]
)
async def test_an_uninstall_forgets_a_rejected_token_at_once_and_the_data_after_30_days(
    host, event
):
    async with host.running():
        await host.install("TONE")
        await host.say("TONE", "fund pay 5")
        await host.deliver(host.slack.event(event, "TONE"))
        # That one came late, after a reinstall: Slack still takes the token.
        assert "5.00" in (await host.say("TONE", "fund"))[1]
        host.slack.teams.clear()
        await host.deliver(host.slack.event(event, "TONE"))
        assert b"xoxb" not in (host.data / INSTALLATIONS).read_bytes()
        assert "5.00" not in (await host.say("TONE", "fund"))[1]
        assert [each.id for each in servers_in(host.data, "slack")] == ["TONE"]
        await host.bot.clock.run_to(30 * 86400, host.bot.tasks.finish)
    assert list(servers_in(host.data, "slack")) == []


async def test_slacks_own_install_button_is_sent_on_to_the_install_page(host):
    async with host.running():
        back = f"http://127.0.0.1:{host.port}{REDIRECT_PATH}?code=TONE&state="
        async with host.session.get(back) as page:
            assert (page.status, page.url.path) == (200, INSTALL_PATH)
    assert host.slack.count("oauth.v2.access") == 0
