"""Colours as users write them (`#rrggbb[aa]`), and their conversions."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Pixels = NDArray[np.uint8]

_HEX = re.compile(r"#?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
# Linear sRGB to the cone responses of Oklab. Lab is linear in their cube roots.
_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_FROM_CONES = np.linalg.inv(_TO_CONES)


def to_linear(encoded: ArrayLike) -> Floats:
    value = np.asarray(encoded, float)
    return np.asarray(np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4))


def to_srgb(linear: ArrayLike) -> Floats:
    value = np.clip(np.asarray(linear, float), 0, 1)
    return np.asarray(
        np.where(value <= 0.0031308, value * 12.92, 1.055 * value ** (1 / 2.4) - 0.055)
    )


def channels(colour: str) -> bytes:
    """Red, green, blue and alpha, 0 to 255, of a colour in hex or in another form of CSS."""
    if not (match := _HEX.fullmatch(colour.strip().lower())):
        return _css_channels(colour)
    digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
    return bytes.fromhex(digits.ljust(8, "f"))


def _css_channels(colour: str) -> bytes:
    from tinycss2 import color4  # slow to import, and seldom needed

    parsed = color4.parse_color(colour[:100])
    if not isinstance(parsed, color4.Color) or parsed.space not in ("srgb", "hsl", "hwb"):
        raise ValueError("write a colour as #rrggbb, #rrggbbaa, rgb(…), hsl(…) or a name like red")
    return bytes(round(255 * min(max(level or 0, 0), 1)) for level in parsed.to("srgb"))


def from_levels(levels: Sequence[float], is_premultiplied: bool = False) -> str:
    """Red, green, blue and perhaps alpha, each from 0 to 1, in hex."""
    *rgb, alpha = (*levels, 1.0)[:4]
    if is_premultiplied and alpha:
        rgb = [min(level / alpha, 1) for level in rgb]
    return as_hex(bytes(round(255 * level) for level in (*rgb, alpha)))


def as_hex(rgba: bytes) -> str:
    return "#" + (rgba[:3] if rgba[3] == 255 else rgba).hex()


@lru_cache(maxsize=4096)
def premultiplied(colour: str) -> tuple[float, ...]:
    """The colour as shaders get it: in linear light, times its alpha."""
    *rgb, alpha = (level / 255 for level in channels(colour))
    return (*(to_linear(rgb) * alpha).tolist(), alpha)


def mixable(colours: Sequence[str]) -> Floats:
    """A row of four levels for each colour, in which `blend` goes along a straight line."""
    levels = np.array([list(channels(one)) for one in colours]) / 255
    roots, alphas = np.cbrt(to_linear(levels[:, :3]) @ _TO_CONES.T), levels[:, 3:]
    return np.hstack([roots * alphas, alphas])


def blends(first: str, second: str, amounts: Floats) -> Pixels:
    """Mix in Oklab, weighted by alpha, so that the middle is neither dark nor tinted.

    It gives a row of channels for each amount.
    """
    mixed = np.column_stack([1 - amounts, amounts]) @ mixable((first, second))
    alphas = mixed[:, 3:]
    roots = mixed[:, :3] / np.where(alphas > 0, alphas, 1)
    rgba = np.rint(255 * np.hstack([to_srgb(roots**3 @ _FROM_CONES.T), np.minimum(alphas, 1)]))
    for row in np.flatnonzero(alphas <= 0):
        rgba[row] = [*channels(first if amounts[row] < 0.5 else second)[:3], 0]
    return np.asarray(rgba, np.uint8)


def blend(first: str, second: str, amount: float) -> str:
    return as_hex(blends(first, second, np.array([amount])).tobytes())
