"""Calling the Web API as one workspace's bot."""

import logging
from typing import Any

from cachetools import LRUCache
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.chat.platform import Held, HoldOn, OutcomeUnknown, SendFailure, Undeliverable
from bot.core.clock import Clock
from bot.slack.api import INVITE_ME, ChannelShut, NotInChannel, TokenRejected, Workspace, answer_to

log = logging.getLogger("teabot")

REMEMBERED = 5000
_TAKE_NO_JSON = ("files.", "users.", "usergroups.")


class Calls:
    def __init__(self, client: AsyncWebClient, clock: Clock) -> None:
        self.client, self._clock = client, clock
        # By workspace and method, and then by channel or "" for all: when Slack will listen again.
        self._holds: dict[tuple[str, str], dict[str, float]] = {}
        self.workspaces: dict[str, Workspace] = {}
        self.rejected: set[str] = set()
        # Nothing that Slack sends tells, but only a public channel can be joined.
        self.public: LRUCache[str, bool] = LRUCache(REMEMBERED)
        self.probed: LRUCache[str, bool] = LRUCache(REMEMBERED)

    def workspace(self, team: str) -> Workspace:
        if team not in self.workspaces:
            raise TokenRejected("not installed")
        return self.workspaces[team]

    async def call(self, team: str, method: str, body: dict[str, Any]) -> AsyncSlackResponse:
        headers = {"Authorization": f"Bearer {self.workspace(team).token}"}
        channel, now = body["channel"] if method == "chat.postMessage" else "", self._clock.now()
        holds = self._holds.get((team, method), {})
        if (wait := max(holds.get(channel, now), holds.get("", now)) - now) > 0:
            raise HoldOn("rate limited", wait)
        given: dict[str, Any] = {"params" if method.startswith(_TAKE_NO_JSON) else "json": body}
        try:
            answer = await answer_to(self.client.api_call(method, headers=headers, **given))
        except TokenRejected as why:
            if team not in self.rejected:
                log.error(
                    "Slack rejected the bot token (SLACK_BOT_TOKEN)",
                    extra={"server": f"slack/{team}", "why": str(why)},
                )
            self.rejected.add(team)
            raise
        except HoldOn as hold:
            if not isinstance(hold, Held):
                self._hold(team, method, channel, hold.seconds)
            raise
        self.rejected.discard(team)
        return answer

    def _hold(self, team: str, method: str, channel: str, seconds: float) -> None:
        """Posts have a limit by channel too. Once two channels meet one, it is the workspace's."""
        now, before = self._clock.now(), self._holds.get((team, method), {})
        standing = {where: until for where, until in before.items() if until > now}
        where = "" if standing.keys() - {channel} else channel
        standing[where] = max(standing.get(where, now), now + seconds)
        self._holds[team, method] = standing

    async def as_member(self, team: str, method: str, body: dict[str, Any]) -> AsyncSlackResponse:
        try:
            return await self.call(team, method, body)
        except NotInChannel:
            try:
                await self.join(team, body["channel"])
            except ChannelShut:
                raise
            except Undeliverable:
                raise Undeliverable(INVITE_ME) from None
            except OutcomeUnknown as why:
                # The doubt is about joining. The message itself was certainly refused.
                raise SendFailure(str(why)) from None
        return await self.call(team, method, body)

    async def join(self, team: str, channel: str) -> None:
        self.probed[channel] = True
        await self.call(team, "conversations.join", {"channel": channel})
        self.public[channel] = True
