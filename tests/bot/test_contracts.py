"""Our stand-in for Slack, and what we send to Discord, against the platforms' own descriptions."""

import json
import os
import re
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft202012Validator

from tests.support.slack_rules import PER_MINUTE
from tests.support.table_play import party_step, sit_down

SPECS = os.environ.get("TEABOT_API_SPECS")
TIERS = {"Tier2": 20, "Tier3": 50, "Tier4": 100}
pytestmark = pytest.mark.skipif(
    not SPECS, reason="TEABOT_API_SPECS does not name a folder of the platforms' API descriptions"
)


def spec(name):
    return json.loads(Path(SPECS, f"{name}.json").read_text("utf-8"))


def strays(ours, theirs, at=""):
    """The fields of ours that Slack's sample does not have, or has as another type."""
    if type(ours) is not type(theirs):
        return [at]
    if isinstance(ours, list):
        return [stray for each in ours for stray in strays(each, theirs[0], at)]
    if isinstance(ours, dict):
        return [each for key in ours for each in strays(ours[key], theirs.get(key), f"{at}.{key}")]
    return []


async def test_the_stand_in_sends_only_what_slack_does(slack):
    await sit_down(slack, "party", "ann", "bo")
    stand_in, board = slack.slack, slack.showing("My cards").raw
    home = {"type": "app_home_opened", "user": "UANN", "tab": "home"}
    await slack.say("ann", "me")
    await slack.press("ann", "Set my usual")
    submitted = stand_in.submit("UANN", {"drink": "tea"})
    # A form's blocks and answers are the app's own.
    for own in ("state", "blocks"):
        submitted["payload"]["view"].pop(own, None)
    payloads = {
        "ViewSubmission": submitted,
        "SlashCommand": stand_in.command("UANN", "CTEA", "draw"),
        "BlockAction": stand_in.press("UANN", board, "id", "value"),
        "ReactionAdded": stand_in.reaction("UANN", board, "tea"),
        "ReactionRemoved": stand_in.reaction("UANN", board, "tea", added=False),
        "AppMention": stand_in.mention("UANN", "CTEA", "party", board.thread),
        "AppHomeOpened": stand_in.event(home),
        "AppUninstalled": stand_in.event({"type": "app_uninstalled"}),
        "TokensRevoked": stand_in.event({"type": "tokens_revoked", "tokens": {"bot": ["U0"]}}),
    }
    for name, envelope in payloads.items():
        assert strays(envelope["payload"], spec(f"slack/{name}Payload")) == [], name
    asked = {"user": "UANN", "channel": "CTEA", "text": "."}
    for method in ("apps.connections.open", "auth.test", "users.info", "chat.postEphemeral"):
        assert strays(stand_in.answer(method, "T", asked), spec(f"slack/{method}")) == [], method


def test_the_stand_in_has_slacks_rate_limits():
    tiers = spec("slack/rate_limit_tiers")
    assert {method: TIERS[tiers[method]] for method in PER_MINUTE} == PER_MINUTE


def as_ids(value, key=""):
    """discord.py writes an id as a number, which Discord takes, though its description does not."""
    if isinstance(value, dict):
        return {key: as_ids(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [as_ids(each, key) for each in value]
    # A component's own id really is a number.
    return (
        str(value) if key == "users" or (key == "id" and not 2**29 <= int(value) < 2**31) else value
    )


async def test_every_request_to_discord_fits_its_description(discord):
    discord.pictures = True
    await discord.restart()
    await discord.say("ann", "me")
    await discord.press("ann", "Set my usual", "tea " * 50)
    await discord.play(ann="2C", bo="QH")
    for words in ("stats", "propose rule No oat milk", "history", "race house 1"):
        await discord.say("ann", words)
    await discord.press("ann", "Start")
    await discord.press("ann", "IT'S TEA TIME!")
    await sit_down(discord, "party", "ann", "bo")
    for turn in range(6):
        await party_step(discord, 2, ["ann", "bo"], Random(turn))

    api, checked = spec("discord/openapi"), set()
    # Fixed words first, so that /messages/@original is not taken for /messages/{id}.
    routes = sorted(api["paths"], key=lambda route: route.count("{"))
    for request in discord.env.http_requests:
        route = next(
            each for each in routes if re.fullmatch(re.sub("{.*?}", "[^/]+", each), request.path)
        )
        operation = api["paths"][route][request.method.lower()]
        if request.json:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            validator = Draft202012Validator(schema | {"components": api["components"]})
            validator.validate(as_ids(request.json))
            checked.add(operation["operationId"])
    sent = repr([each.json for each in discord.env.http_requests])
    assert "attachment://tea-" in sent and "What will you have?" in sent
    assert checked >= {
        "bulk_set_application_commands",
        "create_interaction_response",
        "create_message",
        "create_thread_from_message",
        "update_message",
    }
