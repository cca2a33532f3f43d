"""The process that draws: a line of JSON in, and a length and a PNG out, until its input ends."""

import os
import signal
import sys
from io import BytesIO

import msgspec
import resvg_py
from PIL import Image

from bot.chat.message import Picture
from bot.pictures import fonts, scenes

# Twice the width of a phone's message.
PIXELS = 780


def png_of(svg: str, width: int = PIXELS) -> bytes:
    needed = fonts.needed_for(svg.replace("\n", ""))
    drawn = resvg_py.svg_to_bytes(svg, width=width, skip_system_fonts=True, font_files=needed)
    # Flat art loses nothing to a palette, and is a third of the size.
    image = Image.open(BytesIO(drawn)).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    image.save(out := BytesIO(), "PNG")
    return out.getvalue()


def main() -> None:
    # Ctrl-C reaches every process at a terminal, and the bot may still want its last pictures.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
    for line in sys.stdin.buffer:
        png = png_of(scenes.svg(msgspec.json.decode(line, type=Picture)))
        sys.stdout.buffer.write(len(png).to_bytes(4) + png)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
