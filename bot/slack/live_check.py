"""Opens a Slack channel for `teabot doctor --live`."""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib.metadata import version
from urllib.parse import parse_qsl

from aiohttp import web
from slack_sdk.signature import SignatureVerifier

from bot.chat.platform import OutcomeUnknown, SendFailure
from bot.config import Config, ConfigError
from bot.core.clock import SystemClock
from bot.core.connection import TestButton, TestChannel
from bot.slack import http_mode, tokens
from bot.slack.api import INVITE_ME, new_client, new_session
from bot.slack.blocks import Json
from bot.slack.installations import Installations
from bot.slack.manifest import EVENTS_PATH
from bot.slack.platform import SlackPlatform
from bot.slack.socket_mode import SWITCHED_OFF
from bot.slack.sockets import Envelope, Socket
from storage.folder import Server


@asynccontextmanager
async def open_channel(
    config: Config, channel: str, team: str | None
) -> AsyncIterator[TestChannel]:
    async with new_session() as session:
        platform = SlackPlatform(new_client(tokens.api_url(config), session), SystemClock())
        known = platform.workspaces
        if over_http := http_mode.is_wanted(config):
            await Installations(config.data, known).load()
        else:
            token = tokens.token(config, "SLACK_BOT_TOKEN")
            workspace, _ = await tokens.identify(platform.client, token)
            known[workspace.team] = workspace
        if team is None and len(known) == 1:
            (team,) = known
        if team and team not in known:
            raise ConfigError("that channel is in a workspace where the bot is not installed.")
        if team is None:
            installed = ", ".join(list(known)[:20]) or "none yet"
            raise ConfigError(f"name the workspace, as TEAM/{channel}. Installed: {installed}.")
        mode = "HTTP" if over_http else "Socket Mode"
        yield TestChannel(
            platform,
            Server("slack", team),
            channel,
            f"Slack over {mode}, slack-bolt {version('slack-bolt')}",
            partial(_advice, over_http),
            partial(_over_http, config) if over_http else partial(_over_socket, config, platform),
        )


@asynccontextmanager
async def _over_socket(
    config: Config, platform: SlackPlatform, test: TestButton
) -> AsyncIterator[bool]:
    async def heard(socket: Socket, envelope: Envelope) -> None:
        # The rest are left unacknowledged, so that Slack sends an event again.
        if user := _presser(envelope.get("payload", {}), test):
            await socket.acknowledge(envelope, "")
            test.pressed_by(user)

    client, socket = platform.client, Socket(heard)
    address = await tokens.socket_address(client, tokens.token(config, "SLACK_APP_TOKEN"))
    assert client.session
    try:
        await socket.open(client.session, address, client.proxy)
        await socket.greeted.wait()
        if socket.reason == "link_disabled":
            raise SendFailure(SWITCHED_OFF)
        if socket.connections > 1:
            # Or it would take some of the running bot's commands.
            await socket.close()
        yield socket.connections == 1
    finally:
        await socket.close()


@asynccontextmanager
async def _over_http(config: Config, test: TestButton) -> AsyncIterator[bool]:
    verifier = SignatureVerifier(config.token("SLACK_SIGNING_SECRET"))

    async def heard(request: web.Request) -> web.Response:
        if not verifier.is_valid_request(body := await request.text(), dict(request.headers)):
            return web.Response(status=401)
        payload = json.loads(dict(parse_qsl(body)).get("payload", "{}"))
        if user := _presser(payload, test):
            test.pressed_by(user)
        return web.Response(status=200 if user else 503)

    app = web.Application()
    app.add_routes([web.post(EVENTS_PATH, heard)])
    await (runner := web.AppRunner(app, access_log=None)).setup()
    try:
        with suppress(OSError):
            await web.TCPSite(runner, *http_mode.address(config)).start()
        yield bool(runner.addresses)
    finally:
        await runner.cleanup()


def _presser(payload: Json, test: TestButton) -> str:
    return (
        payload["user"]["id"] if payload.get("container", {}).get("message_ts") == test.ref else ""
    )


def _advice(over_http: bool, step: str, failure: SendFailure) -> str:
    if scope := re.search(r"the (\S+) scope", str(failure)):
        return tokens.lacking([scope[1]], over_http=over_http)
    if str(failure) == INVITE_ME:
        return "the bot is not in that channel. Check the id, and type /invite @teabot there."
    if step == "press" and isinstance(failure, OutcomeUnknown):
        return f"{failure}. " + (
            "Check SLACK_SIGNING_SECRET, that Socket Mode is off, and that the app's Request URL "
            "reaches SLACK_HTTP_PORT."
            if over_http
            else "Check that Interactivity and Socket Mode are on in the app's settings, and that "
            "both tokens are from one app."
        )
    return str(failure)
