"""The leaderboard as a picture."""

import asyncio
import unicodedata
from collections.abc import Mapping
from io import BytesIO

from bot.chat.message import Chart

FILE_NAME = "tea-stats.png"
_WIDTH, _ROW, _LEFT, _TOP = 900, 56, 250, 120
_INK, _TEA = "#2b2118", "#c98a3c"


async def picture(chart: Chart, names: Mapping[str, str]) -> bytes:
    return await asyncio.to_thread(_draw, chart, names)


def _label(place: int, name: str) -> str:
    """Pillow's own font has little but ASCII. The number ties a bar to its line in the text."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().strip()
    return f"{place}. {plain[:14]}"


def _draw(chart: Chart, names: Mapping[str, str]) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (_WIDTH, _TOP + _ROW * len(chart.bars) + 16), "#fffaf2")
    pen = ImageDraw.Draw(image)
    large, small = ImageFont.load_default(32), ImageFont.load_default(24)
    pen.text((24, 20), chart.title, _INK, large)
    pen.text((24, 66), "Bar: rounds lost on the cards. Line: what chance predicts.", _INK, small)
    scale = (_WIDTH - _LEFT - 170) / max(1, *(max(bar.value, bar.expected) for bar in chart.bars))
    for row, bar in enumerate(chart.bars):
        middle = _TOP + row * _ROW + _ROW // 2
        end, mark = _LEFT + bar.value * scale, _LEFT + bar.expected * scale
        pen.text((24, middle), _label(row + 1, names.get(bar.person, "")), _INK, small, "lm")
        pen.rectangle((_LEFT, middle - 16, end, middle + 16), _TEA)
        pen.line((mark, middle - 23, mark, middle + 23), _INK, 4)
        figures = f"{bar.value:.0f} ({bar.expected:.1f})"
        pen.text((max(end, mark) + 14, middle), figures, _INK, small, "lm")
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
