"""Frames of 8-bit YUV 4:2:0, the form in which most clips are decoded and encoded."""

from collections.abc import Sequence
from typing import Any

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from studio.foundation.geometry import Box

Planes = Sequence[NDArray[np.uint8]]  # luma, and the two chromas at half its size
LAYOUT = "yuv420p"
BT709 = 1


def planes_of(frame: av.VideoFrame) -> Planes:
    """Views of the frame's own memory."""
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(plane.height, -1)[:, : plane.width]
        for plane in frame.planes
    ]


def cropped(planes: Planes, box: Box) -> Planes:
    """Views of a box whose sides are even."""
    left, top, right, bottom = map(round, box)
    pairs = zip(planes, (1, 2, 2), strict=True)
    return [plane[top // n : bottom // n, left // n : right // n] for plane, n in pairs]


def copy_into(target: Planes, source: Planes) -> None:
    for to, plane in zip(target, source, strict=True):
        to[:] = plane


def frame_of(planes: Planes) -> av.VideoFrame:
    """A new frame with a copy of them, in BT.709 of limited range."""
    frame = av.VideoFrame(planes[0].shape[1], planes[0].shape[0], LAYOUT)
    copy_into(planes_of(frame), planes)
    frame.colorspace = frame.color_primaries = frame.color_trc = BT709
    frame.color_range = ColorRange.MPEG
    return frame


def from_rgba(pixels: NDArray[Any], layout: str, converter: VideoReformatter) -> av.VideoFrame:
    """Pixels of 8 or 16 bits as a frame for an encoder, in BT.709 and tagged as such."""
    return converter.reformat(
        av.VideoFrame.from_numpy_buffer(pixels, "rgba" if pixels.itemsize == 1 else "rgba64le"),
        format=layout,
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        dst_color_trc=BT709,
        dst_color_primaries=BT709,
        interpolation=Interpolation.BILINEAR,
    )
