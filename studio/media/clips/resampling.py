"""Halving and moving the planes of YUV 4:2:0. Luma is mixed as light, as a shader would mix it."""

import math
from collections.abc import Sequence
from functools import cache

import av
import numpy as np
from numpy.typing import NDArray

from studio.foundation import colour
from studio.foundation.colour import Pixels
from studio.foundation.geometry import Point
from studio.media.clips.planes import Planes, frame_of

_STRIP = 32  # rows at a time, which stay in the processor's cache


@cache
def _luma_tables() -> tuple[NDArray[np.uint16], Pixels]:
    """The light of each luma; and the luma of the light of four, added up."""
    light = colour.to_linear(np.maximum(np.arange(256) - 16, 0) / 219)
    light = np.rint(light / light[-1] * 16383)
    lumas = np.interp(np.arange(65536) / 4, light[16:], np.arange(16, 256))
    return light.astype(np.uint16), np.rint(lumas).astype(np.uint8)


@cache
def _light_of_pairs() -> NDArray[np.uint16]:
    light, _ = _luma_tables()
    return np.add.outer(light, light).ravel()


def halved(planes: Planes) -> av.VideoFrame:
    """A frame of 4:4:4 at half the size, which chroma has already."""
    light = _light_of_pairs().take(np.ascontiguousarray(planes[0]).view(np.uint16))
    return frame_of([_luma_tables()[1].take(light[::2] + light[1::2]), *planes[1:]], "yuv444p")


def _mixes(share: float, is_luma: bool) -> Pixels:
    """For every pair of bytes, the one that lies this share of the way to the second."""
    light, luma_of_light = _luma_tables()
    levels = 4.0 * light if is_luma else np.arange(256.0)
    mixed = (np.add.outer((1 - share) * levels, share * levels) + 0.5).astype(np.uint16).ravel()
    return luma_of_light.take(mixed) if is_luma else mixed.astype(np.uint8)


def window_into(target: Planes, pictures: Sequence[Planes], corner: Point) -> None:
    """Copy a frame's worth of two pictures that lie side by side, or one above the other."""
    axis, start = (1, corner[0]) if corner[0] else (0, corner[1])
    for index, (plane, first, second) in enumerate(zip(target, *pictures, strict=True)):
        share, whole = math.modf(start / 2 if index else start)
        before = (slice(None),) * axis
        parts = first[*before, int(whole) :], second[*before, : int(whole) + 1]
        seen, mixes = np.concatenate(parts, axis), _mixes(share, is_luma=not index)
        here, beside = seen[*before, : plane.shape[axis]], seen[*before, -plane.shape[axis] :]
        for top in range(0, len(plane), _STRIP):
            rows = slice(top, top + _STRIP)
            pairs = np.left_shift(here[rows], 8, dtype=np.uint16)
            pairs |= beside[rows]
            plane[rows] = mixes.take(pairs, mode="wrap")
