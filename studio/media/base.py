"""What every kind of picture or clip offers."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.foundation import limits
from studio.foundation.background import Task
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Box, Size
from studio.media.clips import packing
from studio.media.fitting import Fitted, Window
from studio.media.playheads import Playhead
from studio.media.sound.soundtrack import Soundtrack

USUAL_LAYOUT = "yuv420p"  # in which most clips are decoded and encoded
_ALL, _INK_SIDE = Box(0, 0, 1, 1), 1024


class Media:
    """One version of a file. Pixels are read when they are asked for."""

    size: Size  # upright
    opaque = True
    sound: Soundtrack | None = None
    times: Sequence[float] = (0.0,)  # when each frame appears
    duration = 0.0

    def __init__(self, path: Path, fingerprint: str) -> None:
        self.path = path
        self.files = {path: fingerprint}  # all that its pixels come from
        self.notes: list[str] = []  # what of it cannot be shown

    def __repr__(self) -> str:
        """Part of the key of cached frames, so it changes with the files."""
        return repr(self.files)

    @property
    def is_clip(self) -> bool:
        return len(self.times) > 1

    @property
    def fps(self) -> float | None:
        """Its usual rate, if it has one."""
        if not (self.is_clip and self.duration):
            return None
        gaps = sorted(b - a for a, b in zip(self.times, self.times[1:], strict=False))
        # Containers round times, so single gaps are a little off; gaps far from usual are holds.
        usual = [gap for gap in gaps if abs(gap - gaps[len(gaps) // 2]) <= 0.0011]
        rate = len(usual) / max(sum(usual), 1e-6)
        standard = min(round(rate), round(rate * 1.001) / 1.001, key=lambda one: abs(one - rate))
        return round(standard if abs(standard - rate) < 0.004 * rate else rate, 3)

    def length(self, fps: float) -> float:
        """The length in seconds. `fps` is for a sequence, which has no rate of its own."""
        return self.duration

    def frame_at(self, time: float, fps: float) -> tuple["Media", int]:
        """The file that holds the frame, and its index there. The first and the last frame hold."""
        # Many containers round times to a millisecond.
        return self, max(bisect_right(self.times, time + 6e-4) - 1, 0)

    def current(self) -> "Media":
        """Itself, with the files that it links to as they are now."""
        return self

    def solid_sides(self) -> tuple[bool, bool]:
        """Whether it reaches most of its left and right sides, and of its top and bottom."""
        return (True, True) if self.opaque else self._solid_sides.result()

    @cached_property
    def _solid_sides(self) -> Task[tuple[bool, bool]]:
        def look() -> tuple[bool, bool]:
            solid = self._solid_pixels((64, 64))
            return bool(solid[:, [0, -1]].mean() > 0.5), bool(solid[[0, -1]].mean() > 0.5)

        return Task(look)

    def ink(self) -> Box:
        """The box round all that shows of a still, in fractions of it. Of a clip, all of it."""
        return _ALL if self.opaque or self.is_clip else self._ink.result()

    @cached_property
    def _ink(self) -> Task[Box]:
        def look() -> Box:
            width, height = (min(side, _INK_SIDE) for side in self.size)
            solid = self._solid_pixels((width, height))
            xs, ys = (np.flatnonzero(solid.any(axis)).tolist() for axis in (0, 1))
            if not xs:
                return _ALL
            return Box(xs[0] / width, ys[0] / height, (xs[-1] + 1) / width, (ys[-1] + 1) / height)

        return Task(look)

    def _solid_pixels(self, size: Size) -> NDArray[np.bool_]:
        alpha = self.fitted(0, Window(size))[..., 3]
        return alpha > 0.05 * (1 if alpha.dtype.kind == "f" else np.iinfo(alpha.dtype).max)

    def fitted(self, index: int, window: Window, playhead: Playhead | None = None) -> Fitted:
        """One picture, resampled to a window. With a playhead, a clip stays open for the next."""
        raise NotImplementedError

    def has_planes(self, size: Size, layout: str) -> bool:
        """Whether `planes` can give its frames, with no need of RGB on the way."""
        return False

    def planes(
        self, index: int, size: Size, layout: str, playhead: Playhead | None = None
    ) -> Sequence[NDArray[Any]]:
        """One frame as BT.709 YUV, in one of FFmpeg's layouts."""
        raise NotImplementedError

    def still_planes(self, window: Window, _: object = None) -> Sequence[NDArray[Any]]:
        """An opaque still as planes in the usual layout. The last few are kept."""
        from studio.media.clips import planes  # PyAV takes a while to import

        return planes.of_still(self, window)

    def halved(self, index: int, size: Size, playhead: Playhead | None = None) -> Fitted:
        """One frame at half a size for which it has planes: each pixel is four, in linear light."""
        raise NotImplementedError

    def packed(self, index: int, size: Size, playhead: Playhead | None = None) -> Fitted:
        """The planes of one frame, packed for a shader."""
        return packing.packed(self.planes(index, size, USUAL_LAYOUT, playhead))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


def too_large(path: Path) -> StudioError:
    return StudioError(
        f"{path} has over {limits.PICTURE_PIXELS // 10**6} megapixels. Scale it down."
    )


def damaged(path: Path, cause: object) -> StudioError:
    return StudioError(f"{path} is damaged or cut off ({cause}). Save it again.")
