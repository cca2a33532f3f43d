"""Enough of Discord on loopback to log in, connect, answer and post, within its rate limits.

simcord replaces discord.py's sockets and its HTTP client, so this covers what it cannot: tokens,
the gateway, latency and limits.
"""

import asyncio
import base64
import json
import re
import time
from dataclasses import dataclass
from itertools import count

import discord
from aiohttp import WSMsgType, web
from discord.gateway import DiscordWebSocket
from yarl import URL

from tests.support.loopback import Loopback, Script

APPLICATION, GUILD, CHANNEL = "900000000000000001", "900000000000000002", "900000000000000003"
TOKEN = f"{base64.b64encode(APPLICATION.encode()).decode()}.not-a.real-token"
ADMIN = "100"
_WHEN = "2027-03-02T10:00:00+00:00"
_EVERYTHING = str(discord.Permissions.all().value)
# For each route and channel: how many calls, in how many seconds.
LIMITS = {
    "post": (5, 5),
    "edit": (5, 5),
    "delete": (5, 1),
    "react": (1, 0.25),
    "thread": (50, 300),
}
A_SECOND = 50
# Discord says "a few minutes".
NONCE_KEPT = 120


def aim_at(url, change=setattr):
    """discord.py has no setting for its addresses."""
    change(discord.http.Route, "BASE", f"{url}/api/v10")
    change(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"{url.replace('http', 'ws')}/gateway"))


@dataclass
class Sent:
    id: str
    channel: str
    body: dict
    first_text: str
    posted_at: float
    # Whom the post notified. An edit notifies nobody.
    pinged: frozenset = frozenset()
    deleted: bool = False
    posted_with_a_file: bool = False

    @property
    def text(self):
        return text_of(self.body)


def text_of(body):
    shown = [
        each["content"] for each in components_of(body.get("components")) if each["type"] == 10
    ]
    return body.get("content") or "\n".join(shown)


def mentioned_in(body):
    allowed = map(str, body["allowed_mentions"].get("users", ()))
    return frozenset(re.findall(r"<@(\d+)>", text_of(body))) & frozenset(allowed)


def faults_in(body, *, posting):
    """What Discord may get wrong for people, though it accepts the request."""
    named = {each["media"]["url"] for part in components_of(body.get("components"))
             for each in part.get("items", ())}  # fmt: skip
    sent = {f"attachment://{each.get('filename')}" for each in body.get("attachments", ())}
    faults = ["a picture names a file that did not come with it"] * bool(named - sent)
    if posting and mentioned_in(body) and not body.get("content"):
        faults.append("a ping in the newer layout gives an empty notification")
    if len(body.get("content") or "") > 2000:
        faults.append("over 2,000 characters of content")
    return faults


def modal_faults(modal):
    """The limits that Discord's docs give for a modal."""
    parts = modal["components"]
    sizes = [(modal["title"], 45), (modal["custom_id"], 100), (parts, 5)]
    for part in parts:
        inner = part["component"]
        sizes += [(part["label"], 45), (part.get("description") or "-", 100)]
        sizes += [(inner.get(key) or "-", 25) for key in ("options", "default_values")]
        sizes += [(inner.get("value") or "-", inner.get("max_length") or 4000)]
    faults = [
        f"{thing} is empty, or over {most}" for thing, most in sizes if not 0 < len(thing) <= most
    ]
    return faults + ["an input is disabled" for each in parts if each["component"].get("disabled")]


def components_of(components):
    for each in components or ():
        yield each
        yield from components_of(each.get("components"))


def _user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


def _member(id):
    return {"user": _user(id), "roles": [], "joined_at": _WHEN, "flags": 0}


def _channel(id):
    return {"id": id, "type": 0, "name": "tea", "position": 0, "permission_overwrites": []}


def _json(body, status=200, **headers):
    # discord.py does not take a content type with a charset for JSON.
    headers = {"Content-Type": "application/json", "Via": "1.1 proxy"} | headers
    return web.Response(body=json.dumps(body), status=status, headers=headers)


def _message(id, channel, body):
    sent = {"id": str(id), "channel_id": channel, "type": 0, "author": _user(APPLICATION)}
    return sent | {"content": body.get("content") or ""}


def _route(method, path):
    match method, path:
        case "POST", ["channels", _, "messages"]:
            return "post"
        case "PATCH", ["channels", _, "messages", _]:
            return "edit"
        case "DELETE", ["channels", _, "messages", _]:
            return "delete"
        case "PUT", ["channels", _, "messages", _, "reactions", *_]:
            return "react"
        case "POST", ["channels", _, "messages", _, "threads"]:
            return "thread"
    return "/".join(each for each in path if not each.isdecimal())


class DiscordStandIn(Loopback):
    """Its limits run on the real clock, as discord.py's do, but `hurry` times as fast."""

    def __init__(self, hurry=1):
        self.identified, self.posts = asyncio.Queue(), asyncio.Queue()
        self.deferred, self.connected = asyncio.Event(), asyncio.Event()
        self.messages, self.calls, self.private, self.threads = {}, [], [], {}
        # What a correct bot never causes.
        self.faults = []
        self.limits = {name: (most, span / hurry) for name, (most, span) in LIMITS.items()}
        # Seconds that each call takes, and by channel the calls that hang or are answered 429.
        self.latency, self.hanging, self.limited = 0.0, {}, {}
        self.modals = []
        self._socket, self._responses, self._ids = None, {}, count(10**18)
        self.script, self._windows, self._nonces = Script(), {}, {}
        # The clock by which a nonce is forgotten.
        self.now = time.time
        # By interaction, the type of its response, or None once its original has been written.
        self._acknowledged = {}
        # What is left of the day's identifies, and the shards whose every session is refused.
        self.identifies_left, self.refused_shards = 1000, set()
        self.application, self.bots = {}, set()

    def routes(self):
        return [web.get("/gateway", self._gateway), web.route("*", "/api/v10/{path:.*}", self._api)]

    def fail(self, route, status, code=0, *, after=False, for_ever=False, **more):
        """The next call on this route is answered so, `after` its effect or instead of it.

        The status can also be "drop", "late" or "proxy", which is a proxy's own 503.
        """
        error = {"code": code, "message": "No."} | more
        self.script.add(route, (status, error, after or status == "late"), for_ever=for_ever)

    def count(self, route):
        return sum(name == route for name, _ in self.calls)

    async def garble(self):
        """An event that discord.py cannot parse."""
        await self._dispatch("CHANNEL_CREATE", {"guild_id": GUILD})

    async def close_socket(self, code):
        await self._socket.close(code=code)

    # What people do. Each returns an interaction, which can be delivered any number of times.

    def invocation(self, user, name, options=None, channel=CHANNEL):
        given = [
            {"name": key, "type": {str: 3, int: 4, bool: 5}[type(value)], "value": value}
            for key, value in (options or {}).items()
        ]
        *group, last = name.split()
        node = {"type": 1, "name": last, "options": given}
        node = {"type": 2, "name": group[0], "options": [node]} if group else node
        data = {"id": "1", "type": 1, "name": "tea", "options": [node]}
        return self._interaction(2, user, channel, data)

    def press(self, user, control, channel=CHANNEL):
        return self._interaction(3, user, channel, {"custom_id": control, "component_type": 2})

    def submission(self, user, modal, texts, channel=CHANNEL):
        """Only its text inputs are filled in. A menu keeps its default."""

        def entered(part):
            kind, id = part["type"], part["custom_id"]
            picked = [each["value"] for each in part.get("options", ()) if each.get("default")]
            state = {"value": texts.get(id, "")} if kind == 4 else {"values": picked}
            return {"type": 18, "component": {"type": kind, "custom_id": id} | state}

        parts = [entered(each["component"]) for each in modal["components"]]
        data = {"custom_id": modal["custom_id"], "components": parts}
        return self._interaction(5, user, channel, data)

    def press_on(self, user, message, control):
        shown = _message(message.id, message.channel, message.body) | {
            "components": message.body["components"], "flags": message.body.get("flags", 0),
            "attachments": [], "embeds": [], "edited_timestamp": None, "pinned": False,
            "mention_everyone": False, "tts": False, "mentions": [], "mention_roles": [],
        }  # fmt: skip
        return self.press(user, control, message.channel) | {"message": shown}

    async def react(self, user, message, emoji):
        await self._dispatch("MESSAGE_REACTION_ADD", {
            "user_id": str(user), "channel_id": message.channel, "message_id": message.id,
            "guild_id": GUILD, "member": _member(user), "emoji": {"id": None, "name": emoji},
            "message_author_id": APPLICATION, "burst": False, "type": 0,
        })  # fmt: skip

    async def send(self, interaction):
        """Returns a future for the text of the response."""
        await self.connected.wait()
        response = self._responses[interaction["id"]] = asyncio.get_running_loop().create_future()
        await self._dispatch("INTERACTION_CREATE", interaction)
        return response

    async def deliver(self, interaction):
        async with asyncio.timeout(10):
            return await (await self.send(interaction))

    async def command(self, user, name, channel=CHANNEL, **options):
        return await self.deliver(self.invocation(user, name, options, channel))

    def _interaction(self, type, user, channel, data):
        id, where = str(next(self._ids)), _channel(channel)
        if parent := self.threads.get(channel):
            about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _WHEN}
            where |= {"type": 11, "parent_id": parent, "owner_id": APPLICATION}
            where |= {"thread_metadata": about, "message_count": 1, "member_count": 1}
        return {
            "id": id, "type": type, "application_id": APPLICATION, "token": id, "version": 1,
            "guild_id": GUILD, "channel_id": channel, "channel": where, "data": data,
            "member": _member(user) | {"permissions": _EVERYTHING if str(user) == ADMIN else "0"},
            "app_permissions": _EVERYTHING,
            "attachment_size_limit": 1,
        }  # fmt: skip

    async def _dispatch(self, name, data):
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._ids), "d": data})

    async def _gateway(self, request):
        self.calls.append(("socket", time.time()))
        self.changed.set()
        if failure := self.script.next("socket"):
            return web.Response(status=failure[0])
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            said = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if said["op"] == 1:
                await socket.send_json({"op": 11, "d": None})
            elif said["op"] == 2 and not self._may_identify(said["d"]):
                await socket.send_json({"op": 9, "d": False})
                continue
            elif said["op"] == 6:
                self._socket = socket
                await self._dispatch("RESUMED", {})
            elif said["op"] == 2:
                self._socket = socket
                await self._dispatch("READY", {
                    "user": _user(APPLICATION), "guilds": [{"id": GUILD, "unavailable": True}],
                    "session_id": "s", "resume_gateway_url": str(request.url.with_scheme("ws")),
                    "shard": said["d"].get("shard"), "application": {"id": APPLICATION, "flags": 0},
                })  # fmt: skip
                everyone = {"id": GUILD, "name": "@everyone", "permissions": _EVERYTHING}
                await self._dispatch("GUILD_CREATE", {
                    "id": GUILD, "name": "office", "unavailable": False, "member_count": 1,
                    "roles": [everyone], "channels": [_channel(CHANNEL)],
                })  # fmt: skip
            if said["op"] in (2, 6):
                self.connected.set()
                self.identified.put_nowait(said)
        if self._socket is socket:
            self.connected.clear()
        return socket

    def _may_identify(self, asked):
        self.identifies_left -= 1
        shard = asked.get("shard", [0])[0]
        self.calls.append((f"identify {shard}", self.now()))
        self.changed.set()
        if self.identifies_left < 0:
            self.faults.append("the day's identifies are spent, so the token is reset")
        return shard not in self.refused_shards

    async def _api(self, request):
        try:
            path, body = request.match_info["path"].split("/"), await self._body(request)
        except ConnectionError:
            return web.Response(status=400)
        route = _route(request.method, path)
        self.calls.append((route, time.time()))
        self.changed.set()
        try:
            if path[0] == "webhooks" and (failure := self.script.next("webhook")):
                await self.mislay_answer(request, failure[0])
                return _json(failure[1], failure[0] if isinstance(failure[0], int) else 504)
            if path[0] in ("interactions", "webhooks"):
                return await self._respond(path, body)
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _json({"code": 0, "message": "401: Unauthorized"}, 401)
            if self._count_against("app", A_SECOND, 1)[0] < 0:
                self.faults.append("over 50 requests a second")
                return _json({"message": "Slow down.", "retry_after": 1, "global": True}, 429)
            if self.latency:
                await asyncio.sleep(self.latency)
            if path[0] == "channels" and (hanging := self.hanging.get(path[1])):
                await hanging.wait()
            if self.outage:
                return web.Response(status=self.outage, text="upstream connect error")
            status, error, after = self.script.next(route) or (None, None, True)
            answer = self._within_limits(route, path, body) if after else _json({})
            await self.mislay_answer(request, status)
            if status == "proxy":
                return web.Response(status=503, text="upstream connect error")
            return _json(error, status) if isinstance(status, int) else answer
        finally:
            self.changed.set()

    async def _body(self, request):
        if request.content_type.startswith("multipart"):
            return json.loads((await request.post())["payload_json"])
        return await request.json() if request.can_read_body else {}

    def _count_against(self, bucket, most, span):
        """How many more fit the bucket's window, and the seconds until that ends."""
        now = time.monotonic()
        left, ends = self._windows.get(bucket, (0, now))
        self._windows[bucket] = left, ends = (
            (left - 1, ends) if now < ends else (most - 1, now + span)
        )
        return left, ends - now

    def _within_limits(self, route, path, body):
        if route not in self.limits:
            return _json(self._answer(route, path, body))
        if route == "post" and (wait := self.limited.get(path[1])):
            return _json({"message": "Slow down.", "retry_after": wait, "global": False}, 429)
        left, wait = self._count_against((route, path[1]), *self.limits[route])
        if left < 0:
            self.faults.append(f"429 on {route}")
            return _json({"message": "Slow down.", "retry_after": wait, "global": False}, 429)
        if route in ("edit", "delete") and path[3] not in self.messages:
            return _json({"code": 10008, "message": "Unknown Message"}, 404)
        headers = {"Bucket": route, "Limit": self.limits[route][0], "Remaining": left}
        headers |= {"Reset-After": f"{wait + 0.001:.3f}"}
        return _json(
            self._answer(route, path, body),
            **{f"X-RateLimit-{name}": str(value) for name, value in headers.items()},
        )

    async def _respond(self, path, body):
        if path[0] == "webhooks":
            if (id := path[2]) not in self._acknowledged:
                self.faults.append("a follow-up came before its interaction was acknowledged")
                return _json({"code": 10015, "message": "Unknown Webhook"}, 404)
            if self._acknowledged[id] == 5 and path[3:] != ["messages", "@original"]:
                self.faults.append("a follow-up straight after a deferred command is deprecated")
            self._acknowledged[id] = None
            said, answer = body, _message(id, CHANNEL, body)
        else:
            if hanging := self.hanging.get(id := path[1]):
                await hanging.wait()
            self._acknowledged[id] = body.get("type")
            said, answer = body.get("data") or {}, {"interaction": {"id": id, "type": 2}}
        if text := text_of(said):
            self.private.append((id, text))
        else:
            self.deferred.set()
        if body.get("type") == 9:
            self.faults += modal_faults(body["data"])
            self.modals.append(body["data"])
            self.changed.set()
        if (text or body.get("type") in (6, 9)) and (response := self._responses.pop(id, None)):
            response.cancelled() or response.set_result(text)
        return _json(answer)

    def _answer(self, route, path, body):
        match route:
            case "users/@me":
                return _user(APPLICATION)
            case "oauth2/applications/@me":
                return {
                    "id": APPLICATION, "name": "teabot", "description": "", "icon": None,
                    "bot_public": True, "bot_require_code_grant": False, "verify_key": "",
                    "owner": _user(1), **self.application,
                }  # fmt: skip
            case "gateway/bot":
                url = f"{self.url.replace('http', 'ws')}/gateway"
                return {"shards": 1, "url": url, "session_start_limit": {
                    "total": 1000, "remaining": self.identifies_left, "max_concurrency": 1,
                    "reset_after": int(86400 - self.now() % 86400) * 1000,
                }}  # fmt: skip
            case "applications/commands":
                return []
            case "channels":
                return _channel(path[1]) | {"guild_id": GUILD}
            case "guilds":
                return {"id": GUILD, "name": "office"}
            case "guilds/members":
                return _member(path[3]) | {"user": _user(path[3]) | {"bot": path[3] in self.bots}}
            case "post":
                self.faults += faults_in(body, posting=True)
                return _message(self._post(path[1], body), path[1], body)
            case "edit":
                self.faults += faults_in(body, posting=False)
                self.messages[path[3]].body = body
                return _message(path[3], path[1], body)
            case "delete":
                self.messages[path[3]].deleted = True
            case "thread":
                self.threads[path[3]] = path[1]
        return {}

    def _post(self, channel, body):
        id, at = self._nonces.get(body.get("nonce"), (None, 0))
        if id and body.get("enforce_nonce") and self.now() - at < NONCE_KEPT:
            return id
        self._nonces[body.get("nonce")] = (id := str(next(self._ids))), self.now()
        self.messages[id] = Sent(id, channel, body, text_of(body), time.time(), mentioned_in(body))
        self.messages[id].posted_with_a_file = bool(body.get("attachments"))
        self.posts.put_nowait(text_of(body))
        return id
