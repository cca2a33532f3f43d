"""Laying a picture out. It is 900 wide, and must read at 360."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from math import ceil

from bot.chat.message import Group, Item, Picture, plain
from bot.pictures import fonts
from bot.pictures.shapes import (
    CARD_HEIGHT,
    CARD_WIDTH,
    CREAM,
    GOLD,
    MIST,
    SMALLEST,
    TAG_HEIGHT,
    art,
    box,
    card,
    chip,
    gilt,
    placed,
    tag,
    text,
)

WIDTH = 900
_MARGIN = 24
_INSIDE = WIDTH - 2 * _MARGIN
_BAIZE = "#17503c"
_IN_A_ROW, _MOST_CARDS, _MOST_CHIPS = 5, 10, 56
_CHIP_ROW = 51
# What is drawn, and how far down it reaches.
Part = tuple[str, float]


@cache
def _art() -> str:
    source = (files("bot.pictures") / "art.svg").read_text("utf-8")
    return source[source.index("<defs>") : source.rindex("</svg>")]


def svg(picture: Picture) -> str:
    drawn, y = "", 30.0
    for group in picture.groups:
        if group.label:
            drawn += text(group.label, WIDTH / 2, y + 30, 34, _INSIDE, GOLD)
            y += 58
        part, y = _LAYOUTS[picture.kind](group, y)
        drawn += part
    height = ceil(y + 8)
    border = box(9, 9, WIDTH - 18, height - 18, 14, f'{gilt(2)} stroke-opacity=".35"')
    return _on_baize(WIDTH, height, border + drawn)


def icon() -> str:
    fan = [
        placed(card(each), 116 + 70 * n, 70 + 14 * abs(n - 1), 1.0, 16 * (n - 1))
        for n, each in enumerate(("AS", "back", "QH"))
    ]
    return _on_baize(512, 512, "".join(fan) + art("teapot", 106, 172, 300, "#5cc9b0"))


def _on_baize(width: int, height: int, body: str) -> str:
    table = box(0, 0, width, height, 0, f'fill="{_BAIZE}"')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="Noto Sans" font-weight="700">{_art()}{table}{body}</svg>'
    )


def _names(group: Group, size: float, room: float) -> dict[Item, str]:
    whole = [fonts.writable(plain((item.who,))) or item.mark for item in group.items]
    return dict(zip(group.items, fonts.told_apart(whole, size * SMALLEST, room), strict=True))


def _reveal(group: Group, y: float) -> Part:
    items: Sequence[Item] = group.items
    crowd: list[Item] = []
    if len(items) > _MOST_CARDS:
        items = sorted(items, key=lambda item: [style != "loser" for style, _ in item.tags] or [2])
        # Where a face-off follows, only that has room for whole cards.
        decides = not any(style == "tied" for item in items for style, _ in item.tags)
        featured = min(_IN_A_ROW, sum(bool(item.tags) for item in items)) * decides
        items, crowd = items[:featured], items[featured:]
    drawn, across = "", ceil(len(items) / (ceil(len(items) / _IN_A_ROW) or 1)) or 1
    for start in range(0, len(items), across):
        part, y = _row_of_cards(items[start : start + across], group, across, y)
        drawn += part
    shown = crowd if len(crowd) <= _MOST_CHIPS else crowd[: _MOST_CHIPS - 1]
    names = _names(group, 28, 116)
    for place, item in enumerate(shown):
        x, top = _MARGIN + 6 + place % 4 * _INSIDE / 4, y + place // 4 * _CHIP_ROW
        drawn += chip(item.cards[0], x, top) + text(
            names[item], x + 90, top + 33, 28, 116, anchor="start"
        )
    y += ceil(len(shown) / 4) * _CHIP_ROW
    if len(shown) < len(crowd):
        drawn += text(f"+{len(crowd) - len(shown)}", WIDTH - 130, y - 22, 32, 200, MIST)
    return drawn, y + 14 * bool(crowd)


def _row_of_cards(items: Sequence[Item], among: Group, across: int, y: float) -> Part:
    cell, drawn = min(_INSIDE / across, 270), ""
    scale, names = min(1.15, (cell - 30) / CARD_WIDTH), _names(among, 36, cell - 8)
    foot = y + 16 + CARD_HEIGHT * scale
    for place, item in enumerate(items):
        middle = WIDTH / 2 + (place - (len(items) - 1) / 2) * cell
        styles, face = [style for style, _ in item.tags], card(item.cards[0])
        lost = "loser" in styles
        if lost:
            face += box(-8, -8, CARD_WIDTH + 16, CARD_HEIGHT + 16, 21, gilt(7))
        if "biscuits" in styles:
            face += art("biscuit", 96, 152, 56)
        tilt = 0 if lost else (-3, 2, -1.5, 3)[place % 4]
        drawn += placed(face, middle - CARD_WIDTH * scale / 2, y + 16 - 12 * lost, scale, tilt)
        drawn += text(names[item], middle, foot + 48, 36, cell - 8, GOLD if lost else CREAM)
        for row, (style, words) in enumerate(item.tags):
            neighbours = [items[n] for n in (place - 1, place + 1) if 0 <= n < len(items)]
            roomy = len(neighbours) == 2 and not any(each.tags for each in neighbours)
            drawn += tag(
                style, words, middle, foot + 64 + row * TAG_HEIGHT, cell + 60 if roomy else cell - 8
            )
    return drawn, foot + 80 + max(len(item.tags) for item in items) * TAG_HEIGHT


def _hands(group: Group, y: float) -> Part:
    drawn, names = "", _names(group, 36, 270)
    for item in group.items:
        won, height = bool(item.tags), 148
        ink, shade = (GOLD, GOLD) if won else (CREAM, "#000")
        drawn += box(_MARGIN, y, _INSIDE, height - 10, 16, f'fill="{shade}" fill-opacity=".16"')
        drawn += text(names[item], 44, y + 48, 36, 270, ink, "start")
        score = f"{item.value:.0f}"
        drawn += text(score, 44, y + 114, 62, 130, ink, "start")
        beside = 56 + min(fonts.width(score, 62), 130)
        drawn += art("crown", beside, y + 68, 46) if won else ""
        step = min(104, (430 - 100 * bool(item.note)) / max(len(item.cards) - 1, 1))
        for place, code in enumerate(item.cards):
            drawn += placed(card(code), 335 + place * step, y + 10, 0.6)
        room = 110 if len(item.cards) > 3 else 210
        lines = _wrapped(item.note, 30, room)
        for row, words in enumerate(lines):
            down = y + 80 + 34 * (row - (len(lines) - 1) / 2)
            drawn += text(words, WIDTH - 40, down, 30, room, MIST, "end")
        y += height
    return drawn, y + 8


def _steps(group: Group, y: float) -> Part:
    drawn = ""
    for number, item in enumerate(group.items, 1):
        for place, code in enumerate(item.cards):
            turn = place - (len(item.cards) - 1) / 2
            drawn += placed(card(code), 128 + turn * 66, y + 8 + abs(turn) * 5, 0.62, turn * 7)
        lines = _wrapped(item.note, 33, 480)
        top = y + 84 - 21 * (len(lines) - 1)
        drawn += text(str(number), 348, y + 90, 54, 50, GOLD)
        for row, words in enumerate(lines):
            drawn += text(words, 388, top + row * 42, 33, 490, anchor="start")
        y += 158
    return drawn, y + 6


def _bars(group: Group, y: float) -> Part:
    drawn, left, names = "", 310, _names(group, 33, 208)
    scale = 390 / max(1, *(item.value for item in group.items))
    for item in group.items:
        end = left + item.value * scale
        drawn += text(item.mark.removeprefix("#"), 54, y + 36, 30, 44, MIST)
        drawn += text(names[item], 88, y + 36, 33, 208, anchor="start")
        drawn += box(left, y + 6, end - left, 38, 8, f'fill="{GOLD}"')
        drawn += text(item.note, end + 16, y + 36, 29, 162, anchor="start")
        y += 60
    return drawn, y + 14


def _wrapped(words: str, size: float, room: float) -> list[str]:
    lines = [""]
    for word in words.split():
        if lines[-1] and fonts.width(f"{lines[-1]} {word}", size) > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


_LAYOUTS: dict[str, Callable[[Group, float], Part]] = {
    "reveal": _reveal,
    "hands": _hands,
    "steps": _steps,
    "bars": _bars,
}
