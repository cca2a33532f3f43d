"""Checking Slack's two tokens."""

from collections.abc import Awaitable

from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.chat.platform import Undeliverable
from bot.config import Config, ConfigError
from bot.slack.api import TokenRejected, Workspace, answer_to, new_client, new_session
from bot.slack.manifest import OPTIONAL_SCOPES, SCOPES

_PREFIXES = {"SLACK_BOT_TOKEN": "xoxb-", "SLACK_APP_TOKEN": "xapp-"}
_WHERE = {
    "SLACK_BOT_TOKEN": "OAuth & Permissions",
    "SLACK_APP_TOKEN": "Basic Information, App-Level Tokens, with connections:write",
}


def token(config: Config, name: str) -> str:
    value = config.token(name)
    if not value.startswith(_PREFIXES[name]):
        other = next(each for each in _PREFIXES if each != name)
        if value.startswith(_PREFIXES[other]):
            raise ConfigError(f"{name} holds the token that belongs in {other}. Are they swapped?")
        raise ConfigError(
            f"{name} should start with {_PREFIXES[name]}. It is under {_WHERE[name]}."
        )
    return value


def api_url(config: Config) -> str:
    if not (url := config.get("SLACK_API_URL")) or url.startswith(("https://", "http://")):
        return url
    raise ConfigError("SLACK_API_URL should start with https://, like https://slack-gov.com/api/.")


async def identify(client: AsyncWebClient, bot_token: str) -> tuple[Workspace, list[str]]:
    """The token's workspace, and the scopes that it lacks."""
    answer = await _accepted("SLACK_BOT_TOKEN", client.auth_test(token=bot_token))
    workspace = Workspace(
        answer["team_id"], bot_token, answer["user_id"], answer.get("url") or "https://slack.com/"
    )
    granted = answer.headers.get("x-oauth-scopes")
    missing = [
        scope
        for scope in SCOPES | OPTIONAL_SCOPES
        if granted is not None and scope not in granted.replace(" ", "").split(",")
    ]
    return workspace, missing


async def socket_address(client: AsyncWebClient, app_token: str) -> str:
    return str(
        (await _accepted("SLACK_APP_TOKEN", client.apps_connections_open(app_token=app_token)))[
            "url"
        ]
    )


def needed(config: Config, missing: list[str]) -> list[str]:
    return [
        each for each in missing if each in SCOPES and (config.pictures or each != "files:write")
    ]


def lacking(missing: list[str], *, over_http: bool = False) -> str:
    uses = SCOPES | OPTIONAL_SCOPES
    costs = "; ".join(f"{each}, for {uses.get(each, 'this')}" for each in missing)
    if over_http:
        return (
            f"the app lacks {costs}. Paste `teabot manifest --url URL` into the app's manifest, "
            "and have each workspace install it again."
        )
    return (
        f"SLACK_BOT_TOKEN lacks {costs}. "
        "Paste `teabot manifest` into the app's manifest, and reinstall it."
    )


async def check(config: Config, name: str) -> str:
    """What Slack says of one token, for `teabot setup` and `teabot doctor`."""
    value = token(config, name)
    async with new_session() as session:
        client = new_client(api_url(config), session)
        if name == "SLACK_APP_TOKEN":
            await socket_address(client, value)
            return "Socket Mode can connect"
        workspace, missing = await identify(client, value)
    if needed(config, missing):
        raise ConfigError(lacking(missing))
    if missing:
        return f"workspace {workspace.team}, though {lacking(missing).rstrip('.')}"
    return f"workspace {workspace.team}, with every scope"


async def _accepted(name: str, call: Awaitable[AsyncSlackResponse]) -> AsyncSlackResponse:
    try:
        return await answer_to(call)
    except (TokenRejected, Undeliverable) as why:
        code = str(why).removeprefix("Slack said: ").rstrip(".")
        raise ConfigError(
            f"Slack rejected {name} ({code}). Copy it again from {_WHERE[name]}."
        ) from None
