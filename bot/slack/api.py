"""Calls to Slack's Web API, with its errors turned into the core's."""

import re
from collections.abc import Awaitable
from typing import Any, NamedTuple

import aiohttp
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.chat.platform import (
    CannotEdit,
    Held,
    HoldOn,
    MessageGone,
    NoThreads,
    OutcomeUnknown,
    SendFailure,
    ThreadGone,
    Unauthorised,
    Undeliverable,
    Unrecognised,
)
from bot.language import _

# A call that is still unanswered may yet work, so it gets as long as Slack's own library gives it.
TIMEOUT = aiohttp.ClientTimeout(sock_connect=10, sock_read=30, total=60)
INVITE_ME = _("I'm not in this channel. Type /invite @teabot here, then try again.")
_TOKEN_HOLD = 300
_BAD_TOKEN = {
    "invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive",
    "not_allowed_token_type",
}  # fmt: skip
_HELD_FOR = 60
_ABOUT_THE_CALLER = {
    "accesslimited": "the workspace does not allow this machine's address",
    "two_factor_setup_required": "whoever installed the app must set up two-factor sign-in",
    "team_access_not_granted": "an owner must grant the app access to this workspace",
    "message_limit_exceeded": "the workspace has reached its limit of messages",
}
_PASSING = {
    "service_unavailable", "request_timeout", "update_failed", "team_added_to_org",
    "org_login_required", "external_channel_migrating",
}  # fmt: skip
_MAY_FOLLOW_A_SUCCESS = {"internal_error", "fatal_error"}
# The families of Slack's documented refusals. Any other error may have followed a success.
_REFUSAL = re.compile(
    "invalid_|restricted|_denied|_not_found|_not_supported|not_allowed|no_permission|no_text"
    "|too_(long|many|large)|deprecated|_disabled|file|block|already_"
)


class InvalidBlocks(Undeliverable):
    pass


class ChannelShut(Undeliverable):
    """An invitation would not mend it."""


class FileGone(Undeliverable):
    pass


_FAILURES: dict[str, type[SendFailure]] = {
    "file_not_found": FileGone,
    "file_deleted": FileGone,
    "invalid_blocks": InvalidBlocks,
    "message_not_found": MessageGone,
    "cant_update_message": CannotEdit,
    "edit_window_closed": CannotEdit,
    "thread_not_found": ThreadGone,
    "invalid_thread_ts": ThreadGone,
    "cannot_reply_to_message": ThreadGone,
    "restricted_action_thread_locked": ThreadGone,
    "restricted_action_non_threadable_channel": NoThreads,
}
_READ_ONLY = _("This channel is read-only. Try another channel.")
_SHUT = {
    **dict.fromkeys(("is_archived", "is_inactive"), _("This channel is archived.")),
    "restricted_action_read_only_channel": _READ_ONLY,
    "restricted_action_thread_only_channel": _READ_ONLY,
}
_ADVICE = {
    "restricted_action": _("This workspace doesn't let me post here. Try another channel."),
}


class TokenRejected(Unauthorised):
    def __init__(self, why: str) -> None:
        super().__init__(why, _TOKEN_HOLD)


class NotInChannel(Undeliverable):
    pass


class Workspace(NamedTuple):
    team: str
    token: str
    bot_user: str
    url: str = "https://slack.com/"


def new_client(api_url: str, session: aiohttp.ClientSession) -> AsyncWebClient:
    # The outbox does the retrying, and knows what is safe to repeat.
    base_url = (api_url or AsyncWebClient.BASE_URL).rstrip("/") + "/"
    return AsyncWebClient(base_url=base_url, session=session, retry_handlers=[])


def new_session() -> aiohttp.ClientSession:
    # With a limit on connections, calls that hang would hold up other channels' calls.
    return aiohttp.ClientSession(timeout=TIMEOUT, connector=aiohttp.TCPConnector(limit=0))


async def answer_to(call: Awaitable[AsyncSlackResponse]) -> AsyncSlackResponse:
    try:
        return await call
    except SlackApiError as error:
        raise _failure(error.response) from None
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
        raise SendFailure(f"Slack cannot be reached ({type(error).__name__})") from None
    except (aiohttp.ClientError, SlackRequestError, OSError) as error:
        raise OutcomeUnknown(f"Slack did not answer ({type(error).__name__})") from None


def _failure(response: Any) -> SendFailure:
    status, data = getattr(response, "status_code", 500), getattr(response, "data", None)
    code = data.get("error", "") if isinstance(data, dict) else ""
    if status == 429 or code in ("ratelimited", "rate_limited"):
        wait = str(response.headers.get("Retry-After", ""))
        return HoldOn("rate limited", int(wait) if wait.isdecimal() else 30)
    if code in _BAD_TOKEN:
        return TokenRejected(code)
    if code in _ABOUT_THE_CALLER:
        return Held(f"Slack refuses the bot ({code}): {_ABOUT_THE_CALLER[code]}", _HELD_FOR)
    if code in _SHUT:
        return ChannelShut(_SHUT[code])
    # A proxy's own 503 can follow a success.
    if (status == 503 and isinstance(data, dict) and "ok" in data) or code in _PASSING:
        return SendFailure(f"Slack answered {code or status}")
    if status >= 500 or not code or code in _MAY_FOLLOW_A_SUCCESS:
        return OutcomeUnknown(f"Slack answered {code or status}")
    if code in ("not_in_channel", "channel_not_found"):
        return NotInChannel(INVITE_ME)
    if code == "missing_scope":
        scope = (data or {}).get("needed", "?")
        return Undeliverable(
            _("I lack the {scope} scope. Whoever hosts me should run teabot doctor.", scope=scope)
        )
    said = _("{platform} said: {error}.", platform="Slack", error=code)
    kind = _FAILURES.get(code, Undeliverable if _REFUSAL.search(code) else Unrecognised)
    return kind(_ADVICE.get(code, said))
