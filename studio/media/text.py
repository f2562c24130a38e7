"""Setting text in the bundled typeface."""

from bisect import bisect
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from studio.model.paths import FONTS
from studio.model.project import Size

_FILES = {"regular": "Inter-Regular.otf", "semibold": "Inter-SemiBold.otf"}


@dataclass(frozen=True)
class Lettering:
    text: str
    size: float
    weight: str
    align: str
    anchor: tuple[float, ...]


def coverage(lettering: Lettering, frame: Size) -> NDArray[np.uint8]:
    """How much of each pixel the letters cover."""
    # Small letters are set large and scaled down, since hinting would change their layout.
    oversize = max(1, min(round(160 / (lettering.size * frame[1])), 4320 // max(frame), 8))
    width, height = frame[0] * oversize, frame[1] * oversize
    size = max(lettering.size * height, 1)
    font = ImageFont.truetype(FONTS / _FILES[lettering.weight], size)
    mask = Image.new("L", (width, height))
    draw = ImageDraw.Draw(mask)
    lines = lettering.text.expandtabs(4).splitlines()
    x = lettering.anchor[0] * width
    for index, line in enumerate(lines):
        y = lettering.anchor[1] * height + (index - (len(lines) - 1) / 2) * size * 1.25
        if -size < y < height + size:
            start, shown = _visible_part(line, font, x, lettering.align, width)
            draw.text((start, y), shown, fill=255, font=font, anchor="lm")
    return np.asarray(mask.reduce(oversize))


def _visible_part(
    line: str, font: ImageFont.FreeTypeFont, x: float, align: str, width: int
) -> tuple[float, str]:
    """Where the part of a line that is in the frame starts. Pillow would draw all of it."""
    x -= font.getlength(line) * {"left": 0, "center": 0.5, "right": 1}[align]
    first = bisect(range(len(line)), -2 * font.size, key=lambda n: x + font.getlength(line[:n]))
    last = bisect(range(len(line)), width + font.size, key=lambda n: x + font.getlength(line[:n]))
    return x + font.getlength(line[:first]), line[first:last]
