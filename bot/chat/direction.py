"""Keeping right-to-left words from reordering the sentence around them."""

import re

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
# A run stops at a Latin letter, which may be ours.
_RUN = re.compile(f"{_LETTER}(?:[^A-Za-z\n]*{_LETTER})?")
# Unicode's isolates, which have no width.
_OPEN, _CLOSE = "\u2068", "\u2069"


def isolate(text: str) -> str:
    return text if text.isascii() else _RUN.sub(rf"{_OPEN}\g<0>{_CLOSE}", text)


def isolate_mention(mention: str, name: str) -> str:
    """For markup that the platform will replace with that name."""
    return f"{_OPEN}{mention}{_CLOSE}" if _RUN.search(name) else mention
