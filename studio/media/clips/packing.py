"""YUV 4:2:0 as one texture, in the layout that effects/lib/hosts/packed.glsl describes.

A read costs a software renderer the same whatever it brings, so a texel holds eight pixels.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

BLOCK = (4, 2)  # the pixels of a texel
_STRIP = 32  # rows of blocks at a time, which stay in the processor's cache


def packed(planes: Sequence[NDArray[np.uint8]]) -> NDArray[np.float32]:
    luma, u, v = planes
    columns = np.empty((len(u), luma.shape[1]), np.float32)
    for top in range(0, len(u), _STRIP):
        rows = slice(top, top + _STRIP)
        chromas = np.left_shift(v[rows], 8, dtype=np.uint16, order="C")
        chromas |= u[rows]
        column = chromas.view(np.uint8).astype(np.int32)
        for lumas in (luma[1::2], luma[::2]):
            column <<= 8
            column |= lumas[rows]
        columns[rows] = column
    return columns.reshape(len(u), -1, 4)


def unpack_into(planes: Sequence[NDArray[np.uint8]], texels: NDArray[np.float32]) -> None:
    luma, u, v = planes
    for top in range(0, len(u), _STRIP):
        rows = slice(top, top + _STRIP)
        column = texels[rows].astype(np.int32).reshape(-1, luma.shape[1])
        for lumas in (luma[::2], luma[1::2]):
            lumas[rows] = column  # only the lowest byte fits
            column >>= 8
        chromas = column.astype(np.uint8).view(np.uint16)
        u[rows], v[rows] = chromas, chromas >> 8
