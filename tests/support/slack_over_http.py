"""Slack's side of HTTP mode: its settings, and signed deliveries."""

import json
import time
from urllib.parse import urlencode

from slack_sdk.signature import SignatureVerifier

from bot.slack.manifest import EVENTS_PATH

SIGNING_SECRET = "not-a-real-signing-secret"


def settings(slack, port):
    return {
        "SLACK_CLIENT_ID": "1.2",
        "SLACK_CLIENT_SECRET": "not-a-real-client-secret",
        "SLACK_SIGNING_SECRET": SIGNING_SECRET,
        "SLACK_API_URL": slack.settings["SLACK_API_URL"],
        "SLACK_HTTP_PORT": str(port),
    }


async def deliver(session, port, envelope, *, secret=SIGNING_SECRET, age=0):
    """Returns the status and the body of the answer."""
    payload, kind = envelope["payload"], "application/x-www-form-urlencoded"
    if envelope["type"] == "events_api":
        body, kind = json.dumps(payload), "application/json"
    elif envelope["type"] == "interactive":
        body = urlencode({"payload": json.dumps(payload)})
    else:
        body = urlencode(payload)
    stamp = str(int(time.time()) - age)
    headers = {
        "Content-Type": kind,
        "X-Slack-Request-Timestamp": stamp,
        "X-Slack-Signature": SignatureVerifier(secret).generate_signature(
            timestamp=stamp, body=body
        ),
    }
    url = f"http://127.0.0.1:{port}{EVENTS_PATH}"
    async with session.post(url, data=body, headers=headers) as answer:
        return answer.status, await answer.text()
