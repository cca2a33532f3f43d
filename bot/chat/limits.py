"""Fitting rendered text into a platform's limits, without cutting markup in half."""

from collections.abc import Callable, Sequence

from bot.chat.message import Message, Span

CUT = "… (cut short)"
_PIECE = 100


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways that platforms count."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def fit(message: Message, render: Callable[[Span], str], rooms: Sequence[int]) -> list[str]:
    """The text in as many parts as it needs, each within its room. What is left over is cut."""
    lines = ["".join(map(render, spans)) for spans in message.lines]
    if length(whole := "\n".join(lines)) <= rooms[0]:
        return [whole]

    parts, cut = [""], "…" if message.language else CUT
    for spans, text in zip(message.lines, lines, strict=True):
        too_long = length(text) + len(CUT) >= min(rooms)
        pieces = (
            [render(piece) for span in spans for piece in _pieces(span)] if too_long else [text]
        )
        for piece in [*pieces[:-1], "".join(pieces[-1:]) + "\n"]:
            if length(parts[-1] + piece) + len(CUT) > rooms[len(parts) - 1]:
                if len(parts) == len(rooms):
                    return [part.rstrip("\n") for part in [*parts[:-1], parts[-1] + cut]]
                parts.append("")
            parts[-1] += piece
    return [part.rstrip("\n") for part in parts if part.strip()]


def _pieces(span: Span) -> list[Span]:
    if not isinstance(span, str):
        return [span]
    return [span[start : start + _PIECE] for start in range(0, len(span), _PIECE)]
