"""Carrying a picture's colours on past its edges, for a shape whose own edge is exact."""

import numpy as np

from studio.foundation.colour import Floats
from studio.media.fitting import Fitted

_FULL = 65535


def bled(pixels: Fitted) -> Fitted:
    """A square picture made opaque, with each clear pixel given the colours that are near it.

    Its side must be a power of two.
    """
    return np.rint(_filled_in(pixels / np.float32(_FULL)) * _FULL).clip(0, _FULL).astype(np.uint16)


def _filled_in(pixels: Floats) -> Floats:
    alpha = pixels[..., 3:]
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
