"""Packs, read and written out."""

import re

from bot.reading.words import fold, quoted
from games.refusal import BadInput
from games.tea_game.cards import PACKS, RANK_NAMES, RANKS, Pack

_COURT = {"jack": "j", "queen": "q", "king": "k", "ace": "a"}
_CUSTOM = re.compile(
    r"(?:lowest|from|rank)[ =:]*(?P<lowest>\d\d?|[jqka])\b"
    r"|(?P<decks>\d\d?) ?decks?|decks?[ =:]*(?P<decks_>\d\d?)"
    r"|(?P<jokers>\d\d?) ?jokers?|jokers?[ =:]*(?P<jokers_>\d\d?)"
)


def named_pack(text: str) -> Pack | None:
    return PACKS.get(fold(text).removesuffix(" pack").replace(" ", "-"))


def read_pack(text: str) -> Pack:
    if pack := named_pack(fold(text).replace("nojokers", "no-jokers")):
        return pack
    plain = fold(text).removesuffix(" pack")
    plain = re.sub("|".join(_COURT), lambda name: _COURT[name[0]], plain.removeprefix("custom"))
    parts = {
        found.lastgroup.rstrip("_"): found[found.lastgroup]
        for found in _CUSTOM.finditer(plain)
        if found.lastgroup
    }
    if not parts or re.sub(r"[\s,]|and|with", "", _CUSTOM.sub("", plain)):
        raise BadInput(
            "I don't know the pack {typed}. There are {packs}, "
            "or a custom one like: from 7, 2 decks, 4 jokers.",
            typed=quoted(text),
            packs=", ".join(PACKS),
        )
    return Pack(**{part: RANKS.get(n.upper()) or int(n) for part, n in parts.items()})


def spell_pack(pack: Pack) -> str:
    name = next((name for name, known in PACKS.items() if known == pack), None)
    return name or f"from {RANK_NAMES[pack.lowest]}, decks {pack.decks}, jokers {pack.jokers}"
