"""Fitting a picture to a frame, and scaling the part of it that is wanted.

The result is rows of RGBA. 16-bit numbers and floats are linear and premultiplied. Bytes are sRGB,
with alpha all or nothing: the GPU decodes them quickly as it reads, but may be off by part of a
level, so only video uses them.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.foundation import colour, limits
from studio.foundation.geometry import Affine, Box, Size
from studio.media.resampling import Axis, Levels, resampled_strip

Fitted = NDArray[Any]

_WHOLE = Box(0.0, 0.0, 1.0, 1.0)
_BAND = 16  # rows
_FULL = 65535  # white, in linear light
Deep = NDArray[np.uint16]
Picture = Image.Image | Deep  # sRGB, as RGB or as RGBA with straight alpha


@cache
def _light_of_levels(most: int) -> NDArray[np.float32]:
    return (colour.to_linear(np.arange(most + 1) / most) * _FULL).astype(np.float32)


@cache
def _whole_light_of_levels(most: int) -> Deep:
    return np.rint(_light_of_levels(most)).astype(np.uint16)


@cache
def _light_of_byte_pairs() -> NDArray[np.uint32]:
    pairs = np.arange(1 << 16, dtype=np.uint16).view(np.uint8)
    return _whole_light_of_levels(255)[pairs].view(np.uint32)


def linear_levels(levels: NDArray[Any]) -> Deep:
    """Opaque sRGB pixels, as RGBA, in linear light. The table takes full alpha to full, too."""
    table: NDArray[Any] = _whole_light_of_levels(_FULL)
    if levels.dtype == np.uint8:  # two at a time is twice as fast
        table, levels = _light_of_byte_pairs(), levels.view(np.uint16)
    return _looked_up(table, levels).view(np.uint16)


def _looked_up(table: NDArray[Any], levels: NDArray[Any]) -> NDArray[Any]:
    found = np.empty(levels.shape, table.dtype)
    for top in range(0, len(levels), _BAND):  # numpy widens the indices, which must stay in cache
        table.take(levels[top : top + _BAND], out=found[top : top + _BAND], mode="wrap")
    return found


@cache
def _levels_of_light() -> colour.Pixels:
    return np.rint(255 * colour.to_srgb(np.arange(_FULL + 1) / _FULL)).astype(np.uint8)


def as_bytes(opaque: Fitted) -> colour.Pixels:
    """A copy in sRGB."""
    if opaque.dtype == np.uint8:
        return opaque.copy()
    light = opaque if opaque.dtype == np.uint16 else np.rint(opaque * _FULL).astype(np.uint16)
    return _looked_up(_levels_of_light(), light)


def fitted_box(picture: Size, frame: Size, fit: str) -> Box:
    """Where a picture lies in a frame, in pixels. One that is contained lies on whole pixels."""
    scales = frame[0] / picture[0], frame[1] / picture[1]
    if fit == "cover":
        half_width, half_height = (side * max(scales) / 2 for side in picture)
        return Box.around((frame[0] / 2, frame[1] / 2), half_width, half_height)
    width, height = frame
    if fit == "contain":
        width, height = (max(round(side * min(scales)), 1) for side in picture)
    return Box(0, 0, width, height).shifted((frame[0] - width) // 2, (frame[1] - height) // 2)


@dataclass(frozen=True)
class Window:
    """A part of a picture, in fractions of it, and the size at which that part is wanted."""

    size: Size
    part: Box = _WHOLE
    spread: float = 1.0  # pixels; finer detail than this is left out
    padding: int = 0  # times that the last column is repeated

    @classmethod
    def onto(cls, picture: Box, wanted: Box) -> "Window":
        """Given where the whole picture lies, and the pixels of it that are wanted."""
        moved = wanted.shifted(-picture.left, -picture.top)
        part = moved.mapped(Affine.scaling(1 / picture.width, 1 / picture.height)) & _WHOLE
        part = _WHOLE if part.is_empty else Box(*(round(side, 9) for side in part))
        return cls(wanted.size, part)

    @classmethod
    def covering(cls, picture: Size, frame: Size) -> "Window":
        return cls.onto(fitted_box(picture, frame, "cover"), Box(0, 0, *frame))

    def within(self, box: Box) -> "Window":
        """The window of a box of this one's pixels."""
        return self.onto(self.whole, box)

    @property
    def whole(self) -> Box:
        """Where all of the picture lies, in this window's pixels."""
        width, height = self.whole_size
        return Box(0, 0, width, height).shifted(-self.part.left * width, -self.part.top * height)

    @property
    def is_whole(self) -> bool:
        return self.part == _WHOLE

    @property
    def whole_size(self) -> tuple[float, float]:
        """The size of all of the picture, at the same scale."""
        return self.size[0] / self.part.width, self.size[1] / self.part.height


def fit_picture(picture: Picture, window: Window) -> Fitted:
    """Scaling is done in linear light. A deep picture gives floats, so its shadows keep apart."""
    is_deep = isinstance(picture, np.ndarray)
    width, height = picture.shape[1::-1] if isinstance(picture, np.ndarray) else picture.size
    is_unscaled = window == Window((width, height))
    if is_unscaled and isinstance(picture, Image.Image) and picture.mode == "RGB":
        return linear_levels(np.asarray(picture.convert("RGBA")))
    part, read = window.part.mapped(Affine.scaling(width, height)), partial(_in_light, picture)
    across = Axis(width, part.left, part.right, window.size[0], window.spread)
    down = Axis(height, part.top, part.bottom, window.size[1], window.spread)
    result = np.empty(
        (down.count, across.count + window.padding, 4), np.float32 if is_deep else np.uint16
    )

    def fill(block: int) -> None:
        top = block * down.block
        target, padding = np.split(result[top : top + down.block], [across.count], axis=1)
        if is_unscaled:
            strip = read(Box(0, top, width, top + len(target)))
        else:
            strip = _in_range(resampled_strip(read, across, down, block))
        target[..., 3] = 1 if is_deep else _FULL
        target[..., : strip.shape[2]] = strip / _FULL if is_deep else np.rint(strip, out=strip)
        padding[:] = target[:, -1:]

    if isinstance(picture, Image.Image):
        picture.load()  # before the threads read it
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(fill, range(len(down.sources))))
    return result


def fit_overlay(pixels: NDArray[Any], window: Window) -> Fitted:
    """As `fit_picture`, for RGBA of 8 or 16 bits. Only the box that is not clear is worked on."""
    (height, width, _), is_deep = pixels.shape, pixels.dtype == np.uint16
    shows = pixels.view(f"u{4 * pixels.itemsize}")[..., 0] >= 1 << 24 * pixels.itemsize
    rows, columns = np.flatnonzero(shows.any(axis=1)), np.flatnonzero(shows.any(axis=0))
    result = np.zeros((window.size[1], window.size[0], 4), np.float32 if is_deep else np.uint16)
    if not len(rows):
        return result
    whole = window.whole
    to_window = Affine.scaling(whole.width / width, whole.height / height).shifted(*whole[:2])
    # The filter reaches two pixels of either size, from what shows and again from what it paints.
    across, down = (4 * max(1, 1 / side) + 2 for side in (to_window.a, to_window.d))
    shown = Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
    source = shown.grown(across, down).outer_pixels() & Box(0, 0, width, height)
    place = source.mapped(to_window).inner_pixels() & Box(0, 0, *window.size)
    if not place.is_empty:
        part = np.ascontiguousarray(pixels[source.slices])
        inner = Window.onto(source.mapped(to_window), place)
        result[place.slices] = fit_picture(part if is_deep else Image.fromarray(part), inner)
    return result


def _in_light(picture: Picture, box: Box) -> Levels:
    """Part of a picture, linear and premultiplied."""
    left, top, right, bottom = map(int, box)
    if isinstance(picture, np.ndarray):
        levels, most = picture[top:bottom, left:right], 65535
    else:
        levels, most = np.asarray(picture.crop((left, top, right, bottom))), 255
    light: Levels = _light_of_levels(most).take(levels)
    if light.shape[2] == 4:
        light[..., 3] = _FULL
        light *= levels[..., 3:] / np.float32(most)
    return light


def _in_range(light: Levels) -> Levels:
    """Where the filter overshoots full alpha, colour must come down with it."""
    if light.shape[2] == 3:
        return np.clip(light, 0, _FULL, out=light)
    light /= np.maximum(light[..., 3:] / _FULL, 1)
    return np.clip(light, 0, np.maximum(light[..., 3:], 0), out=light)


def texture_size(size: Size) -> Size:
    """The size of a picture that a shader reads in its own pixels."""
    share = min(1, limits.TEXTURE_SIDE / max(size))
    return max(round(size[0] * share), 1), max(round(size[1] * share), 1)
