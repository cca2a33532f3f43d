"""What Slack refuses."""

import re

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block

PER_MINUTE = {
    "chat.update": 50,
    "chat.delete": 50,
    "reactions.add": 50,
    "conversations.join": 50,
    "chat.postEphemeral": 100,
    "users.info": 100,
    "usergroups.list": 20,
    "views.publish": 100,
    "views.open": 100,
    "files.getUploadURLExternal": 100,
    "files.completeUploadExternal": 100,
    "files.delete": 50,
}
NEEDS_SCOPE = {
    **dict.fromkeys(
        ("chat.postMessage", "chat.postEphemeral", "chat.update", "chat.delete"), "chat:write"
    ),
    **dict.fromkeys(
        ("files.getUploadURLExternal", "files.completeUploadExternal", "files.delete"),
        "files:write",
    ),
    "conversations.join": "channels:join",
    "reactions.add": "reactions:write",
    "users.info": "users:read",
    "usergroups.list": "usergroups:read",
}


def block_faults(message):
    blocks = message.get("blocks", [])
    faults = []
    if not 0 < len(message.get("text", "").encode()) <= 4000:
        faults.append("no fallback text, or too much")
    if re.search("[*`]|<(?![@#])", message.get("text", "")):
        faults.append("markup in the top-level text, where it may show raw")
    if len(blocks) > 50:
        faults.append("over 50 blocks")
    for block in blocks:
        try:
            Block.parse(block).to_dict()
        except SlackObjectFormationError as error:
            faults.append(str(error))
        if block["type"] == "section" and not 0 < len(block["text"]["text"]) <= 3000:
            faults.append("a section is empty, or over 3,000 characters")
        if block["type"] == "section" and not block.get("expand"):
            faults.append("a section may fold behind Show more")
        texts = block["elements"] if block["type"] == "context" else [block.get("text", {})]
        if any(re.search("<!(?!date)", each.get("text", "")) for each in texts):
            faults.append("a message pings a whole channel or group")
        if block["type"] == "context" and not all(0 < len(e["text"]) <= 3000 for e in texts):
            faults.append("small print is empty, or over 3,000 characters")
        if block["type"] == "image" and not 0 < len(block["alt_text"]) <= 2000:
            faults.append("an image has no alt text, or too much")
        ids = [
            each["action_id"] for each in block.get("elements", ()) if block["type"] == "actions"
        ]
        if len(ids) > 25 or len(set(ids)) < len(ids):
            faults.append("over 25 elements, or two with one action_id")
        for each in block.get("elements", ()):
            if each["type"] == "static_select" and not 0 < len(each["options"]) <= 100:
                faults.append("a menu is empty, or has over 100 options")
            if len(each.get("value", "")) > 2000:
                faults.append("a button's value is over 2,000 characters")
    return faults


def modal_faults(view):
    faults = [f"its {key} is over 24 characters" for key in ("title", "submit", "close")
              if len(view[key]["text"]) > 24]  # fmt: skip
    ids = [each["block_id"] for each in view["blocks"]]
    if len(view["private_metadata"]) > 3000 or len(ids) > 100 or len(set(ids)) < len(ids):
        faults.append("too much metadata, too many blocks, or two with one id")
    for element in (each["element"] for each in view["blocks"]):
        options = element.get("options", [])
        if len(options) > (10 if element["type"] == "checkboxes" else 100):
            faults.append("too many options")
        if any(len(each["text"]["text"]) > 75 or len(each["value"]) > 150 for each in options):
            faults.append("an option is too long")
        first = {key: value for key, value in element.items() if key.startswith("initial_")}
        picked = [*first.get("initial_options", ()), *filter(None, [first.get("initial_option")])]
        if not all(first.values()) or any(each not in options for each in picked):
            faults.append("a first value is empty, or is not among the options")
        if len(first.get("initial_value", "")) > element.get("max_length", 3000):
            faults.append("a first value is longer than its input")
        for key, form in (("initial_date", r"\d{4}-\d\d-\d\d"), ("initial_time", r"\d\d:\d\d")):
            if key in first and not re.fullmatch(form, first[key]):
                faults.append(f"a bad {key}")
    return faults
