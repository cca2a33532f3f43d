"""Sending to Slack."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
from cachetools import LRUCache, TTLCache
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook.async_client import AsyncWebhookClient

from bot.chat.controls import mark_of
from bot.chat.message import Message
from bot.chat.platform import (
    Misplaced,
    OutcomeUnknown,
    Pace,
    PictureNotReady,
    Posted,
    SendFailure,
    Undeliverable,
)
from bot.chat.request import Group, Place, Profile, Request
from bot.core.clock import Clock
from bot.core.pacing import Allowance
from bot.language import _
from bot.language.wording import NAMELESS
from bot.reading.words import printable
from bot.slack import blocks
from bot.slack.api import InvalidBlocks, TokenRejected, Workspace
from bot.slack.calls import REMEMBERED, Calls
from bot.slack.files import SlackFiles
from storage.folder import Server

log = logging.getLogger("teabot")

EMOJI = {
    "tea": "🍵",
    "writing_hand": "✍",
    "+1": "👍",
    "-1": "👎",
    "thumbsup": "👍",
    "thumbsdown": "👎",
}
_ADMIN_KEPT = 300
_NAME_KEPT = 86400
# A press's URL works five times in 30 minutes, and its presser's replies need it too.
_EDITS_A_PRESS, _PRESS_LASTS = 2, 1700
# Their rate limit is unknown, so after one fails a workspace does without them for a while.
_PRESSES_REST = 300
_NO_PREVIEWS = {"unfurl_links": False, "unfurl_media": False}


class _Way(NamedTuple):
    """How to reach a person privately in one place."""

    url: str
    # Done once their last request there is acknowledged and answered.
    answered: asyncio.Future[Any] | None


class SlackPlatform:
    # 48 edits a minute stay under the 50 that a whole workspace shares.
    pace = Pace(post=1.05, edit=1.4, delete=1.4, shared_edit=1.25, lookups=80)
    knows_zones = True
    # An ephemeral message reaches only someone who is active just then.
    whispers_arrive = False
    limits_floods = True

    def __init__(self, client: AsyncWebClient, clock: Clock) -> None:
        self.client, self._clock = client, clock
        self._calls = Calls(client, clock)
        self.forget_token: Callable[[Workspace], Awaitable[None]] | None = None
        # It is given the team, whenever a shared message is about to appear or change.
        self.on_news: Callable[[str], None] = lambda team: None
        self.files = SlackFiles(client, self._calls.call, clock)
        self.workspaces, self.rejected = self._calls.workspaces, self._calls.rejected
        self._profiles: LRUCache[tuple[str, str], tuple[float, Profile]] = LRUCache(REMEMBERED)
        self._groups: TTLCache[str, list[Group] | None] = TTLCache(REMEMBERED, 60, clock.now)
        self._handles: LRUCache[tuple[str, str], str] = LRUCache(REMEMBERED)
        self._ways: LRUCache[tuple[str, str, Place], _Way] = LRUCache(REMEMBERED)
        self._panels: LRUCache[tuple[str, str, str], str] = LRUCache(REMEMBERED)
        # By message: a URL for each edit that a press on it has paid for, and when that was.
        self._presses: LRUCache[tuple[str, str, str], tuple[list[str], float]] = LRUCache(
            REMEMBERED
        )
        self._presses_rest_until: dict[str, float] = {}
        self._probes: dict[str, Allowance] = defaultdict(lambda: Allowance(20))
        self._reactions: dict[str, Allowance] = defaultdict(lambda: Allowance(45))
        self._ephemerals: dict[str, Allowance] = defaultdict(lambda: Allowance(95))

    def render(
        self,
        team: str,
        message: Message,
        names: dict[str, str] | None = None,
        *,
        by_mention: bool = False,
        mark: int = 0,
    ) -> blocks.Json:
        server, url = Server("slack", team), self._calls.workspace(team).url
        return blocks.render(
            message, server, url, names, public=self._calls.public, by_mention=by_mention, mark=mark
        )

    def heard_from(
        self, request: Request, handle: str, url: str, answered: asyncio.Future[Any] | None
    ) -> None:
        if url:
            self._handles[request.server.id, request.user] = handle
            self._ways[request.server.id, request.user, request.place] = _Way(url, answered)

    def pressed(self, team: str, channel: str, ref: str, response_url: str) -> None:
        """On a shared message, which that URL can then replace."""
        self._presses[team, channel, ref] = [response_url] * _EDITS_A_PRESS, self._clock.now()

    def edits_freely(self, server: str, channel: str, ref: str) -> bool:
        urls, at = self._presses.get((server, channel, ref), ([], 0))
        rested_at = self._presses_rest_until.get(server, at)
        return bool(urls) and rested_at <= self._clock.now() < at + _PRESS_LASTS

    def known_profile(self, team: str, user: str, kept: float = _ADMIN_KEPT) -> Profile | None:
        fetched_at, profile = self._profiles.get((team, user), (0.0, None))
        return profile if self._clock.now() - fetched_at < kept else None

    def known_zone(self, team: str, user: str) -> str:
        profile = self.known_profile(team, user, _NAME_KEPT)
        return profile.zone or "" if profile else ""

    def known_name(self, team: str, user: str) -> str | None:
        profile = self.known_profile(team, user, _NAME_KEPT)
        return profile.name if profile else self._handles.get((team, user)) or None

    async def post(self, server: str, place: Place, message: Message, nonce: str) -> Posted:
        self.on_news(server)
        body = self.render(server, message, {}, mark=mark_of(nonce)) | _address(place)
        body |= _NO_PREVIEWS
        try:
            answer = await self._calls.as_member(server, "chat.postMessage", body)
        except InvalidBlocks:
            if message.picture:
                raise PictureNotReady("Slack is still scanning the picture") from None
            raise
        landed: dict[str, str] | None = answer.get("message")
        if place.thread and landed and not landed.get("thread_ts"):
            # Under a deleted parent, a post lands in the channel with no error.
            with suppress(SendFailure):
                await self.delete(server, place, answer["ts"])
            raise Misplaced(_("Its thread is gone or locked."))
        return Posted(str(answer["ts"]))

    async def edit(self, server: str, place: Place, ref: str, message: Message) -> None:
        self.on_news(server)
        body = self.render(server, message, {})
        if message.picture or not self.edits_freely(server, place.channel, ref):
            await self._calls.as_member(
                server, "chat.update", body | {"channel": place.channel, "ts": ref}
            )
            return
        urls = self._presses[server, place.channel, ref][0]
        if not await self._respond(urls.pop(), body | {"replace_original": True}):
            urls.clear()
            self._presses_rest_until[server] = self._clock.now() + _PRESSES_REST
            raise SendFailure("a press's URL did not take the edit")

    async def delete(self, server: str, place: Place, ref: str) -> None:
        await self._calls.call(server, "chat.delete", {"channel": place.channel, "ts": ref})

    async def open_thread(self, server: str, channel: str, ref: str, title: str) -> str:
        return ref

    async def garnish(self, server: str, place: Place, ref: str, message: Message) -> None:
        if place.channel not in self._calls.probed and self._probes[server].take(self._clock.now()):
            with suppress(SendFailure):
                await self._calls.join(server, place.channel)
        for emoji in message.reactions:
            if self._reactions[server].take(self._clock.now()):
                name = next(name for name in EMOJI if EMOJI[name] == emoji)
                await self._calls.call(
                    server,
                    "reactions.add",
                    {"channel": place.channel, "timestamp": ref, "name": name},
                )

    async def whisper(self, server: str, place: Place, user: str, message: Message) -> bool:
        url, answered = self._ways.get((server, user, place), _Way("", None))
        if answered:
            await asyncio.wait([answered])
        if panel := self._panels.get((server, user, message.panel)):
            replacing = self.render(server, message) | {"replace_original": True}
            if await self._respond(panel, replacing):
                return True
        return not message.quiet and await self.tell(server, place, user, message, url)

    async def write_to(self, server: str, place: Place, user: str, message: Message) -> bool:
        body = self.render(server, message) | {"channel": user} | _NO_PREVIEWS
        try:
            await self._calls.call(server, "chat.postMessage", body)
        except SendFailure as why:
            log.warning(
                "a direct message was not sent",
                extra={"server": f"slack/{server}", "why": str(why)},
            )
            return isinstance(why, OutcomeUnknown)
        return True

    def shows_panel(self, team: str, user: str, message: Message, url: str) -> None:
        """Only the URL of a press on the panel can replace it."""
        if message.panel:
            self._panels[team, user, message.panel] = url

    async def take_down_panel(self, team: str, user: str, message: Message) -> None:
        if url := self._panels.pop((team, user, message.panel), None):
            await self._respond(url, {"delete_original": True})

    async def open_modal(self, team: str, trigger: str, view: blocks.Json) -> None:
        await self._calls.call(team, "views.open", {"trigger_id": trigger, "view": view})

    async def _respond(self, url: str, reply: blocks.Json) -> bool:
        with suppress(aiohttp.ClientError, OSError):
            webhook = AsyncWebhookClient(url, session=self.client.session, retry_handlers=[])
            if url and (answer := await webhook.send_dict(reply)).status_code == 200:
                return '"error"' not in answer.body
        return False

    async def tell(
        self,
        team: str,
        place: Place,
        user: str,
        message: Message,
        url: str,
        *,
        replace: bool = False,
        by_mention: bool = False,
    ) -> bool:
        """A private message. Each way of sending one is the other's fallback."""
        body = self.render(team, message, by_mention=by_mention)

        async def by_url() -> bool:
            thread = {"thread_ts": place.thread} if place.thread and not replace else {}
            reply = body | thread | {"response_type": "ephemeral", "replace_original": replace}
            return await self._respond(url, reply)

        async def by_api() -> bool:
            with suppress(SendFailure):
                if self._ephemerals[team].take(self._clock.now()):
                    await self._calls.call(
                        team, "chat.postEphemeral", body | _address(place) | {"user": user}
                    )
                    return True
            return False

        # Only the API is documented to put a new ephemeral message in a thread.
        first, second = (by_api, by_url) if place.thread and not replace else (by_url, by_api)
        if replace:
            self.shows_panel(team, user, message, url)
        if not (sent := await first() or await second()):
            log.warning("a private reply was not sent", extra={"server": f"slack/{team}"})
        return sent

    async def publish_home(self, team: str, user: str, message: Message, channel: str) -> None:
        shown = self.render(team, message)["blocks"]
        view = {"type": "home", "blocks": shown, "private_metadata": channel}
        await self._calls.call(team, "views.publish", {"user_id": user, "view": view})

    async def profile(self, server: str, user: str) -> Profile | None:
        try:
            asked = {"user": user, "include_locale": "true"}
            found = (await self._calls.call(server, "users.info", asked))["user"]
        except SendFailure:
            return None
        names = found.get("profile", {})
        name = names.get("display_name") or names.get("real_name") or found.get("name") or NAMELESS
        # In a shared channel, someone may be an admin of a different workspace.
        ours = server in (
            found.get("team_id", server),
            *found.get("enterprise_user", {}).get("teams", ()),
        )
        admin = ours and bool(found.get("is_admin") or found.get("is_owner"))
        profile = Profile(
            printable(name),
            admin,
            found.get("tz"),
            bool(found.get("deleted")),
            found.get("locale", ""),
            # Slack does not mark its own bot as one.
            bool(found.get("is_bot")) or user == "USLACKBOT",
        )
        self._profiles[server, user] = self._clock.now(), profile
        return profile

    async def groups(self, server: str) -> list[Group] | None:
        if server not in self._groups:
            try:
                found = await self._calls.call(server, "usergroups.list", {"include_users": "true"})
            except SendFailure:
                self._groups[server] = None
            else:
                self._groups[server] = [
                    Group(
                        each["id"], each.get("handle") or each["name"], tuple(each.get("users", ()))
                    )
                    for each in found["usergroups"]
                ]
        return self._groups.get(server)

    async def must_be_answering(self, server: str) -> None:
        with suppress(Undeliverable):
            await self._calls.call(server, "auth.test", {})

    async def is_installed(self, server: str) -> bool:
        asked = self.workspaces.get(server)
        try:
            await self._calls.call(server, "auth.test", {})
        except TokenRejected:
            if asked and self.forget_token:
                await self.forget_token(asked)
            return False
        return True


def _address(place: Place) -> dict[str, str]:
    return {"channel": place.channel} | ({"thread_ts": place.thread} if place.thread else {})
