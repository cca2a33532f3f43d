"""The pieces that pictures are made of, as SVG. Only `text` takes anybody's words."""

from xml.sax.saxutils import escape

from bot.pictures import fonts

CREAM, INK, RED, GOLD, PURPLE, MIST = (
    "#fffaf0",
    "#23201c",
    "#c1272d",
    "#f2b441",
    "#5b3a9e",
    "#b9d6c6",
)
CARD_WIDTH, CARD_HEIGHT = 140, 196
# Of its size, how far text shrinks to fit.
SMALLEST = 0.8
TAG_HEIGHT = 44
_TAGS = {"loser": GOLD, "winner": GOLD, "biscuits": "#f0d9b5", "safe": "#d9ccf5"}
_TEAPOTS = ("#b5713a", "#e8c547", "#c1272d", "#8d93a8", "#3b3634", "#5aa84f", "#5cc9b0", "#f59f7a")
# For each kind of gift: its drawing, and the colours of its variants.
_GIFTS: dict[str, tuple[str, tuple[str, ...]]] = {
    "chocolate": ("chocolate", ("#3f7fbf", "#c1272d", "#5b3a9e")),
    "fairycake": ("fairycake", ("#f5dc55", "#d94f7c", "#e08a3c", "#efe0bf", "#f2b441", "#9b7bd9")),
    "macaron": ("macaron", (INK,)),
    "dandelion": ("wine", ("#efc12f",)),
    "rose": ("wine", ("#e0607e",)),
    "firework": ("firework", (INK,)),
}


def text(
    words: str,
    x: float,
    y: float,
    size: float,
    room: float,
    fill: str = CREAM,
    anchor: str = "middle",
) -> str:
    """It shrinks a little to fit its room, and is then cut short."""
    size = max(size * SMALLEST, min(size, size * room / max(fonts.width(words, size), 1)))
    style = f'font-size="{size:.1f}" fill="{fill}" text-anchor="{anchor}"'
    words = escape(fonts.clipped(words, size, room + 1))
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def box(x: float, y: float, width: float, height: float, radius: float, style: str) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}"'
    return f'<rect x="{x:.0f}" y="{y:.0f}" {size} rx="{radius}" {style}/>'


def gilt(thickness: int) -> str:
    """The style of a box that is only a gold outline."""
    return f'fill="none" stroke="{GOLD}" stroke-width="{thickness}"'


def art(name: str, x: float, y: float, size: float, colour: str = INK) -> str:
    place = f"translate({x:.0f} {y:.0f})scale({size / 100})"
    return f'<use href="#{name}" transform="{place}" fill="{colour}" color="{colour}"/>'


def placed(drawing: str, x: float, y: float, scale: float = 1, tilt: float = 0) -> str:
    turn = f"rotate({tilt} {CARD_WIDTH / 2} {CARD_HEIGHT / 2})"
    return f'<g transform="translate({x:.0f} {y:.0f})scale({scale:.3f}){turn}">{drawing}</g>'


def tag(style: str, words: str, middle: float, y: float, room: float) -> str:
    width = min(fonts.width(words, 27) + 28, room)
    pill = box(middle - width / 2, y, width, TAG_HEIGHT - 4, 20, f'fill="{_TAGS.get(style, MIST)}"')
    return pill + text(words, middle, y + 29, 27, width - 6, INK)


def card(code: str) -> str:
    """A playing card, a gift, a teapot or a card's back, at CARD_WIDTH by CARD_HEIGHT."""
    kind, variant, caption = [*code.split(":", 2), "", ""][:3]
    if kind == "teapot":
        pot = art("teapot", 4, 14, 132, _TEAPOTS[int(variant)])
        return _blank() + pot + text(caption, 70, 182, 42, 130, INK)
    if kind in _GIFTS:
        drawing, colours = _GIFTS[kind]
        gift = art(drawing, 14, 18, 112, colours[int(variant or 0) % len(colours)])
        return _blank() + gift + text(caption, 70, 182, 46, 130, INK)
    if kind == "gap":
        dashes = 'stroke-width="4" stroke-dasharray="12 10" stroke-opacity=".5"'
        return box(2, 2, 136, 192, 14, f'fill="none" stroke="{MIST}" {dashes}')
    if kind == "back":
        inner = box(9, 9, 122, 178, 9, 'fill="#8c2f39"') + box(17, 17, 106, 162, 5, gilt(2))
        return _blank() + inner + art("cup", 30, 54, 84)
    if kind == "JOKER":
        return _blank() + text("JOKER", 70, 44, 35, 124, PURPLE) + art("JOKER", 10, 66, 120, PURPLE)
    rank, suit, colour = kind[:-1], kind[-1], RED if kind[-1] in "HD" else INK
    corner = text(rank, 11, 56, 58, 76, colour, "start")
    if rank in "JQK":
        return _blank() + corner + art(suit, 86, 13, 44, colour) + art(rank, 10, 68, 120, colour)
    pip = art(suit, 20, 74, 100, colour) if rank == "A" else art(suit, 42, 96, 86, colour)
    return _blank() + corner + pip


def chip(code: str, x: float, y: float) -> str:
    """A playing card cut down to its corner, for a crowd."""
    plate = box(x, y, 82, 46, 9, f'fill="{CREAM}"')
    if code == "JOKER":
        return plate + art("JOKER", x + 20, y + 2, 42, PURPLE)
    if code == "back":
        return box(x, y, 82, 46, 9, 'fill="#8c2f39"') + art("cup", x + 23, y + 4, 38)
    colour = RED if code[-1] in "HD" else INK
    return (
        plate
        + text(code[:-1], x + 24, y + 35, 33, 42, colour)
        + art(code[-1], x + 47, y + 9, 29, colour)
    )


def _blank() -> str:
    shadow = box(3, 7, CARD_WIDTH, CARD_HEIGHT, 14, 'fill="#000" fill-opacity=".22"')
    return shadow + box(0, 0, CARD_WIDTH, CARD_HEIGHT, 14, f'fill="{CREAM}"')
