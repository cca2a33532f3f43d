"""Showing a PNG in a terminal that can."""

import base64
import os
from pathlib import Path

_COLUMNS, _CHUNK = 56, 4096


def escape_for(path: str) -> str | None:
    """In kitty's graphics protocol or iTerm2's, going by what the terminal says that it is."""
    program, term = os.environ.get("TERM_PROGRAM", ""), os.environ.get("TERM", "")
    if "TMUX" in os.environ or not Path(path).exists():
        return None
    data = base64.b64encode(Path(path).read_bytes()).decode()
    if program in ("iTerm.app", "WezTerm"):
        return f"\x1b]1337;File=inline=1;width={_COLUMNS}:{data}\a"
    if term not in ("xterm-kitty", "xterm-ghostty"):
        return None
    return "".join(
        f"\x1b_G{f'a=T,f=100,q=2,c={_COLUMNS},' * (at == 0)}m={int(at + _CHUNK < len(data))};"
        f"{data[at : at + _CHUNK]}\x1b\\"
        for at in range(0, len(data), _CHUNK)
    )
