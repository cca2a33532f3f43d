"""The office on Discord: the real discord.py under simcord."""

import asyncio
import re
from functools import partialmethod

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.builders import ChannelHandle
from simcord.results import InteractionResult, ResponseMessage

from bot.discord.client import TeaClient
from bot.framework.parsing import parse
from bot.framework.registry import COMMANDS
from games.refusal import Refusal
from storage.folder import Server
from tests.support.discord_stand_in import components_of, faults_in, modal_faults, text_of
from tests.support.office import NoSuchForm, Office, Seen, SeenField, SeenForm


class PromptEnv(simcord.Env):
    """simcord looks for an idle bot only every 50 ms, which would be most of a test's time."""

    _settle_internal = partialmethod(simcord.Env._settle_internal, idle=0.002)

    async def settle(self, timeout=None):
        await super().settle(timeout, idle=0.002)


class DiscordOffice(Office):
    platform, locale = "discord", "en-US"

    async def __aenter__(self):
        self.env = PromptEnv(TeaClient(self.new_bot(), shard_count=1))
        self._errands = asyncio.Queue()
        self._keeper = asyncio.create_task(self._keep_context())
        await self._in_context(self.env.start())
        self.guild = self.env.create_guild()
        self.server = Server("discord", str(self.guild.id))
        self._admins = self.guild.create_role(
            "admins", permissions=discord.Permissions(administrator=True)
        )
        self._members, self._names, self._channels, self._seen = {}, {}, {}, {}
        self.id("ann"), self.channel("tea")
        await self.env.settle()
        return self

    async def __aexit__(self, *error):
        await self.stop()
        await self._in_context(self.env.shutdown())
        self._keeper.cancel()
        self.env.raise_errors()
        # simcord lets these pass.
        assert [
            fault
            for each in self.env.http_requests
            if each.json and re.fullmatch(r"/channels/\d+/messages(/\d+)?", each.path)
            for fault in faults_in(each.json, posting=each.method == "POST")
        ] == []

    async def start(self, **more):
        await self._in_context(self.env.restart_bot(TeaClient(self.new_bot(**more), shard_count=1)))

    async def wait(self, seconds):
        with self.env.time_context():
            await super().wait(seconds)

    async def flush(self):
        with self.env.time_context():
            await super().flush()

    def ring(self):
        with self.env.time_context():
            super().ring()

    async def _keep_context(self):
        """simcord must start and stop in one context, and a fixture's two halves have one each."""
        while True:
            errand, done = await self._errands.get()
            try:
                done.set_result(await errand)
            except Exception as error:
                done.set_exception(error)

    async def _in_context(self, errand):
        self._errands.put_nowait((errand, done := asyncio.Future()))
        await done

    async def stop(self):
        await self.bot.close()

    def member(self, name):
        if name not in self._members:
            member = self.guild.add_member(
                self.env.create_user(name), roles=[self._admins] * (name == "ann")
            )
            self._members[name], self._names[str(member.id)] = member, name
        return self._members[name]

    def id(self, name):
        return str(self.member(name).id)

    def name(self, id):
        return self._names.get(id, id)

    def room(self, name, **overwrites):
        if name not in self._channels:
            if name == "secret":
                overwrites = {"overwrites": {
                    self.guild.default_role: discord.PermissionOverwrite(view_channel=False),
                    self.env.bot.user: discord.PermissionOverwrite(view_channel=True),
                }}  # fmt: skip
            self._channels[name] = self.guild.create_text_channel(name, **overwrites)
        return self._channels[name]

    def thread(self, name, id):
        self._channels[name] = self.handle_of(id)

    def handle_of(self, id):
        return ChannelHandle(self.env, self.guild, self.env.backend.get_channel(int(id)))

    def channel(self, name):
        return str(self.room(name).id)

    def messages(self):
        return [
            self._as_seen(each)
            for each in self._stored()
            if (each.content or each.components) and each.type in (0, 19, 20)
        ]

    async def delete(self, seen):
        await self.member("ann").delete(ResponseMessage(self.env, seen.raw))

    async def _send(self, form, entered):
        values = {}
        assert entered.keys() <= form.fields.keys()
        for name, part in self._inputs(form.raw).items():
            value = entered.get(name, form.fields[name].value)
            many = value if isinstance(value, list) else [value] * bool(value)
            options = {
                each["label"]: each["value"] for each in part["component"].get("options", ())
            }
            one = self.member if part["component"]["type"] == 5 else options.get
            if many:
                values[part["component"]["custom_id"]] = (
                    value if part["component"]["type"] == 4 else list(map(one, many))
                )
        return self._replies([await self.member(form.user).submit_modal(form.raw, values)])

    def _inputs(self, shown):
        parts = shown.modal["components"]
        return {each["component"]["custom_id"].lstrip("+"): each for each in parts}

    def _as_form(self, user, shown):
        def field(label, part):
            options = part.get("options", ())
            picked = [each["label"] for each in options if each.get("default")]
            picked += [self.name(str(each["id"])) for each in part.get("default_values", ())]
            value = part.get("value") or "".join(picked)
            many = part.get("max_values", 1) > 1
            return SeenField(label, picked if many else value, [each["label"] for each in options])

        assert modal_faults(shown.modal) == []
        fields = {n: field(e["label"], e["component"]) for n, e in self._inputs(shown).items()}
        return SeenForm(user, shown.modal["title"], fields, shown)

    def layout(self, seen):
        rows = (each for each in components_of(seen.raw.components) if each["type"] == 1)
        return tuple(len(row["components"]) for row in rows)

    def edits(self):
        return sum(
            each.method == "PATCH" and "/channels/" in each.path for each in self.env.http_requests
        )

    def _stored(self):
        return sorted(
            (each for room in self.env.backend.messages.values() for each in room.values()),
            key=lambda each: each.id,
        )

    async def _say(self, user, text, channel):
        try:
            name, options = self._fill_in(text)
        except (Refusal, TypeError, KeyError) as why:
            raise NoSuchForm(text) from why
        member, room = self.member(user), self.room(channel)
        await self.env.settle()
        return self._replies(
            [await member.slash(room, f"tea {name}" if name else "teabot", **options)]
        )

    def _fill_in(self, text):
        """The typed options, as a person would give them in Discord's own form."""
        text = re.sub(r"@(?!everyone|here|channel)(\w+)", lambda m: f"<@{self.id(m[1])}>", text)
        name, typed = parse(re.sub(r"#([a-z]+)", lambda m: f"<#{self.channel(m[1])}>", text))
        options = {}
        if not name:
            return name, options
        for option in (
            each for each in COMMANDS[name].options if each.name in typed or each.required
        ):
            value = typed[option.name]
            if option.shape == "person":
                value = self.member(self.name(option.read(value)))
            elif option.shape == "number":
                value = int(re.search(r"-?\d+", value)[0])
            elif option.shape == "flag" or option.choices:
                value = option.read(value)
            options[option.name] = value
        return name, options

    async def _press(self, presses):
        """simcord's own click() settles after each, and refuses what a forger could send."""
        backend, results = self.env.backend, []
        for user, seen, id, value in presses:
            data = {"custom_id": id, "component_type": 2} | (
                {} if value is None else {"component_type": 3, "values": [value]}
            )
            record, payload = interactions.base_payload(
                backend,
                type=3,
                channel_id=seen.raw.channel_id,
                guild_id=self.guild.id,
                user_id=self.member(user).id,
                data=data,
            )
            record.source_message_id = seen.raw.id
            self.last_interaction = payload | {
                "message": dict(serializers.message_payload(backend, seen.raw)),
                "locale": self.locale,
            }
            backend.emit("INTERACTION_CREATE", self.last_interaction)
            results.append(InteractionResult(self.env, record))
        await self.env.settle()
        if results[0].modal:
            self.form = self._as_form(presses[0][0], results[0])
        return self._replies(results)

    async def _react(self, user, emoji, on, added):
        await self.member(user).set_reaction(
            ResponseMessage(self.env, on.raw), emoji, reacted=added
        )

    def _replies(self, results):
        assert all(each.acknowledged for each in results)
        # A press that is only deferred has the pressed message as its response.
        replies = [reply for each in results for reply in each.followups]
        replies += [
            each.response
            for each in results
            if each.response and (each.ephemeral or not each.deferred)
        ]
        assert all(each.ephemeral for each in replies)
        return [self._as_seen(each._message) for each in replies]

    def _as_seen(self, stored):
        version = stored.content, stored.embeds, stored.components
        if self._seen.get(stored.id, (None,))[0] != version:
            assert not stored.mention_everyone and not stored.ping_role_ids
            parts = list(components_of(stored.components))
            text = text_of({"content": stored.content, "components": stored.components})
            assert not set(text) & set("♣♠"), "a black suit is invisible on the dark theme"
            text = re.sub(r"(?m)^(###|-#) ", "", text).translate(str.maketrans("♧♤", "♣♠"))
            text = re.sub(r"(?<!\\)<@(\d+)>", lambda m: self.name(m[1]), text)
            text = re.sub(r"\\(.)|\*\*|`|\u200b", lambda m: m[1] or "", text)
            controls = {
                each.get("label") or each["placeholder"]: (
                    each["custom_id"],
                    {option["label"]: option["value"] for option in each.get("options", ())},
                )
                for each in parts
                if "custom_id" in each and not each.get("disabled")
            }
            to = (
                self.name(str(stored.interaction_metadata["user"]["id"]))
                if stored.is_ephemeral
                else None
            )
            for reader in self.env.backend.get_channel(stored.channel_id).recipient_ids:
                to = self.name(str(reader))
            thread = (
                str(stored.channel_id)
                if self.env.backend.get_channel(stored.channel_id).is_thread
                else None
            )
            pings = {self.name(str(id)) for id in stored.ping_user_ids}
            if before := self._seen.get(stored.id):
                pings |= before[1].pings
            self._seen[stored.id] = (
                version,
                Seen(str(stored.id), to, thread, text, controls, pings, stored),
            )
            for gallery in (each for each in parts if each["type"] == 12):
                (item,) = gallery["items"]
                png = self.env.backend.cdn.get(item["media"]["url"])
                self._seen[stored.id][1].picture = png, item["description"]
            for file in stored.attachments if stored.content else ():
                png = self.env.backend.cdn.get(file["url"])
                self._seen[stored.id][1].picture = png, file["description"]
        return self._seen[stored.id][1]
