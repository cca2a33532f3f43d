"""A command, as it is typed on Discord: by its full name, with each option named."""

from functools import lru_cache

from bot.framework.parsing import parse
from bot.framework.registry import COMMANDS
from games.refusal import Refusal

HOME_COMMAND = "teabot"
_PICKED = ("flag", "number")


@lru_cache(512)
def in_discords_syntax(hint: str) -> str:
    # A usage line has no values to name.
    if not hint.startswith("/tea") or set(hint) & set("[<"):
        return hint
    try:
        name, given = parse(hint)
        if not name:
            return f"/{HOME_COMMAND}"
        fields = [
            f"{each.name}:{each.read(text) if each.choices or each.shape in _PICKED else text}"
            for each in COMMANDS[name].options
            if (text := given.get(each.name))
        ]
    except Refusal:
        return hint
    return " ".join(["/tea", name, *fields])
