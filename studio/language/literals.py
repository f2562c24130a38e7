"""The numbers and colours that are written out in a shader, and writing others in their place."""

import re
from dataclasses import dataclass
from decimal import Decimal

from studio.foundation import colour
from studio.language.names import Shader

_DIGITS = r"(?:\d+\.?\d*|\.\d+)"
# A minus belongs to the number where it cannot be a subtraction.
_NUMBER = re.compile(
    rf"(?:(?:^|[-+*/=(,<>?:\[]|\breturn)\s*(?P<minus>-))?"
    rf"(?<![\w.])(?P<digits>{_DIGITS}(?:[eE][-+]?\d{{1,2}})?)(?P<suffix>[fFhHuU]?)(?![\w.])"
)
_LEVEL = rf"\s*{_DIGITS}[fh]?\s*"
_COLOUR = re.compile(
    rf"(?P<encoded>toLinear\s*\(\s*)?\b(?P<whole>(?P<type>(?:vec|half|float)[34])"
    rf"\((?P<levels>{_LEVEL}(?:,{_LEVEL}){{0,3}})\))"
)
_PIXELS_TO_A_WHOLE_STEP = 8


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    value: Decimal
    is_whole: bool
    suffix: str
    follows_minus: bool

    def dragged(self, pixels: float, finely: bool = False) -> str:
        """Its text after a drag. A pixel changes about its third figure, or its last if finer."""
        if self.is_whole:
            value = self.value + round(pixels / _PIXELS_TO_A_WHOLE_STEP)
            digits = f"{max(value, Decimal(0)) if self.suffix in ('u', 'U') else value:f}"
        else:
            size = self.value.adjusted() if self.value else 0
            power = size - 2 if size > 0 else min(size - 1, -2)
            digits = _plain(self.value + Decimal(round(pixels)).scaleb(power - finely))
        gap = " " if self.follows_minus and digits.startswith("-") else ""
        return gap + digits + self.suffix

    def stepped(self, steps: int) -> str:
        return self.dragged(steps * (_PIXELS_TO_A_WHOLE_STEP if self.is_whole else 1))


@dataclass(frozen=True)
class Colour:
    start: int
    end: int
    type: str
    levels: tuple[float, ...]
    is_linear: bool
    is_premultiplied: bool

    @property
    def has_alpha(self) -> bool:
        return len(self.levels) == 4

    @property
    def hex(self) -> str:
        *rgb, alpha = (*self.levels, 1.0)[:4]
        if self.is_premultiplied and alpha:
            rgb = [min(level / alpha, 1) for level in rgb]
        return colour.from_levels([*(colour.to_srgb(rgb) if self.is_linear else rgb), alpha])

    def picked(self, hex: str) -> str:
        """Its text for another colour."""
        *rgb, alpha = (level / 255 for level in colour.channels(hex))
        rgb = colour.to_linear(rgb).tolist() if self.is_linear else rgb
        if self.has_alpha and self.is_premultiplied:
            rgb = [level * alpha for level in rgb]
        places = 4 if self.is_linear else 3  # enough to tell every 8-bit level apart
        levels = (_plain(round(Decimal(one), places)) for one in (*rgb, alpha)[: len(self.levels)])
        return f"{self.type}({', '.join(levels)})"


def _plain(value: Decimal) -> str:
    """With a point, and with no zeros or sign to spare."""
    whole, _, fraction = f"{value + 0:f}".partition(".")
    return f"{whole}.{fraction.rstrip('0') or '0'}"


def _line_round(shader: Shader, at: int) -> tuple[int, str]:
    """Where the line starts, and its code."""
    start = shader.text.rfind("\n", 0, at) + 1
    end = shader.text.find("\n", at)
    return start, shader.code[start : end if end >= 0 else None]


def number_at(shader: Shader, at: int) -> Number | None:
    offset, line = _line_round(shader, at)
    for found in _NUMBER.finditer(line):
        start = found.start("minus" if found["minus"] else "digits")
        if start <= at - offset <= found.end() and len(found["digits"]) < 20:
            value = Decimal((found["minus"] or "") + found["digits"])
            is_whole, follows_minus = found["digits"].isdigit(), line[start - 1 : start] == "-"
            span = offset + start, offset + found.end()
            return Number(*span, value, is_whole, found["suffix"], follows_minus)
    return None


def colour_at(shader: Shader, at: int) -> Colour | None:
    """Any three or four numbers from 0 to 1 that make a vector may be a colour."""
    offset, line = _line_round(shader, at)
    is_ours = not shader.effect.dialect
    for found in _COLOUR.finditer(line):
        kind = found["type"]
        levels = tuple(float(one.strip().rstrip("fh")) for one in found["levels"].split(","))
        levels *= 3 if len(levels) == 1 and kind[-1] == "3" else 1
        span = offset + found.start("whole"), offset + found.end()
        if span[0] <= at <= span[1] and len(levels) == int(kind[-1]) and max(levels) <= 1:
            is_linear = is_ours and not found["encoded"]
            return Colour(*span, kind, levels, is_linear, is_ours or kind == "half4")
    return None
