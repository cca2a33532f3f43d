"""Sending to Discord."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import aiohttp
import discord
from cachetools import LRUCache

from bot.chat import chart
from bot.chat.message import Message
from bot.chat.platform import (
    CannotEdit,
    HoldOn,
    MessageGone,
    Pace,
    SendFailure,
    ThreadGone,
    Undeliverable,
)
from bot.chat.request import Place, Profile
from bot.discord.components import render
from storage.folder import Server

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _TOO_OLD, _ARCHIVED = 10003, 10008, 30046, 50083
_HAS_THREAD, _LOCKED = 160004, 160005
_NO_PERMISSION = (
    "I need the View Channel, Send Messages, Create Public Threads and Send Messages in Threads "
    "permissions here."
)


@contextmanager
def _translated(*, in_thread: bool) -> Iterator[None]:
    """Only what may pass is tried again. Many 403s or 404s get an address banned."""
    try:
        yield
    except discord.RateLimited as limit:
        raise HoldOn("rate limited", limit.retry_after) from None
    except discord.HTTPException as error:
        raise _failure(error, in_thread) from None
    except (aiohttp.ClientError, OSError) as error:
        raise SendFailure(f"Discord cannot be reached ({type(error).__name__})") from None


def _failure(error: discord.HTTPException, in_thread: bool) -> SendFailure:
    if error.code in (_TOO_OLD, _ARCHIVED):
        return CannotEdit(error.text)
    if error.code == _UNKNOWN_MESSAGE:
        return MessageGone(error.text)
    if error.code in (_UNKNOWN_CHANNEL, _LOCKED) and in_thread:
        return ThreadGone("Its thread is gone or locked.")
    if error.status == 401:
        return HoldOn("Discord rejected DISCORD_TOKEN", 900)
    if error.status == 429:
        return HoldOn("rate limited", 5)
    if error.status >= 500:
        return SendFailure(f"Discord answered {error.status}")
    return Undeliverable(_NO_PERMISSION if error.status == 403 else f"Discord said: {error.text}.")


class DiscordPlatform:
    # discord.py waits out the limits that Discord reports. These keep it from having to.
    pace = Pace(post=0.25, edit=1.0, delete=0.25)
    knows_zones = False
    limits_floods = True

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # A private message can only follow an interaction, whose token lasts 15 minutes.
        self._tokens: LRUCache[tuple[str, str], str] = LRUCache(5000)

    def heard_from(self, server: str, interaction: discord.Interaction) -> None:
        self._tokens[server, str(interaction.user.id)] = interaction.token

    async def post(self, server: str, place: Place, message: Message, nonce: str) -> str:
        body = render(message, Server("discord", server), notify=True)
        try:
            with _translated(in_thread=bool(place.thread)):
                return str((await self._channel(place).send(nonce=nonce, **body)).id)
        except CannotEdit as why:
            # Posting wakes an archived thread, unless it is locked as well.
            raise ThreadGone(str(why)) from None

    async def edit(self, server: str, place: Place, ref: str, message: Message) -> None:
        with _translated(in_thread=bool(place.thread)):
            await self._message(place, ref).edit(**render(message, Server("discord", server)))

    async def delete(self, server: str, place: Place, ref: str) -> None:
        with _translated(in_thread=bool(place.thread)):
            await self._message(place, ref).delete()

    async def open_thread(self, server: str, channel: str, ref: str, title: str) -> str:
        try:
            with _translated(in_thread=False):
                try:
                    await self._client.http.start_thread_with_message(
                        channel, ref, name=title or "teabot", auto_archive_duration=4320
                    )
                except discord.HTTPException as error:
                    if error.code != _HAS_THREAD:
                        raise
        except MessageGone as why:
            raise ThreadGone(str(why)) from None
        # A thread has the id of the message that it starts from.
        return ref

    async def garnish(self, server: str, place: Place, ref: str, message: Message) -> None:
        guild = self._client.get_guild(int(server))
        channel = guild.get_channel(int(place.channel)) if guild else None
        may = (
            channel.permissions_for(guild.me)
            if guild and channel and guild.me
            else discord.Permissions.all()
        )
        with _translated(in_thread=False):
            for emoji in (
                message.reactions if may.add_reactions and may.read_message_history else ()
            ):
                await self._message(place, ref).add_reaction(emoji + "\ufe0f" * (emoji == "✍"))
            if message.chart and may.attach_files:
                profiles = {
                    bar.person: await self.profile(server, bar.person) for bar in message.chart.bars
                }
                png = await chart.picture(
                    message.chart, {id: each.name for id, each in profiles.items() if each}
                )
                about = "A bar chart of the leaderboard above."
                await self._channel(place).send(
                    file=discord.File(BytesIO(png), chart.FILE_NAME, description=about)
                )

    async def whisper(self, server: str, place: Place, user: str, message: Message) -> None:
        if (token := self._tokens.get((server, user))) and (app := self._client.application_id):
            followup = discord.Webhook.partial(app, token, client=self._client)
            followup.type = discord.WebhookType.application
            with _translated(in_thread=False):
                await followup.send(ephemeral=True, **render(message, Server("discord", server)))

    async def profile(self, server: str, user: str) -> Profile | None:
        if (guild := self._client.get_guild(int(server))) is None:
            return None
        try:
            return Profile((await guild.fetch_member(int(user))).display_name)
        except discord.HTTPException:
            return None

    async def is_installed(self, server: str) -> bool:
        try:
            await self._client.fetch_guild(int(server), with_counts=False)
        except (discord.NotFound, discord.Forbidden):
            return False
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            raise SendFailure(type(error).__name__) from None
        return True

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(place.thread or place.channel))

    def _message(self, place: Place, ref: str) -> discord.PartialMessage:
        return self._channel(place).get_partial_message(int(ref))
