"""Sending to Discord."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import discord
from cachetools import TTLCache

from bot.chat.controls import mark_of
from bot.chat.message import Message
from bot.chat.platform import (
    CannotEdit,
    HoldOn,
    MessageGone,
    NoThreads,
    OutcomeUnknown,
    Pace,
    PictureRefused,
    Posted,
    SendFailure,
    ThreadGone,
    Unauthorised,
    Undeliverable,
)
from bot.chat.request import Group, Place, Profile
from bot.core.naming import nameless, with_names
from bot.core.tasks import done_within
from bot.discord.components import render, render_edit, render_post
from bot.discord.failures import HAS_THREAD, Forbidden, NoSuchMember, as_send_failures
from bot.discord.private import PrivateWays
from bot.discord.rate_limits import EDITS, EXTRAS, POSTS, RateLimiter
from storage.folder import Server

# Longer than this, and a game is better played in its channel.
_LONGEST_WAIT_FOR_A_THREAD = 10
_NAMES_FOR_A_REPLY, _NAME_WAIT = 20, 1.0


def place_of(channel: object, id: int) -> Place:
    if isinstance(channel, discord.Thread):
        return Place(str(channel.parent_id), str(id))
    return Place(str(id))


class DiscordPlatform:
    # Discord remembers a nonce for "a few minutes", and sends no word of someone who leaves.
    pace = Pace(
        post=0.25, edit=1.0, delete=0.25, lookups=60, trusted_for=3600, repeats_ignored_for=90
    )
    knows_zones = False
    limits_floods = True
    whispers_arrive = True
    files = None

    def __init__(
        self, client: discord.Client, limiter: RateLimiter, now: Callable[[], float]
    ) -> None:
        self._client, self._limiter = client, limiter
        self.private = PrivateWays(client, now)
        self._profiles: TTLCache[tuple[str, str], Profile | None] = TTLCache(5000, 3600, now)
        self._writing = asyncio.Lock()
        # Many refusals get an address banned.
        self._take_no_messages: TTLCache[str, bool] = TTLCache(5000, 86400, now)

    def heard_from(
        self,
        server: str,
        interaction: discord.Interaction,
        answered: asyncio.Future[Any] | None,
    ) -> None:
        place = place_of(interaction.channel, interaction.channel_id or 0)
        self.private.heard_from(server, place, interaction, answered)
        self._profiles.pop((server, str(interaction.user.id)), None)

    async def post(self, server: str, place: Place, message: Message, nonce: str) -> Posted:
        self._must_be_able_to_attach(server, place, message)
        body, whole = render_post(message, Server("discord", server), mark_of(nonce))
        try:
            sent = await self._call("post", place, self._channel(place).send(nonce=nonce, **body))
        except CannotEdit as why:
            # Posting wakes an archived thread, unless it is locked as well.
            raise ThreadGone(str(why)) from None
        return Posted(str(sent["id"] if isinstance(sent, dict) else sent.id), whole)

    async def edit(self, server: str, place: Place, ref: str, message: Message) -> None:
        self._must_be_able_to_attach(server, place, message)
        body = render_edit(message, Server("discord", server), mentions=True)
        await self._call("edit", place, self._message(place, ref).edit(**body), EDITS)

    def edits_freely(self, server: str, channel: str, ref: str) -> bool:
        return False

    async def delete(self, server: str, place: Place, ref: str) -> None:
        await self._call("delete", place, self._message(place, ref).delete(), EXTRAS)

    async def open_thread(self, server: str, channel: str, ref: str, title: str) -> str:
        may = self._permissions(server, Place(channel, ref))
        if not (may.create_public_threads and may.send_messages_in_threads):
            raise NoThreads("I may not start a thread here.")
        starting = self._client.http.start_thread_with_message(
            channel, ref, name=title or "teabot", auto_archive_duration=4320
        )
        try:
            await self._call("thread", Place(channel), starting, harmless=HAS_THREAD)
        except MessageGone as why:
            raise ThreadGone(str(why)) from None
        except HoldOn as hold:
            if hold.seconds > _LONGEST_WAIT_FOR_A_THREAD and not isinstance(hold, Unauthorised):
                raise NoThreads("Discord allows no more threads here just now.") from None
            raise
        # A thread has the id of the message that it starts from.
        return ref

    async def garnish(self, server: str, place: Place, ref: str, message: Message) -> None:
        may = self._permissions(server, place)
        for emoji in message.reactions if may.add_reactions and may.read_message_history else ():
            adding = self._message(place, ref).add_reaction(emoji + "\ufe0f" * (emoji == "✍"))
            await self._call("react", place, adding, EXTRAS, patient=True)

    async def whisper(self, server: str, place: Place, user: str, message: Message) -> bool:
        return await self.private.whisper(server, place, user, message)

    async def write_to(self, server: str, place: Place, user: str, message: Message) -> bool:
        if user in self._take_no_messages:
            return False
        try:
            # Discord refuses a bot that opens many conversations at once.
            async with self._writing:
                opening = self._client.create_dm(discord.Object(int(user)))
                channel = await self._call("dm", Place(""), opening, EXTRAS, patient=True)
                sending = channel.send(**render(message, Server("discord", server)))
                await self._call("post", Place(str(channel.id)), sending, EXTRAS, patient=True)
        except SendFailure as why:
            if isinstance(why, Forbidden):
                self._take_no_messages[user] = True
            return isinstance(why, OutcomeUnknown)
        return True

    def _must_be_able_to_attach(self, server: str, place: Place, message: Message) -> None:
        if message.picture and not self._permissions(server, place).attach_files:
            raise PictureRefused("I lack the Attach Files permission.")

    def _permissions(self, server: str, place: Place) -> discord.Permissions:
        guild = self._client.get_guild(int(server))
        channel = guild.get_channel(int(place.channel)) if guild else None
        if not (guild and channel and guild.me):
            return discord.Permissions.all()
        if not place.thread:
            return channel.permissions_for(guild.me)
        # discord.py takes Attach Files away with Send Messages, which has no effect in a thread.
        return discord.abc.GuildChannel.permissions_for(channel, guild.me)

    async def profile(self, server: str, user: str) -> Profile | None:
        if (server, user) in self._profiles or not user.isdecimal():
            return self._profiles.get((server, user))
        fetching = self._client.http.get_member(server, user)
        try:
            member = await self._call("member", Place(server), fetching, patient=True)
        except Undeliverable as why:
            self._profiles[server, user] = (
                Profile("", gone=True) if isinstance(why, NoSuchMember) else None
            )
        except SendFailure:
            return None
        else:
            name = member.get("nick") or member["user"].get("global_name")
            self._profiles[server, user] = Profile(
                name or member["user"]["username"], bot=member["user"].get("bot", False)
            )
        return self._profiles[server, user]

    async def with_every_name(self, server: str, message: Message) -> Message:
        """For a private reply, which Discord lets wait a moment."""
        asked = {
            person: asyncio.ensure_future(self.profile(server, person))
            for person in sorted(nameless(message))[:_NAMES_FOR_A_REPLY]
        }
        found = await done_within(_NAME_WAIT, asked)
        return with_names(message, {person: each.name for person, each in found.items() if each})

    async def groups(self, server: str) -> list[Group]:
        """A role's members cannot be listed without a privileged intent."""
        return []

    async def must_be_answering(self, server: str) -> None:
        await self.is_installed(server)

    async def is_installed(self, server: str) -> bool:
        try:
            await self._call("server", Place(server), self._client.fetch_guild(int(server)))
        except Undeliverable:
            return False
        return True

    async def _call(
        self,
        kind: str,
        place: Place,
        request: Coroutine[Any, Any, Any],
        priority: int = POSTS,
        *,
        patient: bool = False,
        harmless: int | None = None,
    ) -> Any:
        """Only a `patient` call, which holds up no other, waits for an empty bucket to fill."""
        route = kind, place.thread or place.channel
        if self._client.is_closed():
            request.close()
            raise SendFailure("Discord is not connected")
        if (wait := self._limiter.empty_for(route)) > 0 and not patient:
            request.close()
            raise HoldOn("rate limited", wait)
        with as_send_failures(in_thread=bool(place.thread)):
            try:
                return await self._limiter.call(route, priority, request)
            except discord.HTTPException as error:
                if error.code != harmless:
                    raise
        return None

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(place.thread or place.channel))

    def _message(self, place: Place, ref: str) -> discord.PartialMessage:
        return self._channel(place).get_partial_message(int(ref))
