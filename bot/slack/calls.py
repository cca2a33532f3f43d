"""Calling the Web API as one workspace's bot."""

import logging
from typing import Any

from cachetools import LRUCache
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.chat.platform import OutcomeUnknown, SendFailure, Undeliverable
from bot.slack.api import INVITE_ME, NotInChannel, TokenRejected, Workspace, answer_to

log = logging.getLogger("teabot")

REMEMBERED = 5000


class Calls:
    def __init__(self, client: AsyncWebClient) -> None:
        self.client = client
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
        try:
            # Not every method for files takes JSON.
            given: dict[str, Any] = {"params" if method.startswith("files.") else "json": body}
            answer = await answer_to(self.client.api_call(method, headers=headers, **given))
        except TokenRejected as why:
            if team not in self.rejected:
                log.error(
                    "Slack rejected the bot token (SLACK_BOT_TOKEN)",
                    extra={"server": f"slack/{team}", "why": str(why)},
                )
            self.rejected.add(team)
            raise
        self.rejected.discard(team)
        return answer

    async def as_member(self, team: str, method: str, body: dict[str, Any]) -> AsyncSlackResponse:
        try:
            return await self.call(team, method, body)
        except NotInChannel:
            try:
                await self.join(team, body["channel"])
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
