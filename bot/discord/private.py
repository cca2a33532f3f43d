"""Private messages on Discord, which last as long as an interaction's token."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import aiohttp
import discord
from cachetools import LRUCache, TTLCache

from bot.chat.message import Message
from bot.chat.request import Place
from bot.discord.components import render
from storage.folder import Server

_TOKEN_LIFE = 890


class _Token(NamedTuple):
    token: str
    expires_at: float
    answered: asyncio.Future[Any] | None


class _Panel(NamedTuple):
    """A private message, which can be changed for as long as its interaction's token lasts."""

    edit: Callable[..., Awaitable[object]]
    delete: Callable[[], Awaitable[None]]
    expires_at: float


@contextmanager
def _forgetting(ways: MutableMapping[Any, Any], key: object) -> Iterator[None]:
    """A private way that Discord refuses is not used again."""
    used = ways.get(key)
    try:
        yield
    except discord.HTTPException as error:
        if error.status in (401, 403, 404) and ways.get(key) is used:
            ways.pop(key, None)
    except (aiohttp.ClientError, OSError):
        pass


class PrivateWays:
    def __init__(self, client: discord.Client, now: Callable[[], float]) -> None:
        self._client, self._now = client, now
        # A private message can only follow an interaction, and appears where that was.
        self._tokens: LRUCache[tuple[str, str, Place], _Token] = LRUCache(5000)
        self._panels: TTLCache[tuple[str, str, str], _Panel] = TTLCache(2000, _TOKEN_LIFE, now)

    def heard_from(
        self,
        server: str,
        place: Place,
        interaction: discord.Interaction,
        answered: asyncio.Future[Any] | None,
    ) -> None:
        token = _Token(interaction.token, self._now() + _TOKEN_LIFE, answered)
        self._tokens[server, str(interaction.user.id), place] = token

    async def whisper(self, server: str, place: Place, user: str, message: Message) -> bool:
        token, body = (
            self._tokens.get((server, user, place)),
            render(message, Server("discord", server)),
        )
        if token and token.answered:
            await asyncio.wait([token.answered])
        with _forgetting(self._panels, (server, user, message.panel)):
            panel = self._panels.get((server, user, message.panel))
            if panel and panel.expires_at > self._now():
                await panel.edit(**body)
                return True
        if message.quiet or token is None or token.expires_at <= self._now():
            return False
        with _forgetting(self._tokens, (server, user, place)):
            sent = await self._webhook(token).send(ephemeral=True, wait=True, **body)
            if message.panel:
                panel = _Panel(sent.edit, sent.delete, token.expires_at)
                self._panels[server, user, message.panel] = panel
            return True
        return False

    async def shows_panel(
        self,
        server: str,
        interaction: discord.Interaction,
        panel: str,
        followup: discord.WebhookMessage | None,
        *,
        new: bool,
    ) -> None:
        """A `new` one takes the place of the last, which may have scrolled away."""
        key = server, str(interaction.user.id), panel
        old, until = self._panels.get(key), self._now() + _TOKEN_LIFE
        self._panels[key] = (
            _Panel(followup.edit, followup.delete, until)
            if followup
            else _Panel(
                interaction.edit_original_response, interaction.delete_original_response, until
            )
        )
        if new:
            await self._delete_panel(old)

    async def take_down_panel(self, server: str, user: str, panel: str) -> None:
        await self._delete_panel(self._panels.pop((server, user, panel), None))

    async def _delete_panel(self, panel: _Panel | None) -> None:
        if panel and panel.expires_at > self._now():
            with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                await panel.delete()

    def _webhook(self, token: _Token) -> discord.Webhook:
        webhook = discord.Webhook.partial(
            self._client.application_id or 0, token.token, client=self._client
        )
        webhook.type = discord.WebhookType.application
        return webhook
