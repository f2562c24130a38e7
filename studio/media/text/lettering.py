"""Setting text."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from studio.foundation.fingerprints import fingerprint
from studio.foundation.geometry import Size
from studio.foundation.paths import FONTS
from studio.media.text.fonts import located, open_font

_FILES = {"regular": "Inter-Regular.otf", "semibold": "Inter-SemiBold.otf"}
_SHARE_LEFT = {"left": 0, "center": 0.5, "right": 1}
_LEADING = 1.25


@dataclass(frozen=True)
class Lettering:
    text: str
    size: float
    font: Path
    align: str
    anchor: tuple[float, ...]
    font_fingerprint: str

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Lettering":
        own = values["font"]
        font = located(own.path) if own else FONTS / _FILES[values["weight"]]
        version = fingerprint(font) or ""
        return cls(values["text"], values["size"], font, values["align"], values["anchor"], version)

    @property
    def lines(self) -> list[str]:
        return self.text.expandtabs(4).splitlines()

    def within(self, extent: tuple[float, float]) -> "Lettering":
        """The same text in the same place, on a canvas that is so many frames wide and high."""
        anchor = tuple(
            (at - 0.5) / side + 0.5 for at, side in zip(self.anchor, extent, strict=True)
        )
        return replace(self, size=self.size / extent[1], anchor=anchor)


@lru_cache(maxsize=256)
def reach(lettering: Lettering, aspect: float) -> tuple[float, float]:
    """How many frames wide and high a canvas must be to hold all of the text."""
    font = open_font(lettering.font, 100)
    width = max(map(font.getlength, lettering.lines), default=0) / 100 * lettering.size / aspect
    left = lettering.anchor[0] - 0.5 - width * _SHARE_LEFT[lettering.align]
    height = 2 * abs(lettering.anchor[1] - 0.5) + len(lettering.lines) * lettering.size * _LEADING
    return max(2.04 * max(-left, left + width), 1.0), max(height, 1.0)


def coverage(lettering: Lettering, frame: Size) -> NDArray[np.uint8]:
    """How much of each pixel the letters cover."""
    # Small letters are set large and scaled down, since hinting would change their layout.
    oversize = max(1, min(round(160 / (lettering.size * frame[1])), 4320 // max(frame), 8))
    width, height = frame[0] * oversize, frame[1] * oversize
    size = max(lettering.size * height, 1)
    font = open_font(lettering.font, size)
    mask = Image.new("L", (width, height))
    draw = ImageDraw.Draw(mask)
    lines = lettering.lines
    x = lettering.anchor[0] * width
    for index, line in enumerate(lines):
        y = lettering.anchor[1] * height + (index - (len(lines) - 1) / 2) * size * _LEADING
        if -size < y < height + size:
            start, shown = _visible_part(line, font, x, lettering.align, width)
            draw.text((start, y), shown, fill=255, font=font, anchor="lm")
    return np.asarray(mask.reduce(oversize))


def _visible_part(
    line: str, font: ImageFont.FreeTypeFont, x: float, align: str, width: int
) -> tuple[float, str]:
    """Where the part of a line that is in the frame starts. Pillow would draw all of it."""
    x -= font.getlength(line) * _SHARE_LEFT[align]
    first = bisect(range(len(line)), -2 * font.size, key=lambda n: x + font.getlength(line[:n]))
    last = bisect(range(len(line)), width + font.size, key=lambda n: x + font.getlength(line[:n]))
    return x + font.getlength(line[:first]), line[first:last]
