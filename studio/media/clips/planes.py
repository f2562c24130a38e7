"""Frames of YUV, the form in which clips are decoded and encoded."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from studio.foundation.geometry import Box, Size
from studio.media.base import USUAL_LAYOUT, Media
from studio.media.fitting import Deep, Window, as_bytes

Planes = Sequence[NDArray[Any]]  # luma, two chromas that may be half its size, and perhaps alpha
BT709 = 1
EXACT = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


def planes_of(frame: av.VideoFrame) -> Planes:
    """Views of the frame's own memory."""
    dtype = np.uint8 if frame.format.components[0].bits == 8 else np.uint16
    return [
        np.frombuffer(memoryview(plane), dtype).reshape(plane.height, -1)[:, : plane.width]
        for plane in frame.planes
    ]


def cropped(planes: Planes, box: Box) -> Planes:
    """Views of a box whose sides are even."""
    left, top, right, bottom = map(round, box)
    pairs = ((plane, 1 if plane.shape == planes[0].shape else 2) for plane in planes)
    return [plane[top // n : bottom // n, left // n : right // n] for plane, n in pairs]


def copy_into(target: Planes, source: Planes) -> None:
    for to, plane in zip(target, source, strict=True):
        to[:] = plane


def new_frame(size: Size, layout: str = USUAL_LAYOUT) -> av.VideoFrame:
    """A frame that is yet to be filled, in BT.709 of limited range."""
    frame = av.VideoFrame(*size, layout)
    frame.colorspace = frame.color_primaries = frame.color_trc = BT709
    frame.color_range = ColorRange.MPEG
    return frame


def frame_of(planes: Planes, layout: str = USUAL_LAYOUT) -> av.VideoFrame:
    """A new frame with a copy of them."""
    frame = new_frame((planes[0].shape[1], planes[0].shape[0]), layout)
    copy_into(planes_of(frame), planes)
    return frame


# In 16 bits, FFmpeg's full level is not 65535, but that of fewer bits with zeros after it.
def _rows_and_bits(pixels: Deep, colour_bits: int, alpha_bits: int) -> tuple[Deep, Deep]:
    """numpy is slow along an axis of four, so each row is one run of levels."""
    bits = np.array([colour_bits, colour_bits, colour_bits, alpha_bits], np.uint16)
    return pixels.reshape(len(pixels), -1), np.tile(bits, pixels.shape[1])


def at_full_scale(pixels: NDArray[Any], source: av.VideoFrame) -> Deep:
    """RGBA of 16 bits that FFmpeg made from a frame, with white and full alpha at 65535."""
    layout, depth = source.format, source.format.components[0].bits
    if layout.is_rgb and pixels.shape[:2] == (source.height, source.width):
        return pixels  # which it only repacks, and rightly
    is_limited = layout.name.startswith("yuv") and source.color_range != ColorRange.JPEG
    has_alpha = layout.components[-1].is_alpha
    rows, bits = _rows_and_bits(pixels, 8 if is_limited else depth, depth if has_alpha else 16)
    rows = np.minimum(rows, ~(np.uint16(65535) >> bits))
    rows += rows >> bits
    return np.reshape(rows, pixels.shape)


def from_rgba(
    pixels: NDArray[Any], layout: str, converter: VideoReformatter, size: Size | None = None
) -> av.VideoFrame:
    """Pixels of 8 or 16 bits as a frame for an encoder, in BT.709 and tagged as such."""
    width, height = size or (None, None)
    if pixels.itemsize > 1:
        rows, bits = _rows_and_bits(pixels, 8, 16)
        pixels = (rows - (rows >> bits)).reshape(pixels.shape)
    return converter.reformat(
        av.VideoFrame.from_numpy_buffer(pixels, "rgba" if pixels.itemsize == 1 else "rgba64le"),
        width,
        height,
        layout,
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        dst_color_trc=BT709,
        dst_color_primaries=BT709,
        interpolation=Interpolation.BICUBIC if size else Interpolation.BILINEAR,
    )


@lru_cache(maxsize=3)
def of_still(still: Media, window: Window) -> Planes:
    pixels = as_bytes(still.fitted(0, window))
    return planes_of(from_rgba(pixels, USUAL_LAYOUT, VideoReformatter()))
