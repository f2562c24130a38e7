"""A parameter's picture, made into the numbers that its effect reads. Each is an opaque picture."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.foundation.geometry import Size
from studio.media.base import Media
from studio.media.fitting import Window

Table = NDArray[np.float32]
_LOGO_SIDE, _COARSE = 2048, 8
_RANKED = 256  # pixels across: the picture's levels are counted at about this size
_LUMA = np.array([0.2126, 0.7152, 0.0722], np.float32)


def _shares(media: Media, number: int, window: Window) -> Table:
    pixels = media.fitted(number, window)
    full = 1 if pixels.dtype.kind == "f" else np.iinfo(pixels.dtype).max
    return np.asarray(pixels / np.float32(full), np.float32)


def _opaque(*channels: NDArray[np.floating] | float) -> Table:
    return np.stack(np.broadcast_arrays(*channels, 1.0), axis=-1).astype(np.float32)


def evened(media: Media, number: int, frame: Size) -> Table:
    """Over the frame: the share of the picture that is darker than each pixel."""
    pixels = _shares(media, number, Window.covering(media.size, frame))
    levels = (pixels[..., :3] @ _LUMA) * pixels[..., 3]
    step = max(frame[0] // _RANKED, 1)
    found, counts = np.unique(levels[::step, ::step], return_counts=True)
    ranks = (np.cumsum(counts) - counts / 2) / counts.sum()
    share = np.interp(levels, found, ranks)
    return _opaque(share, share, share)


def _distances(outside: NDArray[np.bool_]) -> NDArray[np.float64]:
    """From each pixel to the nearest that is true, exactly: down each column, then along rows."""
    rows, columns = (np.arange(side, dtype=np.float32) for side in outside.shape)
    above = np.maximum.accumulate(np.where(outside, rows[:, None], -1e4))
    below = np.minimum.accumulate(np.where(outside, rows[:, None], 1e4)[::-1])[::-1]
    down = np.minimum(rows[:, None] - above, below - rows[:, None]) ** 2
    across = (columns[:, None] - columns) ** 2
    return np.sqrt([(row + across).min(axis=1) for row in down])


def logo(media: Media, number: int) -> Table:
    """A square about the point that is deepest inside the picture's alpha.

    Red is the alpha. Green is a coarse distance to the outline, as 0.5 plus four times its share
    of the side. Blue is twice the share of the side that the middle lies from the outline.
    """
    cells = _LOGO_SIDE // _COARSE
    scale = (cells - 4) / max(media.size)
    size = tuple(max(round(side * scale), 1) for side in media.size)
    coarse = np.pad(_shares(media, number, Window((size[0], size[1])))[..., 3], 1)
    depth = _distances(coarse < 0.5)
    ys, xs = np.indices(depth.shape) + 0.5
    # Of points that are about as deep, the one nearest to the middle.
    astray = np.hypot(ys - depth.shape[0] / 2, xs - depth.shape[1] / 2)
    deepest = np.unravel_index(
        np.argmax(depth - 0.1 * astray * (depth > 0) - 1e3 * (depth == 0)), depth.shape
    )
    middle = np.array(deepest) - 0.5
    zoom = (_LOGO_SIDE / 2 - 4 * _COARSE) / max(*middle, *(size[::-1] - middle))
    height, width = (max(round(side * zoom), 1) for side in size[::-1])
    top, left = (round(_LOGO_SIDE / 2 - at * zoom) for at in middle)
    alpha = np.zeros((_LOGO_SIDE, _LOGO_SIDE), np.float32)
    alpha[top : top + height, left : left + width] = _shares(
        media, number, Window((width, height))
    )[..., 3]
    shares = alpha.reshape(cells, _COARSE, cells, _COARSE).mean(axis=(1, 3))
    inside = shares >= 0.5
    signed = np.where(inside, 0.5 - _distances(~inside), _distances(inside) - 0.5)
    signed = np.where((shares > 0) & (shares < 1), 0.5 - shares, signed) / cells
    fine = Image.fromarray(signed.astype(np.float32)).resize(alpha.shape, Image.Resampling.BILINEAR)
    radius = max(depth[deepest] - 1.5, 0.5) * zoom / _LOGO_SIDE
    return _opaque(alpha, np.clip(0.5 + 4 * np.asarray(fine), 0, 1), 2 * radius)


@lru_cache(maxsize=4)
def prepared(preparation: str, media: Media, number: int, frame: Size) -> Table:
    return evened(media, number, frame) if preparation == "evened" else logo(media, number)
