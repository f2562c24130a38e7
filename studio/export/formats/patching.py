"""Putting a frame of YUV together from the ground and the patches of its shot."""

from typing import Any

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from studio.export.formats.alpha import bleed
from studio.foundation.geometry import Box, Size
from studio.media.clips import packing, planes, recolouring, resampling
from studio.media.clips.planes import Planes
from studio.render.plan.patches import Shot


class Patcher:
    def __init__(self, size: Size, layout: str) -> None:
        self._size, self._layout = size, layout
        self._converter, self._enlarger = VideoReformatter(), VideoReformatter()
        self._table: tuple[NDArray[Any], NDArray[Any]] | None = None  # as drawn, and packed

    def frame(self, shot: Shot, drawn: Any) -> av.VideoFrame:
        grounds = [list(one.load()) for one in shot.grounds]
        if shot.form == "recoloured":
            if self._table is None or self._table[0] is not drawn:
                self._table = drawn, recolouring.table_of(drawn)
            return recolouring.looked_up(grounds[0], self._table[1])
        frame = planes.new_frame(self._size, self._layout)
        whole = planes.planes_of(frame)
        if shot.form == "pushed":
            resampling.window_into(whole, grounds, shot.corner)
        elif grounds:
            planes.copy_into(whole, grounds[0])
        for place, source in reversed(shot.patches):
            target, part = planes.cropped(whole, place), drawn[source.slices]
            if shot.form == "packed":
                packing.unpack_into(target, part)
            else:
                planes.copy_into(target, self._converted(np.ascontiguousarray(part), place.size))
        return frame

    def _converted(self, pixels: NDArray[Any], size: Size) -> Planes:
        if self._layout.startswith("yuva"):
            bleed(pixels)
        if size == pixels.shape[1::-1]:
            return planes.planes_of(planes.from_rgba(pixels, self._layout, self._converter))
        large = planes.from_rgba(pixels, self._layout, self._enlarger, size)
        return planes.cropped(planes.planes_of(large), Box(0, 0, *self._size))
