"""Pictures as Slack's files."""

import json
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.chat.limits import clip
from bot.chat.platform import SendFailure
from bot.chat.request import Place
from bot.core.clock import Clock
from bot.core.pacing import Allowance
from bot.slack.api import FileGone

Call = Callable[[str, str, dict[str, Any]], Awaitable[AsyncSlackResponse]]
_TITLE = 200
_BRACKETS = str.maketrans("<>", "‹›")


class SlackFiles:
    """The SDK's own upload tells a file's id only at the end, too late to be sure of storing it."""

    # Slack scans a file for 1 to 2 s before it can be shown. Trying sooner would often cost a call.
    scan_time = 2.05

    def __init__(self, client: AsyncWebClient, call: Call, clock: Clock) -> None:
        self._client, self._call, self._clock = client, call, clock
        self._uploads: dict[str, Allowance] = defaultdict(lambda: Allowance(90))

    async def stage(self, server: str, png: bytes) -> str:
        if not self._uploads[server].take(self._clock.now()):
            raise SendFailure("too many pictures this minute")
        about = {"filename": "tea.png", "length": len(png)}
        slot = await self._call(server, "files.getUploadURLExternal", about)
        session = self._client.session
        assert session
        try:
            async with session.post(slot["upload_url"], data=png, proxy=self._client.proxy) as sent:
                sent.raise_for_status()
        except (aiohttp.ClientError, OSError) as error:
            raise SendFailure(f"Slack did not take the file ({type(error).__name__})") from None
        return str(slot["file_id"])

    async def complete(self, server: str, ref: str, into: Place | None, title: str) -> None:
        file = {"id": ref, "title": clip(title.translate(_BRACKETS), _TITLE) or "tea"}
        where = {"channel_id": into.channel, "thread_ts": into.thread} if into else {}
        body = {"files": json.dumps([file])} | where
        await self._call(server, "files.completeUploadExternal", body)

    async def delete(self, server: str, ref: str) -> None:
        with suppress(FileGone):
            await self._call(server, "files.delete", {"file": ref})
