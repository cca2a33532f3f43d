"""The payloads that Slack sends. tests/bot/test_contracts.py holds them to Slack's own shapes."""

TEAM, BOT_USER = "T0OFFICE", "U0TEABOT"


def command(team, user, channel, channel_name, text, url, trigger):
    return {
        "team_id": team,
        "channel_id": channel,
        "channel_name": channel_name,
        "user_id": user,
        "user_name": user[1:].lower(),
        "command": "/tea",
        "text": text,
        "response_url": url,
        "trigger_id": trigger,
    }


def press(user, message, channel_name, action_id, value, url, trigger):
    rows = (each for each in message.blocks if action_id in str(each.get("elements")))
    block = next((each["block_id"] for each in rows), "b")
    action = {"type": "button", "action_id": action_id, "block_id": block}
    pressed = (each for each in message.elements if each["action_id"] == action_id)
    if carried := next(pressed, {}).get("value"):
        action["value"] = carried
    if value is not None:
        action |= {"type": "static_select", "selected_option": {"value": value}}
    thread = {"thread_ts": message.thread} if message.thread else {}
    return {
        "type": "block_actions",
        "team": {"id": message.team},
        "user": {"id": user, "name": user[1:].lower(), "team_id": message.team},
        "channel": {"id": message.channel, "name": channel_name},
        "container": {
            "type": "message",
            "message_ts": message.ts,
            "channel_id": message.channel,
            "is_ephemeral": bool(message.to),
        }
        | thread,
        "actions": [action],
        "response_url": url,
        "trigger_id": trigger,
    } | ({} if message.to else {"message": {"ts": message.ts} | thread})


# By element: the key of its first value in a view, and of what was entered in a submission.
STATE_KEYS = {
    "plain_text_input": ("initial_value", "value"),
    "datepicker": ("initial_date", "selected_date"),
    "timepicker": ("initial_time", "selected_time"),
    "users_select": ("initial_user", "selected_user"),
    "multi_users_select": ("initial_users", "selected_users"),
    "static_select": ("initial_option", "selected_option"),
    "checkboxes": ("initial_options", "selected_options"),
    "multi_static_select": ("initial_options", "selected_options"),
}


def submission(user, view, entered):
    """`entered` is by block id. What the person has not touched keeps its first value."""
    values = {}
    for block in view["blocks"]:
        element = block["element"]
        first, key = STATE_KEYS[element["type"]]
        value = entered.get(block["block_id"], element.get(first))
        value = value or ([] if key.endswith("s") else None)
        assert value or block.get("optional"), "Slack will not send it with that input empty"
        values[block["block_id"]] = {element["action_id"]: {"type": element["type"], key: value}}
    kept = {name: view[name] for name in ("id", "type", "callback_id", "private_metadata")}
    return {
        "type": "view_submission",
        "team": {"id": TEAM},
        "user": {"id": user, "name": user[1:].lower(), "team_id": TEAM},
        "view": kept | {"state": {"values": values}},
    }


def press_at_home(user, metadata, action_id, trigger, value=None):
    action = {"type": "button", "action_id": action_id, "block_id": "b"}
    if value is not None:
        action |= {"type": "static_select", "selected_option": {"value": value}}
    return {
        "type": "block_actions",
        "team": {"id": TEAM},
        "user": {"id": user, "name": user[1:].lower(), "team_id": TEAM},
        "container": {"type": "view", "view_id": "V0HOME"},
        "view": {"id": "V0HOME", "type": "home", "private_metadata": metadata},
        "actions": [action],
        "trigger_id": trigger,
    }


def event(team, id, inner, at):
    return {
        "type": "event_callback",
        "team_id": team,
        "event_id": id,
        "event_time": at,
        "authorizations": [{"team_id": team, "user_id": BOT_USER, "is_bot": True}],
        "event": inner,
    }


def reaction(user, message, name, added, ts):
    return {
        "type": "reaction_added" if added else "reaction_removed",
        "user": user,
        "reaction": name,
        "item": {"type": "message", "channel": message.channel, "ts": message.ts},
        "item_user": BOT_USER,
        "event_ts": ts,
    }


def mention(user, channel, text, ts, thread):
    said = {"type": "app_mention", "user": user, "channel": channel, "ts": ts}
    return said | {"text": f"<@{BOT_USER}> {text}"} | ({"thread_ts": thread} if thread else {})
