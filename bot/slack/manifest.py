"""The Slack app's manifest, with the least scopes."""

import json
from urllib.parse import quote

from bot.slack.blocks import Json

SCOPES = {
    "commands": "the /tea command",
    "chat:write": "posting and editing its own messages, and direct messages",
    "channels:join": "joining a public channel where a round is raised",
    "reactions:read": "hearing 🍵, ✍️, 👍 and 👎",
    "reactions:write": "offering reactions to tap",
    "app_mentions:read": "starting a game inside a thread",
    "users:read": "names, who is an admin or deactivated, and people's zones and languages",
    "files:write": "pictures",
}
# An app that was installed without these works, and only does without what they are for.
OPTIONAL_SCOPES = {
    "channels:read": "saying hello when it is invited to a public channel",
    "groups:read": "saying hello in a private channel",
    "usergroups:read": "filling a chore's crew from a user group, on a paid plan",
}
EVENTS = (
    "app_home_opened",
    "app_mention",
    "app_uninstalled",
    "member_joined_channel",
    "reaction_added",
    "reaction_removed",
    "tokens_revoked",
    "user_change",
)
EVENTS_PATH = "/slack/events"
INSTALL_PATH = "/slack/install"
REDIRECT_PATH = "/slack/oauth_redirect"


def creation_link() -> str:
    """Slack's page for a new app, with the manifest for Socket Mode filled in."""
    encoded = quote(json.dumps(manifest(), separators=(",", ":")), safe="")
    return f"https://api.slack.com/apps?new_app=1&manifest_json={encoded}"


def manifest(public_url: str | None = None) -> Json:
    """For Socket Mode, or with `public_url` for HTTP and many workspaces."""
    base = (public_url or "").rstrip("/")

    def served(field: str) -> Json:
        return {field: base + EVENTS_PATH} if base else {}

    command = {
        "command": "/tea",
        "description": "Settle who makes the tea",
        "usage_hint": "draw | today | party | race | help",
        "should_escape": True,
    }
    return {
        "display_information": {
            "name": "teabot",
            "description": "Settles who makes the tea, and deals two card games.",
        },
        "features": {
            "bot_user": {"display_name": "teabot", "always_online": True},
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": True,
            },
            "slash_commands": [command | served("url")],
        },
        "oauth_config": {"scopes": {"bot": [*SCOPES, *OPTIONAL_SCOPES]}}
        | ({"redirect_urls": [base + REDIRECT_PATH]} if base else {}),
        "settings": {
            "event_subscriptions": {"bot_events": list(EVENTS)} | served("request_url"),
            "interactivity": {"is_enabled": True} | served("request_url"),
            "socket_mode_enabled": not base,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }
