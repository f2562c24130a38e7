"""Fitting a picture to a frame, and scaling the part of it that is wanted.

The result is rows of RGBA. 16-bit numbers and floats are linear and premultiplied. Bytes are sRGB,
with alpha all or nothing: the GPU decodes them quickly as it reads, but may be off by part of a
level, so only video uses them.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.foundation import colour
from studio.foundation.geometry import Affine, Box, Size

Fitted = NDArray[Any]

_WHOLE = Box(0.0, 0.0, 1.0, 1.0)
Deep = NDArray[np.uint16]
Picture = Image.Image | Deep  # sRGB, as RGB or as RGBA with straight alpha


@cache
def _light_of_levels(most: int) -> NDArray[np.float32]:
    return (colour.to_linear(np.arange(most + 1) / most) * 65535).astype(np.float32)


@cache
def _whole_light_of_levels(most: int) -> Deep:
    return np.rint(_light_of_levels(most)).astype(np.uint16)


def linear_levels(levels: NDArray[Any]) -> Deep:
    """Opaque sRGB pixels in linear light. The table takes full alpha to full, too."""
    return np.asarray(_whole_light_of_levels(np.iinfo(levels.dtype).max)[levels])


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

    @property
    def whole_size(self) -> tuple[float, float]:
        """The size of all of the picture, at the same scale."""
        return self.size[0] / self.part.width, self.size[1] / self.part.height


def fit_picture(picture: Picture, window: Window) -> Fitted:
    """Scaling is done in linear light. A deep picture gives floats, so its shadows keep apart."""
    if isinstance(picture, np.ndarray):
        return _linear(list(np.moveaxis(picture, 2, 0)), window, 65535) / np.float32(65535)
    if window == Window(picture.size) and picture.mode == "RGB":
        return linear_levels(np.asarray(picture.convert("RGBA")))
    return _linear(list(map(np.asarray, picture.split())), window, 255)


def _linear(channels: Sequence[NDArray[Any]], window: Window, most: int) -> Fitted:
    """From 0 to 65535: whole numbers, or floats if the channels are deep."""
    table, rounding = _light_of_levels(most), 0.5 if most == 255 else 0.0
    height, width = channels[0].shape
    left, top, right, bottom = window.part
    box = left * width, top * height, right * width, bottom * height

    def resized(levels: colour.Floats) -> colour.Floats:
        if window == Window((width, height)):
            return levels
        # Lanczos would ring: in linear light its dark halos are easy to see.
        cubic = Image.Resampling.BICUBIC
        return np.asarray(Image.fromarray(levels).resize(window.size, cubic, box, 3))

    alpha = channels[3] / np.float32(most) if len(channels) == 4 else None
    opacity = np.array(65535, np.float32) if alpha is None else resized(alpha * 65535)
    ceiling = np.clip(opacity, 0, 65535)
    # Where the filter overshoots full alpha, colour must come down with it.
    excess = ceiling / np.maximum(opacity, 1e-3)
    result = np.empty((window.size[1], window.size[0], 4), np.uint16 if rounding else np.float32)
    result[..., 3] = ceiling + rounding

    def fill(index: int) -> None:
        levels = table[channels[index]]
        levels = resized(levels) if alpha is None else resized(levels * alpha) * excess
        result[..., index] = np.clip(levels, 0, ceiling) + rounding

    # A channel of a very large picture is hundreds of megabytes, so those go one at a time.
    with ThreadPoolExecutor(3 if channels[0].size < 1e7 else 1) as pool:
        list(pool.map(fill, range(3)))
    return result
