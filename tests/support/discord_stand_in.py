"""Just enough of Discord on loopback to log in, connect and answer a command.

simcord replaces discord.py's sockets, so this covers what it cannot: tokens and the gateway.
"""

import asyncio
import base64
import json
from itertools import count

import discord
from aiohttp import WSMsgType, web
from discord.gateway import DiscordWebSocket
from yarl import URL

from tests.support.loopback import Loopback

APPLICATION, GUILD, CHANNEL = "900000000000000001", "900000000000000002", "900000000000000003"
TOKEN = f"{base64.b64encode(APPLICATION.encode()).decode()}.not-a.real-token"
_WHEN = "2027-03-02T10:00:00+00:00"
_EVERYTHING = str(discord.Permissions.all().value)


def aim_at(url, change=setattr):
    """discord.py has no setting for its addresses."""
    change(discord.http.Route, "BASE", f"{url}/api/v10")
    change(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"{url.replace('http', 'ws')}/gateway"))


def _user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


def _json(body, status=200):
    # discord.py does not take a content type with a charset for JSON.
    return web.Response(
        body=json.dumps(body), status=status, headers={"Content-Type": "application/json"}
    )


def _message(id, channel, body):
    sent = {"id": str(id), "channel_id": channel, "type": 0, "author": _user(APPLICATION)}
    return _json(sent | {"content": body["content"]})


class DiscordStandIn(Loopback):
    def __init__(self):
        self.identified = asyncio.Queue()
        self.posts = asyncio.Queue()
        self.deferred = asyncio.Event()
        self._socket, self._responses, self._ids = None, {}, count(10**18)

    def routes(self):
        return [web.get("/gateway", self._gateway), web.route("*", "/api/v10/{path:.*}", self._api)]

    async def close_socket(self, code):
        await self._socket.close(code=code)

    async def command(self, user, name):
        """`/tea name`. Returns the text of the response."""
        id = str(next(self._ids))
        response = self._responses[id] = asyncio.get_running_loop().create_future()
        member = {"user": _user(user), "roles": [], "joined_at": _WHEN, "flags": 0}
        await self._dispatch("INTERACTION_CREATE", {
            "id": id, "type": 2, "application_id": APPLICATION, "token": id, "version": 1,
            "guild_id": GUILD, "channel_id": CHANNEL, "channel": self._channel(),
            "member": member | {"permissions": "0"}, "app_permissions": _EVERYTHING,
            "attachment_size_limit": 1,
            "data": {"id": "1", "type": 1, "name": "tea", "options": [{"type": 1, "name": name}]},
        })  # fmt: skip
        async with asyncio.timeout(10):
            return await response

    def _channel(self):
        return {"id": CHANNEL, "type": 0, "name": "tea", "position": 0, "permission_overwrites": []}

    async def _dispatch(self, name, data):
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._ids), "d": data})

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            said = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if said["op"] == 1:
                await socket.send_json({"op": 11, "d": None})
            elif said["op"] == 2:
                await self._dispatch("READY", {
                    "user": _user(APPLICATION), "guilds": [{"id": GUILD, "unavailable": True}],
                    "session_id": "s", "resume_gateway_url": str(request.url.with_scheme("ws")),
                    "shard": said["d"].get("shard"), "application": {"id": APPLICATION, "flags": 0},
                })  # fmt: skip
                everyone = {"id": GUILD, "name": "@everyone", "permissions": _EVERYTHING}
                await self._dispatch("GUILD_CREATE", {
                    "id": GUILD, "name": "office", "unavailable": False, "member_count": 1,
                    "roles": [everyone], "channels": [self._channel()],
                })  # fmt: skip
            if said["op"] in (2, 6):
                self.identified.put_nowait(said)
        return socket

    async def _api(self, request):
        body = await request.json() if request.can_read_body else None
        match request.match_info["path"].split("/"):
            case ["interactions", id, _, "callback"]:
                if content := body["data"].get("content"):
                    self._responses.pop(id).set_result(content)
                else:
                    self.deferred.set()
                return _json({"interaction": {"id": id, "type": 2}})
            case ["webhooks", _, token]:
                self._responses.pop(token).set_result(body["content"])
                return _message(token, CHANNEL, body)
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _json({"code": 0, "message": "401: Unauthorized"}, 401)
            case ["users", "@me"]:
                return _json(_user(APPLICATION))
            case ["oauth2", "applications", "@me"]:
                return _json({
                    "id": APPLICATION, "name": "teabot", "description": "", "icon": None,
                    "bot_public": True, "bot_require_code_grant": False, "verify_key": "",
                    "owner": _user(1),
                })  # fmt: skip
            case ["gateway", "bot"]:
                url = f"{self.url.replace('http', 'ws')}/gateway"
                return _json({"shards": 1, "url": url, "session_start_limit": {}})
            case ["applications", _, "commands"]:
                return _json([])
            case ["channels", channel, "messages", *rest] if len(rest) < 2:
                if not rest:
                    self.posts.put_nowait(body["content"])
                return _message(rest[0] if rest else next(self._ids), channel, body)
        return web.Response(status=204)
