"""The eight ways in which stored pixels can be turned or mirrored."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from studio.foundation.geometry import Box, Size


@dataclass(frozen=True)
class Orientation:
    """What to do to the pixels, in this order."""

    transposed: bool = False
    mirrored: bool = False
    upside_down: bool = False

    @classmethod
    def of_exif(cls, tag: object) -> "Orientation":
        return cls(tag in (5, 6, 7, 8), tag in (2, 3, 6, 7), tag in (3, 4, 7, 8))

    @classmethod
    def of_matrix(cls, a: float, b: float, c: float, d: float) -> "Orientation":
        """The orientation of a display matrix, which shows (x, y) at (ax + cy, bx + dy)."""
        if abs(b) > abs(a):
            return cls(True, c < 0, b < 0)
        return cls(False, a < 0, d < 0)

    def size(self, size: Size) -> Size:
        return (size[1], size[0]) if self.transposed else size

    def as_stored(self, box: Box, size: Size) -> Box:
        """Where a box of the upright picture, which has this size, lies in the stored one."""
        left, top, right, bottom = box
        if self.mirrored:
            left, right = size[0] - right, size[0] - left
        if self.upside_down:
            top, bottom = size[1] - bottom, size[1] - top
        return Box(top, left, bottom, right) if self.transposed else Box(left, top, right, bottom)

    def apply(self, pixels: NDArray[Any]) -> NDArray[Any]:
        if self.transposed:
            pixels = pixels.swapaxes(0, 1)
        return pixels[:: -1 if self.upside_down else 1, :: -1 if self.mirrored else 1]
