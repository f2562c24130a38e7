"""Carrying a picture's colours on past its edges, for a shape whose own edge is exact."""

import numpy as np
from PIL import Image, ImageFilter

from studio.foundation.colour import Floats
from studio.media.fitting import Fitted
from studio.media.outlines.outline import Outline

_FULL = 65535


def bled(pixels: Fitted, region: Outline) -> Fitted:
    """A picture of a region, over the square from -1 to 1, in which the region has no edge.

    Its side must be a power of two. What is translucent within the region stays so.
    """
    colours, lattice = pixels / np.float32(_FULL), np.linspace(-1, 1, len(pixels) + 1)
    held = region.holds(lattice, lattice)
    within = held[1:, 1:] & held[1:, :-1] & held[:-1, 1:] & held[:-1, :-1]
    # Where two colours meet, a rasteriser leaves a faint seam, which is no part of the design.
    alpha = np.asarray(Image.fromarray(colours[..., 3]).filter(ImageFilter.MaxFilter(3)))
    clearness = _filled_in(np.stack([(1 - alpha) * within, within], axis=-1))[..., :1]
    return np.array(np.rint((_filled_in(colours) * (1 - clearness)).clip(0, 1) * _FULL), np.uint16)


def _filled_in(pixels: Floats) -> Floats:
    """Each pixel over its last channel. One with little of that takes after those around it."""
    alpha = pixels[..., -1:]
    own = pixels / np.maximum(alpha, 1e-6)
    if len(pixels) == 1:
        return own
    around = _filled_in(
        (pixels[::2, ::2] + pixels[1::2, ::2] + pixels[::2, 1::2] + pixels[1::2, 1::2]) / 4
    )
    for axis in (0, 1):
        around = _doubled(around.swapaxes(0, axis)).swapaxes(0, axis)
    return np.asarray(around + np.minimum(4 * alpha, 1) * (own - around))


def _doubled(rows: Floats) -> Floats:
    """Twice as many rows, each between its two nearest."""
    padded = np.concatenate([rows[:1], rows, rows[-1:]])
    pairs = np.stack([3 * rows + padded[:-2], 3 * rows + padded[2:]], axis=1) / 4
    return np.asarray(pairs.reshape(-1, *rows.shape[1:]))
