"""Fitting pixels to a frame.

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
from studio.foundation.geometry import Size

Fitted = NDArray[Any]

Deep = NDArray[np.uint16]
Picture = Image.Image | Deep  # sRGB, as RGB or as RGBA with straight alpha


@cache
def _light_of_levels(most: int) -> NDArray[np.float32]:
    return (colour.to_linear(np.arange(most + 1) / most) * 65535).astype(np.float32)


@cache
def _whole_light_of_levels(most: int) -> Deep:
    return np.rint(_light_of_levels(most)).astype(np.uint16)


def linear_levels(levels: NDArray[Any]) -> Deep:
    """Of opaque RGBA in sRGB. The table takes full alpha to full, too."""
    return np.asarray(_whole_light_of_levels(np.iinfo(levels.dtype).max)[levels])


@dataclass(frozen=True)
class Placement:
    box: tuple[float, float, float, float]  # the part of the source that shows
    size: Size  # of that part in the frame
    frame: Size

    @classmethod
    def of(cls, source: Size, frame: Size, fit: str) -> "Placement":
        (width, height), scales = source, (frame[0] / source[0], frame[1] / source[1])
        if fit == "cover":
            x = max(width - frame[0] / max(scales), 0) / 2
            y = max(height - frame[1] / max(scales), 0) / 2
            return cls((x, y, width - x, height - y), frame, frame)
        size = frame
        if fit == "contain":
            size = max(round(width * min(scales)), 1), max(round(height * min(scales)), 1)
        return cls((0, 0, width, height), size, frame)

    @property
    def unscaled(self) -> bool:
        return self.box == (0, 0, *self.size)

    def framed(self, pixels: Fitted) -> Fitted:
        """Centred on transparency."""
        if self.size == self.frame:
            return np.ascontiguousarray(pixels)
        across, down = self.frame[0] - self.size[0], self.frame[1] - self.size[1]
        return np.pad(
            pixels, ((down // 2, down - down // 2), (across // 2, across - across // 2), (0, 0))
        )


def fit_picture(picture: Picture, frame: Size, fit: str) -> Fitted:
    """Scaling is done in linear light. A deep picture gives floats, so its shadows keep apart."""
    if isinstance(picture, np.ndarray):
        place = Placement.of((picture.shape[1], picture.shape[0]), frame, fit)
        channels = list(np.moveaxis(picture, 2, 0))
        return place.framed(_linear(channels, place, 65535) / np.float32(65535))
    place = Placement.of(picture.size, frame, fit)
    if place.unscaled and picture.mode == "RGB":
        return place.framed(linear_levels(np.asarray(picture.convert("RGBA"))))
    return place.framed(_linear(list(map(np.asarray, picture.split())), place, 255))


def _linear(channels: Sequence[NDArray[Any]], place: Placement, most: int) -> Fitted:
    """From 0 to 65535: whole numbers, or floats if the channels are deep."""
    table, rounding = _light_of_levels(most), 0.5 if most == 255 else 0.0

    def resized(levels: colour.Floats) -> colour.Floats:
        if place.unscaled:
            return levels
        # Lanczos would ring: in linear light its dark halos are easy to see.
        cubic = Image.Resampling.BICUBIC
        return np.asarray(Image.fromarray(levels).resize(place.size, cubic, place.box, 3))

    alpha = channels[3] / np.float32(most) if len(channels) == 4 else None
    opacity = np.array(65535, np.float32) if alpha is None else resized(alpha * 65535)
    ceiling = np.clip(opacity, 0, 65535)
    # Where the filter overshoots full alpha, colour must come down with it.
    excess = ceiling / np.maximum(opacity, 1e-3)
    result = np.empty((place.size[1], place.size[0], 4), np.uint16 if rounding else np.float32)
    result[..., 3] = ceiling + rounding

    def fill(index: int) -> None:
        levels = table[channels[index]]
        levels = resized(levels) if alpha is None else resized(levels * alpha) * excess
        result[..., index] = np.clip(levels, 0, ceiling) + rounding

    # A channel of a very large picture is hundreds of megabytes, so those go one at a time.
    with ThreadPoolExecutor(3 if channels[0].size < 1e7 else 1) as pool:
        list(pool.map(fill, range(3)))
    return result
