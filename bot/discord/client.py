"""Discord's interactions and reactions into Requests, and the private replies back."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.chat.message import Message, say
from bot.chat.request import Copy, Invoked, Pressed, Reacted, Request, Submitted, bare_emoji
from bot.core.bot import Bot
from bot.discord.components import draft_for, mark_in, render, render_edit
from bot.discord.modals import modal, submission
from bot.discord.platform import DiscordPlatform, place_of
from bot.discord.rate_limits import RateLimiter
from bot.discord.tree import Descriptions, home_command, sync_if_changed, tea_group
from bot.framework.options import Preview
from bot.language import _, words_in
from bot.language.catalogues import ENGLISH
from bot.language.formats import all_of
from bot.language.translating import translated
from bot.language.wording import PRESS_AGAIN
from bot.reading.languages import reported
from storage.folder import Server
from storage.ownership import shares_of

log = logging.getLogger("teabot")

Act = Invoked | Pressed | Submitted

ANSWER_WITHIN = 2.0
_EMOJI = {"🍵", "✍", "👍", "👎"}
_IN_A_DM = _("I only work in a server's channels, where the others can join in.")
_NOT_ADDED = _("I haven't been added to this server, so the others couldn't join in.")
_RESTARTING = _("I'm restarting, so nothing has changed. Try again in a moment.")
_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
}


class TeaClient(discord.AutoShardedClient):
    def __init__(
        self, bot: Bot, shard_count: int | None = None, shard_ids: list[int] | None = None
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        self._limiter = RateLimiter(
            len(shard_ids) / shard_count if shard_ids and shard_count else 1
        )
        super().__init__(
            intents=discord.Intents(guilds=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=self._limiter.trace,
            **shards,
        )
        self.listening = True
        self._bot, self._shares = bot, shares_of("discord", shard_count, shard_ids)
        self._platform = DiscordPlatform(self, self._limiter, bot.clock.now)
        self._on_disk: list[Server] = []
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(tea_group(self._answer, self._explain))
        self.tree.add_command(home_command(self._answer))

    async def setup_hook(self) -> None:
        self._on_disk = self._bot.attach(
            "discord",
            self._platform,
            lambda server: any(share.has(server) for share in self._shares),
        )
        if self._shares[0].shard == 0:
            await self.tree.set_translator(Descriptions())
            try:
                await sync_if_changed(self.tree)
            except discord.HTTPException as error:
                log.error("could not register /tea with Discord", extra={"why": str(error)})

    async def close(self) -> None:
        await super().close()
        self._limiter.close()

    async def on_ready(self) -> None:
        """Catches removals that happened while the bot was down."""
        servers, self._on_disk = self._on_disk, []
        for server in servers:
            if server.id.isdecimal() and self.get_guild(int(server.id)) is None:
                self._bot.tasks.start(self._bot.uninstalled(server, just_now=False))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._bot.tasks.start(self._bot.uninstalled(Server("discord", str(guild.id))))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if interaction.type is discord.InteractionType.component:
            control, on = data["custom_id"], interaction.message
            draft = draft_for(control, on.components) if on else None
            await self._answer(interaction, Pressed(control, (data.get("values") or [draft])[0]))
        elif interaction.type is discord.InteractionType.modal_submit:
            await self._answer(interaction, *submission(data))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            if channel.permissions_for(guild.me).send_messages:
                self._bot.tasks.start(
                    self._bot.greet(Server("discord", str(guild.id)), str(channel.id))
                )
                return

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        if self.user and event.message_author_id in (None, self.user.id):
            await self.on_raw_reaction_remove(event)

    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        """Discord gives a reaction no time, so the last to arrive wins."""
        emoji, member = bare_emoji(event.emoji.name), event.member
        from_a_bot = (member and member.bot) or (self.user and event.user_id == self.user.id)
        if emoji not in _EMOJI or event.guild_id is None or from_a_bot or not self.listening:
            return
        self._bot.tasks.include_this_task()
        await self._bot.handle(
            Request(
                Server("discord", str(event.guild_id)),
                place_of(self.get_channel(event.channel_id), event.channel_id),
                str(event.user_id),
                Reacted(str(event.message_id), emoji, event.event_type == "REACTION_ADD"),
                admin=False,
                name=member.display_name if member else None,
                names={str(member.id): member.display_name} if member else {},
            )
        )

    async def _explain(
        self,
        interaction: discord.Interaction,
        preview: Preview,
        typed: str,
        given: Mapping[str, str],
    ) -> str:
        if _why_not_here(interaction):
            return ""
        server = Server("discord", str(interaction.guild_id))
        place = place_of(interaction.channel, interaction.channel_id or 0)
        return await self._bot.preview(
            server, place.channel, str(interaction.user.id), preview, typed, given
        )

    async def _answer(self, interaction: discord.Interaction, act: Act, delivery: str = "") -> None:
        if words := _why_not_here(interaction) or (None if self.listening else _RESTARTING):
            await interaction.response.send_message(_for(interaction, words), ephemeral=True)
            return
        self._bot.tasks.include_this_task()
        request = _request(interaction, act, delivery or str(interaction.id))
        self._platform.heard_from(request.server.id, interaction, asyncio.current_task())
        attempt = self._bot.tasks.start(self._handle(interaction, request))
        await asyncio.wait([attempt], timeout=ANSWER_WITHIN)
        try:
            if not attempt.done():
                await interaction.response.defer(ephemeral=True)
            await self._reply(interaction, request, await attempt)
        except discord.HTTPException as error:
            log.warning(
                "a private reply was not sent",
                extra={"server": str(request.server), "why": str(error)},
            )

    async def _reply(
        self, interaction: discord.Interaction, request: Request, reply: Message | None
    ) -> None:
        response, pressed, server = interaction.response, interaction.message, request.server
        if reply and reply.question and isinstance(request.act, Pressed):
            if not response.is_done():
                await response.send_modal(modal(reply.question, request.act.control))
                return
            reply = translated(say(PRESS_AGAIN), reply.language)
        # Replacing a shared message would show a hand to the whole table.
        in_place = bool(reply and reply.replaces and pressed and pressed.flags.ephemeral)
        if pressed and (reply is None or (reply.quiet and not in_place)):
            if not response.is_done():
                await response.defer()
            if reply:
                await self._platform.private.take_down_panel(server.id, request.user, reply.panel)
            return
        reply, followup = reply or say(_for(interaction, _("Done already."))), None
        # A deferred command already has its reply, which says that the bot is thinking.
        if in_place or (response.is_done() and not pressed):
            edit = (
                interaction.edit_original_response if response.is_done() else response.edit_message
            )
            await edit(**render_edit(reply, server))
        elif response.is_done():
            followup = await interaction.followup.send(
                ephemeral=True, wait=True, **render(reply, server)
            )
        else:
            await response.send_message(ephemeral=True, **render(reply, server))
        if reply.panel:
            await self._platform.private.shows_panel(
                server.id, interaction, reply.panel, followup, new=not in_place
            )

    async def _handle(self, interaction: discord.Interaction, request: Request) -> Message | None:
        reply = await self._bot.handle(request)
        return reply and await self._platform.with_every_name(request.server.id, reply)


def _for(interaction: discord.Interaction, words: str) -> str:
    """Translates into the language of the person's Discord, where no club is at hand."""
    return words_in(reported(interaction.locale.value) or ENGLISH, words)


def _why_not_here(interaction: discord.Interaction) -> str | None:
    if interaction.guild_id is None:
        return _IN_A_DM
    only_theirs = interaction.is_user_integration() and not interaction.is_guild_integration()
    return _NOT_ADDED if only_theirs else None


def _picked(interaction: discord.Interaction) -> Any:
    return dict(interaction.data or {}).get("resolved") or {}


def _names(interaction: discord.Interaction) -> dict[str, str]:
    """Collects the display names of whoever asks, and of the people that they picked."""
    picked = _picked(interaction)
    names = {
        id: picked.get("members", {}).get(id, {}).get("nick")
        or user.get("global_name")
        or user["username"]
        for id, user in picked.get("users", {}).items()
    }
    return names | {str(interaction.user.id): interaction.user.display_name}


def _lacks(interaction: discord.Interaction, *needed: str) -> str | None:
    missing = [_NAMES[name] for name in needed if not getattr(interaction.app_permissions, name)]
    if not missing:
        return None
    return _(
        "I need the {permissions} permission here. A server admin can grant it.",
        permissions=all_of(missing),
    )


def _locale(interaction: discord.Interaction) -> str:
    """Finds the locale. Only a community server has its own: the rest say American."""
    both = (each.value for each in (interaction.guild_locale, interaction.locale) if each)
    return next((each for each in both if not each.startswith(ENGLISH)), "")


def _is_private(channel: object) -> bool:
    if isinstance(channel, discord.Thread):
        return channel.is_private() or _is_private(channel.parent)
    if isinstance(channel, discord.abc.GuildChannel) and (
        everyone := channel.guild.get_role(channel.guild.id)
    ):
        return not channel.permissions_for(everyone).view_channel
    return True


def _copy(message: discord.Message | None) -> Copy | None:
    mark = mark_in(message.components) if message else 0
    return Copy(str(message.id), mark) if message and mark else None


def _request(interaction: discord.Interaction, act: Act, delivery: str) -> Request:
    place = place_of(interaction.channel, interaction.channel_id or 0)
    has_threads = not isinstance(interaction.channel, (discord.VoiceChannel, discord.StageChannel))
    if place.thread:
        cannot_post, cannot_thread = (
            _lacks(interaction, "view_channel", "send_messages_in_threads"),
            None,
        )
    else:
        cannot_post = _lacks(interaction, "view_channel", "send_messages")
        cannot_thread = _lacks(interaction, "create_public_threads", "send_messages_in_threads")
    return Request(
        Server("discord", str(interaction.guild_id)),
        place,
        str(interaction.user.id),
        act,
        delivery,
        admin=interaction.permissions.manage_guild or interaction.permissions.administrator,
        name=interaction.user.display_name,
        private=_is_private(interaction.channel),
        cannot_post=cannot_post,
        cannot_thread=cannot_thread if has_threads else None,
        has_threads=has_threads,
        names=_names(interaction),
        locale=_locale(interaction),
        bots=frozenset(
            id for id, user in _picked(interaction).get("users", {}).items() if user.get("bot")
        ),
        pressed_on=_copy(interaction.message),
    )
