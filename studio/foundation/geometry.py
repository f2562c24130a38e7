"""Points, boxes and affine matrices in the plane, with y pointing down."""

import math
from typing import NamedTuple

Size = tuple[int, int]
Point = tuple[float, float]
_SLACK = 1e-4  # of a pixel; an edge that is this near to a whole pixel lies on it


def cos_and_sin(degrees: float) -> tuple[float, float]:
    """Of an angle. Those of quarter turns are exact."""
    if not degrees:
        return 1.0, 0.0
    angle = math.radians(degrees % 360)
    return round(math.cos(angle), 15), round(math.sin(angle), 15)


class Affine(NamedTuple):
    """Takes (u, v) to (a u + c v + x, b u + d v + y), as in CSS."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    x: float = 0.0
    y: float = 0.0

    @classmethod
    def translation(cls, x: float, y: float) -> "Affine":
        return cls(x=x, y=y)

    @classmethod
    def scaling(cls, x: float, y: float) -> "Affine":
        return cls(a=x, d=y)

    @classmethod
    def rotation(cls, degrees: float) -> "Affine":
        """Clockwise."""
        cos, sin = cos_and_sin(degrees)
        return cls(cos, sin, -sin, cos)

    def __call__(self, point: Point) -> Point:
        u, v = point
        return self.a * u + self.c * v + self.x, self.b * u + self.d * v + self.y

    def __matmul__(self, first: "Affine") -> "Affine":
        """`first`, and then this."""
        a, b, c, d, x, y = self
        return Affine(
            a * first.a + c * first.b,
            b * first.a + d * first.b,
            a * first.c + c * first.d,
            b * first.c + d * first.d,
            a * first.x + c * first.y + x,
            b * first.x + d * first.y + y,
        )

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    @property
    def is_flat(self) -> bool:
        """Whether it squashes the plane to a line or a point, and so has no inverse."""
        return not 1e-12 < abs(self.determinant) < 1e24

    @property
    def is_upright_zoom(self) -> bool:
        """Whether it only moves, and scales both ways alike."""
        return self.a > 0 and abs(self.a - self.d) + abs(self.b) + abs(self.c) < 1e-9 * self.a

    def inverse(self) -> "Affine":
        a, b, c, d, x, y = self
        k = 1 / self.determinant
        return Affine(d * k, -b * k, -c * k, a * k, (c * y - d * x) * k, (b * x - a * y) * k)

    def shifted(self, x: float, y: float) -> "Affine":
        return Affine(self.a, self.b, self.c, self.d, self.x + x, self.y + y)

    def rounded(self) -> "Affine":
        """A matrix to pixels without the noise that would make equal work look unequal."""
        a, b, c, d, x, y = (round(number, 5) + 0.0 for number in self)
        return Affine(a, b, c, d, x, y)


class Box(NamedTuple):
    """Upright. Its sides may be infinite."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, middle: Point, half_width: float, half_height: float) -> "Box":
        x, y = middle
        return cls(x - half_width, y - half_height, x + half_width, y + half_height)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def size(self) -> Size:
        """The width and height of a box of whole pixels."""
        return round(self.width), round(self.height)

    @property
    def slices(self) -> tuple[slice, slice]:
        """The rows and the columns of a box of whole pixels."""
        left, top, right, bottom = map(round, self)
        return slice(top, bottom), slice(left, right)

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    @property
    def is_empty(self) -> bool:
        return self.right <= self.left or self.bottom <= self.top

    @property
    def is_finite(self) -> bool:
        return math.isfinite(self.width + self.height)

    def __and__(self, other: "Box") -> "Box":
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def __or__(self, other: "Box") -> "Box":
        if self.is_empty or other.is_empty:
            return other if self.is_empty else self
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def holds(self, other: "Box", slack: float = 1e-7) -> bool:
        return (
            self.left <= other.left + slack
            and self.top <= other.top + slack
            and self.right >= other.right - slack
            and self.bottom >= other.bottom - slack
        )

    def grown(self, x: float, y: float) -> "Box":
        if self.is_empty:
            return self
        return Box(self.left - x, self.top - y, self.right + x, self.bottom + y)

    def shifted(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def mapped(self, matrix: Affine) -> "Box":
        """The least box that holds this one's image."""
        left, top, right, bottom = self
        if right <= left or bottom <= top:
            return self
        half_width, half_height = (right - left) / 2, (bottom - top) / 2
        if not math.isfinite(half_width + half_height):
            return EVERYWHERE
        x, y = matrix(((left + right) / 2, (top + bottom) / 2))
        across = abs(matrix.a) * half_width + abs(matrix.c) * half_height
        down = abs(matrix.b) * half_width + abs(matrix.d) * half_height
        return Box(x - across, y - down, x + across, y + down)

    def outer_pixels(self, step: int = 1) -> "Box":
        """Rounded outwards to multiples of `step`."""
        if self.is_empty or not self.is_finite:
            return self
        left, top = (math.floor((side + _SLACK) / step) * step for side in self[:2])
        right, bottom = (math.ceil((side - _SLACK) / step) * step for side in self[2:])
        return Box(left, top, right, bottom)

    def inner_pixels(self) -> "Box":
        """Rounded inwards, but to no less than one pixel."""
        left, top = (math.ceil(side - _SLACK) for side in self[:2])
        right, bottom = (math.floor(side + _SLACK) for side in self[2:])
        return Box(left, top, max(right, left + 1), max(bottom, top + 1))


IDENTITY = Affine()
NOWHERE = Box(0, 0, 0, 0)
EVERYWHERE = Box(-math.inf, -math.inf, math.inf, math.inf)


def frame_box(size: Size) -> Box:
    """The frame in frame space: in heights, from its middle."""
    return Box.around((0, 0), size[0] / size[1] / 2, 0.5)


def frame_to_pixels(size: Size) -> Affine:
    return Affine(size[1], 0, 0, size[1], size[0] / 2, size[1] / 2)


def point_in(frame: Box, fractions: tuple[float, ...]) -> Point:
    """A point as users give it, in fractions of the frame from its top left, in frame space."""
    return (fractions[0] - 0.5) * frame.width, (fractions[1] - 0.5) * frame.height


def fractions_in(frame: Box, point: Point) -> Point:
    return point[0] / frame.width + 0.5, point[1] / frame.height + 0.5
