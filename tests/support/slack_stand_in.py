"""A stand-in for Slack on loopback: Socket Mode and the Web API, refusing what Slack refuses."""

import asyncio
import json
import math
import re
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import count
from random import Random

from aiohttp import WSMsgType, web
from slack_sdk.models.views import View

from bot.slack.manifest import OPTIONAL_SCOPES, SCOPES
from tests.support import slack_payloads
from tests.support.loopback import Loopback, Script
from tests.support.slack_payloads import BOT_USER, TEAM
from tests.support.slack_rules import NEEDS_SCOPE, PER_MINUTE, block_faults, modal_faults

BOT_TOKEN, APP_TOKEN = f"xoxb-{TEAM}-not-a-real-token", "xapp-1-not-a-real-token"


@dataclass
class Channel:
    name: str
    private: bool = False
    member: bool = False
    threads: bool = True
    archived: bool = False


@dataclass
class Posted:
    ts: str
    channel: str
    thread: str | None
    # Set for an ephemeral message.
    to: str | None
    blocks: list
    posted_at: float
    first_text: str = ""
    # The ids of its first files.
    posted_with: frozenset = frozenset()
    # Whom the post notified. An edit notifies nobody.
    pinged: frozenset = frozenset()
    # All that a phone or a screen reader gets.
    notification: str = ""
    team: str = TEAM
    deleted: bool = False
    reactions: list = field(default_factory=list)
    edited_at: list = field(default_factory=list)

    @property
    def text(self):
        small = [each["elements"][0] for each in self.blocks if each["type"] == "context"]
        sections = [each["text"] for each in self.blocks if each["type"] == "section"]
        return "\n".join(each["text"] for each in sections + small)

    @property
    def elements(self):
        rows = (block["elements"] for block in self.blocks if block["type"] == "actions")
        return [each for row in rows for each in row]


@dataclass
class File:
    content: bytes = b""
    scanned_at: float = math.inf
    title: str = ""
    # The channel and thread that its upload shared it in.
    shared_in: tuple | None = None
    completed: bool = False
    deleted: bool = False


def files_in(blocks):
    return frozenset(each["slack_file"]["id"] for each in blocks if each["type"] == "image")


class Refused(Exception):
    pass


class SlackStandIn(Loopback):
    def __init__(self, now=time.time, *, check_blocks=True):
        self.now, self.check_blocks = now, check_blocks
        self.channels = defaultdict(lambda: Channel("tea-room"))
        self.users = defaultdict(dict)
        # Members by handle, or None on the free plan.
        self.groups = {}
        self.teams = {BOT_TOKEN: TEAM}
        self.scopes = [*SCOPES, *OPTIONAL_SCOPES]
        self.messages = {}
        self.private_log, self.calls, self.files, self.homes = [], [], {}, {}
        self.modals, self.scan_time, self._triggers = [], 1.5, {}
        self.scan_varies_by, self._rng = 0, Random(1)
        # What a correct bot never causes: a 429, a bad block, a hand shown to the table.
        self.faults, self.messages_tab = [], True
        self.connected = asyncio.Event()
        self._socket, self._acks, self._urls, self.listeners = None, {}, {}, 0
        self.script, self._recent = Script(), defaultdict(deque)
        self._ids, self._tickets = count(1), set()
        # Seconds that each call takes, and by channel the calls that hang or are answered 429.
        self.latency, self.hanging, self.limited = 0.0, {}, {}

    def routes(self):
        return [
            web.route("*", "/api/{method}", self._api),
            web.get("/socket", self._serve_socket),
            web.post("/respond/{id}", self._respond),
            web.post("/upload/{id}", self._upload),
        ]

    @property
    def settings(self):
        return {
            "SLACK_BOT_TOKEN": BOT_TOKEN,
            "SLACK_APP_TOKEN": APP_TOKEN,
            "SLACK_API_URL": f"{self.url}/api/",
        }

    def fail(self, method, *failures, for_ever=False):
        """The next calls get these: an error's name, an HTTP status or "drop".

        With "late", "drop-after", "proxy-after" or an error's name and "-after", the call has had
        its effect.
        The method "socket" stands for the handshake, "upload" for sending a file's bytes, and
        "response_url" for any use of one.
        """
        self.script.add(method, *failures, for_ever=for_ever)

    def answer(self, method, team, args):
        return {"ok": True} | (getattr(self, "_" + method.replace(".", "_"))(team, args) or {})

    def count(self, method):
        return sum(name == method for name, _ in self.calls)

    def kept_files(self):
        return [each for each in self.files.values() if each.completed and not each.deleted]

    # What people do. Each returns an envelope, which can be delivered any number of times.

    def command(self, user, channel, text, team=TEAM):
        url = self._response_url(user, channel, None, team)
        name = "privategroup" if self.channels[channel].private else self.channels[channel].name
        payload = slack_payloads.command(
            team, user, channel, name, text, url, f"trigger-{next(self._ids)}"
        )
        return {"type": "slash_commands", "payload": payload}

    def press(self, user, message, action_id, value=None):
        url = self._response_url(user, message.channel, message, message.team)
        name = self.channels[message.channel].name
        payload = slack_payloads.press(user, message, name, action_id, value, url, self._trigger())
        return {"type": "interactive", "payload": payload}

    def press_at_home(self, user, label):
        home = self.homes[user]
        id = next(e["action_id"] for e in home.elements if e.get("text", {}).get("text") == label)
        payload = slack_payloads.press_at_home(user, home.channel, id, self._trigger())
        return {"type": "interactive", "payload": payload}

    def submit(self, user, entered, view=None):
        """Sends a modal, by default the one that was opened last."""
        payload = slack_payloads.submission(user, view or self.modals[-1], entered)
        return {"type": "interactive", "payload": payload}

    def _trigger(self):
        self._triggers[id := f"trigger-{next(self._ids)}"] = self.now()
        return id

    def event(self, event, team=TEAM):
        payload = slack_payloads.event(team, f"Ev{next(self._ids)}", event, int(self.now()))
        return {"type": "events_api", "payload": payload}

    def reaction(self, user, message, name, added=True):
        return self.event(slack_payloads.reaction(user, message, name, added, self.new_ts()))

    def mention(self, user, channel, text, thread=None):
        ts = self._add(channel, thread, None, [], TEAM).ts
        return self.event(slack_payloads.mention(user, channel, text, ts, thread))

    def new_ts(self):
        return f"1700000000.{next(self._ids):06}"

    async def send(self, envelope):
        """Returns a future for the acknowledgement."""
        await self.connected.wait()
        id = f"envelope-{next(self._ids)}"
        acknowledged = asyncio.get_running_loop().create_future()
        self._acks[id] = envelope, acknowledged
        await self._socket.send_json(
            envelope | {"envelope_id": id, "accepts_response_payload": True}
        )
        return acknowledged

    async def deliver(self, envelope):
        async with asyncio.timeout(10):
            return await (await self.send(envelope))

    async def drop_socket(self, *, warn=False, reason="refresh_requested"):
        self.connected.clear()
        said = {"type": "disconnect", "reason": reason}
        await (self._socket.send_json(said) if warn else self._socket.close())

    async def _serve_socket(self, request):
        if request.query.get("ticket") not in self._tickets:
            self.faults.append("a socket's address was used twice")
            return web.Response(status=401)
        self._tickets.remove(request.query["ticket"])
        if status := self.script.next("socket"):
            return web.Response(status=status)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._socket = socket
        self.listeners += 1
        await socket.send_json({"type": "hello", "num_connections": self.listeners})
        self.connected.set()
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                self._acknowledged(json.loads(frame.data))
        self.listeners -= 1
        if self._socket is socket:
            self.connected.clear()
        return socket

    def _acknowledged(self, ack):
        envelope, acknowledged = self._acks.pop(ack["envelope_id"])
        if (reply := ack.get("payload")) and envelope["type"] == "slash_commands":
            asked = envelope["payload"]
            self._add(
                asked["channel_id"], None, asked["user_id"], self._blocks(reply), asked["team_id"]
            )
        elif (
            reply
            and not reply["errors"].keys() <= envelope["payload"]["view"]["state"]["values"].keys()
        ):
            self.faults.append("an error is about no block of its modal")
        if not acknowledged.done():
            acknowledged.set_result(ack)

    def _response_url(self, user, channel, source, team):
        id = str(next(self._ids))
        self._urls[id] = {
            "user": user,
            "channel": channel,
            "source": source,
            "team": team,
            "left": 5,
            "at": self.now(),
        }
        if len(self._urls) > 5000:
            del self._urls[next(iter(self._urls))]
        return f"{self.url}/respond/{id}"

    async def _respond(self, request):
        body, url = await request.json(), self._urls[request.match_info["id"]]
        url["left"] -= 1
        if isinstance(failure := self.script.next("response_url"), int):
            return web.Response(status=failure)
        if failure and failure != "late" and not failure.endswith("-after"):
            await self.mislay_answer(request, failure)
            return web.json_response({"ok": False, "error": failure})
        if url["left"] < 0 or self.now() - url["at"] > 1800:
            return web.Response(status=404, text="expired_url")
        source = url["source"]
        if source is None and (body.get("delete_original") or body.get("replace_original")):
            self.faults.append("a command's URL can neither replace nor delete its reply")
        elif body.get("delete_original"):
            if source.to is None:
                self.faults.append("a private reply deleted a shared message")
            else:
                source.deleted = True
        # Slack replaces the pressed message unless it is told not to.
        elif source and body.get("replace_original", True):
            if source.to:
                source.blocks = self._blocks(body)
                self.private_log.append(source)
            elif body.get("response_type") == "ephemeral":
                self.faults.append("a private reply replaced a shared message")
            elif source.deleted:
                return web.json_response({"ok": False, "error": "message_not_found"})
            else:
                self._edit(source, body)
            self.changed.set()
        else:
            self._add(
                url["channel"], body.get("thread_ts"), url["user"], self._blocks(body), url["team"]
            )
        await self.mislay_answer(request, failure)
        return web.Response(text="ok")

    async def _upload(self, request):
        self.files[request.match_info["id"]].content = await request.read()
        if self.latency:
            await asyncio.sleep(self.latency)
        if (failure := self.script.next("upload")) and isinstance(failure, int):
            return web.Response(status=failure)
        await self.mislay_answer(request, failure)
        return web.Response(text="OK")

    async def _api(self, request):
        method = request.match_info["method"]
        args = (
            await request.json()
            if request.content_type == "application/json"
            else {**request.query, **await request.post()}
        )
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        self.calls.append((method, self.now()))
        self.changed.set()
        if self.latency:
            await asyncio.sleep(self.latency)
        if hanging := self.hanging.get(args.get("channel")):
            await hanging.wait()
        if method == "chat.postMessage" and (wait := self.limited.get(args["channel"])):
            return web.json_response({"ok": False}, status=429, headers={"Retry-After": str(wait)})
        failure = self.script.next(method)
        if self.outage:
            return web.Response(status=self.outage, text="upstream connect error")
        if isinstance(failure, int):
            return web.json_response({"ok": False}, status=failure, headers={"Retry-After": "7"})
        try:
            if failure and failure != "late" and not failure.endswith("-after"):
                raise Refused(failure)
            team = self._authorise(method, token)
            if wait := self._must_wait(team, method, args):
                self.faults.append(f"429 on {method}")
                limited = {"ok": False, "error": "ratelimited"}
                return web.json_response(
                    limited, status=429, headers={"Retry-After": str(math.ceil(wait))}
                )
            answer = self.answer(method, team, args)
            self._recent[self._limit(team, method, args)[0]].append(self.now())
            if failure not in (None, "late", "drop-after"):
                raise Refused(failure.removesuffix("-after"))
        except Refused as refusal:
            answer = {"ok": False, "error": str(refusal)}
            if str(refusal) == "missing_scope":
                answer["needed"] = NEEDS_SCOPE.get(method, "")
        self.changed.set()
        await self.mislay_answer(request, failure)
        if failure == "proxy-after":
            return web.Response(status=503, text="upstream connect error")
        return web.json_response(answer, headers={"x-oauth-scopes": ",".join(self.scopes)})

    def _authorise(self, method, token):
        if method == "oauth.v2.access" or (
            method == "apps.connections.open" and token == APP_TOKEN
        ):
            return None
        if token not in self.teams or method == "apps.connections.open":
            raise Refused("invalid_auth")
        if method in NEEDS_SCOPE and NEEDS_SCOPE[method] not in self.scopes:
            raise Refused("missing_scope")
        return self.teams[token]

    def _limit(self, team, method, args):
        if method == "chat.postMessage":
            return (team, method, args["channel"]), 1, 1.0
        return (team, method), PER_MINUTE.get(method, 1000), 60.0

    def _must_wait(self, team, method, args):
        key, most, period = self._limit(team, method, args)
        recent = self._recent[key]
        while recent and self.now() - recent[0] >= period:
            recent.popleft()
        return recent[0] + period - self.now() if len(recent) >= most else 0

    def _blocks(self, args):
        if self.check_blocks and (faults := block_faults(args)):
            self.faults += faults
            raise Refused("invalid_blocks")
        for id in files_in(args.get("blocks", [])):
            if (file := self.files.get(id, File())).deleted or file.scanned_at > self.now():
                raise Refused("invalid_blocks")
        return args.get("blocks", [])

    def _add(self, channel, thread, to, blocks, team):
        message = Posted(self.new_ts(), channel, thread, to, blocks, self.now(), team=team)
        message.first_text, message.posted_with = message.text, files_in(blocks)
        self.messages[message.ts] = message
        if to:
            self.private_log.append(message)
        self.changed.set()
        return message

    def _joined(self, id):
        channel = self.channels[id]
        if not channel.member:
            raise Refused("channel_not_found" if channel.private else "not_in_channel")
        return id

    def _shared(self, ts):
        message = self.messages.get(ts)
        if message is None or message.deleted or message.to:
            raise Refused("message_not_found")
        return message

    def _apps_connections_open(self, team, args):
        self._tickets.add(ticket := str(next(self._ids)))
        return {"url": f"{self.url.replace('http', 'ws')}/socket?ticket={ticket}"}

    def _auth_test(self, team, args):
        return {
            "team_id": team,
            "user_id": BOT_USER,
            "bot_id": "B0TEABOT",
            "url": "https://office.example/",
        }

    def _oauth_v2_access(self, _, args):
        """The code names the team that is installing."""
        token = f"xoxb-{args['code']}-not-a-real-token"
        self.teams[token] = args["code"]
        return {
            "access_token": token,
            "bot_user_id": BOT_USER,
            "team": {"id": args["code"]},
            "authed_user": {"id": "UANN"},
            "app_id": "A0TEABOT",
        }

    def _conversations_join(self, team, args):
        if self.channels[args["channel"]].private:
            raise Refused("channel_not_found")
        if self.channels[args["channel"]].archived:
            raise Refused("is_archived")
        self.channels[args["channel"]].member = True

    def _chat_postMessage(self, team, args):
        if (user := args["channel"]).startswith("U"):
            if not self.messages_tab:
                raise Refused("messages_tab_disabled")
            return {"ts": self._add(f"D{user}", None, user, self._blocks(args), team).ts}
        channel, thread = self._joined(args["channel"]), args.get("thread_ts")
        if thread and not self.channels[channel].threads:
            raise Refused("restricted_action_non_threadable_channel")
        if thread and self.messages[thread].deleted:
            thread = None
        posted = self._add(channel, thread, None, self._blocks(args), team)
        posted.pinged = frozenset(re.findall(r"<@(\w+)>", args["text"] + posted.text))
        posted.notification = args["text"]
        if posted.pinged - set(re.findall(r"<@(\w+)>", args["text"])):
            self.faults.append("a ping is missing from the text that phones show")
        ts = posted.ts
        return {"ts": ts, "message": {"ts": ts} | ({"thread_ts": thread} if thread else {})}

    def _chat_postEphemeral(self, team, args):
        channel, thread = self._joined(args["channel"]), args.get("thread_ts")
        if thread and not any(
            each.thread == thread and not each.to for each in self.messages.values()
        ):
            self.faults.append("an ephemeral message went to a thread with no replies")
        return {"message_ts": self._add(channel, thread, args["user"], self._blocks(args), team).ts}

    def _chat_update(self, team, args):
        self._joined(args["channel"])
        self._edit(self._shared(args["ts"]), args)

    def _edit(self, message, args):
        before, message.blocks = message.blocks, self._blocks(args)
        if not files_in(message.blocks) <= message.posted_with:
            self.faults.append("a file first appeared in an edit, so it shows broken")
        if {each.get("block_id") for each in before} & {
            each.get("block_id") for each in message.blocks if each["type"] == "actions"
        }:
            self.faults.append("a block kept its id, so its menu may keep its old choice")
        message.edited_at.append(self.now())

    def _chat_delete(self, team, args):
        self._shared(args["ts"]).deleted = True

    def _reactions_add(self, team, args):
        self._shared(args["timestamp"]).reactions.append(args["name"])

    def _users_info(self, team, args):
        id = args["user"]
        user = {"id": id, "team_id": team, "tz": "UTC", "profile": {"display_name": id[1:].lower()}}
        return {"user": user | self.users[id]}

    def _usergroups_list(self, team, args):
        if self.groups is None:
            raise Refused("plan_upgrade_required")
        listed = [
            {"id": f"S{handle.upper()}", "name": handle.title(), "handle": handle, "date_delete": 0}
            | ({"users": users} if args.get("include_users") in ("true", "1") else {})
            for handle, users in self.groups.items()
        ]
        return {"usergroups": listed}

    def _views_publish(self, team, args):
        blocks = self._blocks({"text": "home", **args["view"]})
        self.homes[args["user_id"]] = Posted(
            "", args["view"].get("private_metadata", ""), None, args["user_id"], blocks, self.now()
        )

    def _views_open(self, team, args):
        if self.now() - self._triggers.pop(args["trigger_id"], -math.inf) > 3:
            raise Refused("expired_trigger_id")
        View(**args["view"]).to_dict()
        if faults := modal_faults(args["view"]):
            self.faults += faults
            raise Refused("invalid_arguments")
        self.modals.append(args["view"] | {"id": f"V{next(self._ids)}"})
        self.changed.set()

    def _files_getUploadURLExternal(self, team, args):
        self.files[id := f"F{next(self._ids)}"] = File()
        return {"upload_url": f"{self.url}/upload/{id}", "file_id": id}

    def _files_completeUploadExternal(self, team, args):
        (given,) = json.loads(args["files"])
        if not (file := self.files[given["id"]]).content or file.completed:
            raise Refused("file_not_found")
        if "channel_id" in args:
            file.shared_in = self._joined(args["channel_id"]), args.get("thread_ts")
        file.completed, file.title = True, given.get("title", "")
        file.scanned_at = self.now() + self.scan_time + self._rng.uniform(0, self.scan_varies_by)
        return {"files": [{"id": given["id"]}]}

    def _files_delete(self, team, args):
        if not (file := self.files.get(args["file"], File())).completed or file.deleted:
            raise Refused("file_deleted" if file.deleted else "file_not_found")
        file.deleted = True
