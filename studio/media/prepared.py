"""A parameter's picture, made into the numbers that its effect reads. Each is an opaque picture."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.media.base import Media
from studio.media.cube import Cube
from studio.media.fitting import Window

Table = NDArray[np.float32]
_LOGO_SIDE, _COARSE = 2048, 8
_RANKED = 256  # pixels across: the picture's levels are counted at about this size
_TIE = 5e-4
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
    levels = pixels[..., :3] @ _LUMA
    # A flat part is swept from the left, rather than waited for and switched all at once.
    levels = levels.astype(np.float64) ** 0.5 + np.linspace(0, _TIE, frame[0])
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
    """The picture in the middle of a square, and where it is thickest.

    Red is its alpha. Green is a coarse distance to the outline, as 0.5 plus four times its share
    of the side. Blue has a number in each third, from the left: the x and y of the deepest point,
    and twice its depth.
    """
    scale = (_LOGO_SIDE - 4 * _COARSE) / max(media.size)
    width, height = (max(round(side * scale), 1) for side in media.size)
    left, top = (_LOGO_SIDE - width) // 2, (_LOGO_SIDE - height) // 2
    alpha = np.zeros((_LOGO_SIDE, _LOGO_SIDE), np.float32)
    pixels = _shares(media, number, Window((width, height)))
    alpha[top : top + height, left : left + width] = pixels[..., 3]
    cells = _LOGO_SIDE // _COARSE
    shares = alpha.reshape(cells, _COARSE, cells, _COARSE).mean(axis=(1, 3))
    inside = shares >= 0.5
    if not inside.any():
        raise StudioError(f"{media.path} has no solid part to grow from. Use a bolder picture.")
    depth = _distances(~inside)
    signed = np.where(inside, 0.5 - depth, _distances(inside) - 0.5)
    signed = np.where(np.abs(signed) <= 0.5, 0.5 - shares, signed).astype(np.float32)
    distance = np.asarray(Image.fromarray(signed).resize(alpha.shape, Image.Resampling.BILINEAR))
    # Of points that are about as deep, the one nearest to the middle.
    astray = np.hypot(*(np.indices(depth.shape) + 0.5 - cells / 2))
    row, column = np.unravel_index(np.argmax(depth * (1 - 0.2 * astray / cells)), depth.shape)
    numbers = np.array([column + 0.5, row + 0.5, 2 * max(depth[row, column] - 1.5, 0.5)]) / cells
    # They are rounded as an exported PNG will round them.
    thirds = (np.rint(numbers * 255) / 255)[np.arange(_LOGO_SIDE) * 3 // _LOGO_SIDE]
    return _opaque(alpha, np.clip(0.5 + 4 * distance / cells, 0, 1), thirds)


def _cube(media: Media) -> Cube:
    if not isinstance(media, Cube):
        raise StudioError(f"{media.path} is not a look-up table. Name a .cube file.")
    return media


def table_sizes(name: str, preparation: str, media: Media | None) -> dict[str, float]:
    """The constants that a shader needs to find its way in a parameter's table."""
    if preparation != "lut":
        return {}
    curve, side = (len(_cube(media).curves), _cube(media).side) if media else (0, 0)
    return {f"{name}_curve": float(curve), f"{name}_side": float(side)}


@lru_cache(maxsize=4)
def prepared(preparation: str, media: Media, number: int, frame: Size) -> Table:
    if preparation == "lut":
        return _cube(media).table()
    return evened(media, number, frame) if preparation == "evened" else logo(media, number)
