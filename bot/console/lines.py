"""The lines that a person can give the console."""

import re
import unicodedata

from bot.chat.request import bare_emoji
from bot.console.room import NAME, Room
from bot.console.shown import person
from bot.reading.words import fold

_SPEECH = re.compile(rf"@?({NAME})\s*[:：]\s*(.*)", re.DOTALL)
_PRESS = re.compile(r"\[([^\]]+)\]\s*(?:=\s*(.+))?")
_REACTION = re.compile(r"([-+−])\s*(\S+)")


def speaker_of(line: str) -> tuple[str, str] | None:
    found = _SPEECH.fullmatch(line)
    return (person(found[1]), found[2]) if found else None


async def act(room: Room, user: str, said: str) -> bool:
    """A command, a press or a reaction. Returns False if it is none of them."""
    first, *rest = said.split(maxsplit=1) or [""]
    press, reaction = _PRESS.fullmatch(said), _REACTION.fullmatch(said)
    emoji = bare_emoji(reaction[2]) if reaction else ""
    is_reaction = bool(emoji) and unicodedata.category(emoji[0]) == "So"
    if not (fold(first) == "/tea" or press or is_reaction):
        return False
    await room.meet(user)
    if press:
        await room.press_label(user, press[1], press[2])
    elif reaction and is_reaction:
        await room.react(user, emoji, added=reaction[1] == "+")
    else:
        await room.type(user, "".join(rest))
    return True
