"""Changing the colours of YUV planes through a table of all 16 million."""

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from studio.foundation.colour import Pixels
from studio.media.clips import planes
from studio.media.clips.planes import Planes

SIDE = 4096  # of the square that holds every colour
_BITS = 10  # for each channel of an entry, so that four entries add up with no carry
_STRIP = 16  # rows of chroma at a time, which stay in the processor's cache


def every_colour() -> Pixels:
    """As a picture in sRGB. Y changes fastest, and U slowest."""
    u, v, y = np.indices((256, 256, 256), np.uint8).reshape(3, SIDE, SIDE)
    frame = planes.frame_of([y, u, v], "yuv444p")
    return np.asarray(frame.reformat(format="rgba", interpolation=planes.EXACT).to_ndarray())


def table_of(changed: Pixels) -> NDArray[np.uint32]:
    """What became of `every_colour`, with the Y, U and V of each in one number."""
    y, u, v = planes.planes_of(planes.from_rgba(changed, "yuv444p", VideoReformatter()))
    table = v.astype(np.uint32)
    for plane in (u, y):
        table <<= _BITS
        table |= plane
    return table.ravel()


def looked_up(given: Planes, table: NDArray[np.uint32]) -> av.VideoFrame:
    """Each luma goes with its block's chroma, and the new chroma is the mean of the four."""
    frame = planes.frame_of(given)
    luma, u, v = planes.planes_of(frame)
    for top in range(0, len(u), _STRIP):
        rows = slice(top, top + _STRIP)
        start = u[rows].astype(np.intp) << 16 | v[rows].astype(np.intp) << 8
        total = np.full(start.shape, 2 << _BITS | 2 << 2 * _BITS, np.uint32)  # to round the means
        for down, across in np.ndindex(2, 2):
            quarter = luma[down::2, across::2][rows]
            entries = table.take(start + quarter, mode="wrap")
            quarter[:] = entries  # only the lowest byte fits
            total += entries
        u[rows], v[rows] = total >> _BITS + 2, total >> 2 * _BITS + 2
    return frame
