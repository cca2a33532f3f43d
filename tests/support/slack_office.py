"""The office on Slack: the real Bolt app, over Socket Mode, against the stand-in."""

import asyncio
import html
import re
from copy import deepcopy

from bot.config import Config
from bot.slack.platform import EMOJI
from bot.slack.socket_mode import SocketMode
from storage.folder import Server
from tests.support.office import Office, Seen, SeenField, SeenForm
from tests.support.slack_payloads import STATE_KEYS, TEAM
from tests.support.slack_stand_in import SlackStandIn


class SlackOffice(Office):
    platform, server = "slack", Server("slack", TEAM)

    async def __aenter__(self):
        self.slack = await SlackStandIn(lambda: self.clock.now()).__aenter__()
        self.slack.users["UANN"] = {"is_admin": True}
        self.slack.channels["CSECRET"].private = self.slack.channels["CSECRET"].member = True
        self._names, self._seen = {}, {}
        await self.start()
        return self

    async def __aexit__(self, error, *_):
        await self.stop()
        await self.slack.__aexit__()
        assert error or self.slack.faults == [], self.slack.faults

    async def start(self, **more):
        self.slack.connected.clear()
        self.connection = SocketMode(self.new_bot(**more), Config(self.data, self.slack.settings))
        await self.connection.start()

    async def stop(self):
        await self.connection.stop_listening()
        await self.bot.close()
        await self.connection.close()

    def id(self, name):
        self._names[f"U{name.upper()}"] = name
        return f"U{name.upper()}"

    def name(self, id):
        return self._names.get(id, id)

    def channel(self, name):
        return f"C{name.upper()}"

    def messages(self):
        ours = (each for each in self.slack.messages.values() if each.blocks and not each.deleted)
        return list(map(self._as_seen, ours))

    async def delete(self, seen):
        seen.raw.deleted = True

    async def _send(self, form, entered):
        def state(block):
            element, value = block["element"], entered[block["block_id"]]
            options = {each["text"]["text"]: each for each in element.get("options", ())}
            one = self.id if "users" in element["type"] else options.__getitem__ if options else str
            return list(map(one, value)) if isinstance(value, list) else value and one(value)

        assert entered.keys() <= form.fields.keys()
        states = {e["block_id"]: state(e) for e in form.raw["blocks"] if e["block_id"] in entered}
        before = len(self.slack.private_log)
        ack = await self.slack.deliver(self.slack.submit(self.id(form.user), states, form.raw))
        await self.settle()
        if answer := ack.get("payload"):
            assert answer["response_action"] == "errors"
            # The modal stays open, as the person left it.
            kept = deepcopy(form.raw)
            for block in (each for each in kept["blocks"] if each["block_id"] in states):
                block["element"][STATE_KEYS[block["element"]["type"]][0]] = states[
                    block["block_id"]
                ]
            self.faults, self.form = answer["errors"], self._as_form(form.user, kept)
        return [self._as_seen(each) for each in self.slack.private_log[before:]]

    def _as_form(self, user, view):
        def field(block):
            element = block["element"]
            first = STATE_KEYS[element["type"]][0]
            value = element.get(first) or ([] if first.endswith("s") else "")

            def one(each):
                return each["text"]["text"] if isinstance(each, dict) else self.name(each)

            value = list(map(one, value)) if isinstance(value, list) else one(value)
            return SeenField(
                block["label"]["text"], value, list(map(one, element.get("options", ())))
            )

        fields = {each["block_id"]: field(each) for each in view["blocks"]}
        return SeenForm(user, view["title"]["text"], fields, view)

    def layout(self, seen):
        return tuple(
            len(block["elements"]) for block in seen.raw.blocks if block["type"] == "actions"
        )

    def edits(self):
        return sum(len(each.edited_at) for each in self.slack.messages.values())

    async def deliver(self, *envelopes):
        """Returns the private replies."""
        before = len(self.slack.private_log)
        await asyncio.gather(*map(self.slack.deliver, envelopes))
        await self.settle()
        return [self._as_seen(each) for each in self.slack.private_log[before:]]

    async def _say(self, user, text, channel):
        text = html.escape(text, quote=False)
        text = re.sub(r"@(channel|here|everyone)\b", r"<!\1>", text)
        text = re.sub(r"@(\w+)", lambda m: f"<@{self.id(m[1])}|{m[1]}>", text)
        text = re.sub(r"#([a-z]+)", lambda m: f"<#{self.channel(m[1])}|{m[1]}>", text)
        return await self.deliver(self.slack.command(self.id(user), self.channel(channel), text))

    async def _press(self, presses):
        opened = len(self.slack.modals)
        replies = await self.deliver(
            *(
                self.slack.press(self.id(user), seen.raw, id, value)
                for user, seen, id, value in presses
            )
        )
        for view in self.slack.modals[opened:]:
            self.form = self._as_form(presses[0][0], view)
        return replies

    async def _react(self, user, emoji, on, added):
        name = next(name for name in EMOJI if EMOJI[name] == emoji[0])
        await self.deliver(
            self.slack.reaction(
                self.id(user), on.raw, name + "::skin-tone-2" * (name != "tea"), added
            )
        )

    def _as_seen(self, posted):
        blocks, seen = self._seen.get(posted.ts, (None, None))
        if blocks is not posted.blocks:
            text = re.sub(r"<@(\w+)>", lambda m: self.name(m[1]), posted.text)
            text = html.unescape(re.sub(r"<[^>|]*\|([^>]*)>", r"\1", re.sub("[*`]", "", text)))
            controls = {
                (each.get("text") or each["placeholder"])["text"]: (
                    each["action_id"],
                    {option["text"]["text"]: option["value"] for option in each.get("options", ())},
                )
                for each in posted.elements
            }
            pings = set(map(self.name, posted.pinged))
            seen = Seen(
                posted.ts,
                posted.to and self.name(posted.to),
                posted.thread,
                text,
                controls,
                pings,
                posted,
            )
            for image in (each for each in posted.blocks if each["type"] == "image"):
                seen.picture = (
                    self.slack.files[image["slack_file"]["id"]].content,
                    image["alt_text"],
                )
            self._seen[posted.ts] = posted.blocks, seen
        return seen
