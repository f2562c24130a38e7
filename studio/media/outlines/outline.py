"""Contours of Bézier curves. A point is a complex number, x + iy, with y down."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from studio.foundation.geometry import NOWHERE, Affine, Box

Points = NDArray[np.complex128]
Curves = NDArray[np.complex128]  # cubics: a row of four control points each
Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]
_SHARES = np.linspace(0, 1, 17)  # along a curve: where it is sampled for its box and its length


def points_at(curves: Curves, shares: Numbers) -> Points:
    """The points of each curve at its row of `shares`."""
    a, b, c, d = (curves[:, index, None] for index in range(4))
    rest = 1 - shares
    return rest**2 * (rest * a + 3 * shares * b) + shares**2 * (3 * rest * c + shares * d)


def velocities_at(curves: Curves, shares: Numbers) -> Points:
    a, b, c = (3 * np.diff(curves)[:, index, None] for index in range(3))
    return np.asarray((1 - shares) ** 2 * a + 2 * (1 - shares) * shares * b + shares**2 * c)


def parts_of(curves: Curves, starts: Numbers, ends: Numbers) -> Curves:
    """Each curve between two shares of its parameter."""
    shares = np.stack([starts, ends], axis=1)
    first, last = points_at(curves, shares).T
    leaving, arriving = (velocities_at(curves, shares) * (ends - starts)[:, None] / 3).T
    return np.stack([first, first + leaving, last - arriving, last], axis=1)


def spread(counts: Indices) -> tuple[Indices, Indices]:
    """Each index as often as its count, and which time that is: 2, 1 gives 0, 0, 1 and 0, 1, 0."""
    whole = np.repeat(np.arange(len(counts)), counts)
    return whole, np.arange(len(whole)) - (np.cumsum(counts) - counts)[whole]


def lengths_along(curves: Curves) -> Numbers:
    """For each curve, how far it has run at evenly spaced shares of its parameter."""
    steps = np.abs(np.diff(points_at(curves, _SHARES)))
    return np.pad(np.cumsum(steps, axis=1), ((0, 0), (1, 0)))


@dataclass(frozen=True, eq=False)
class Outline:
    """A region, if `regions` made it: its contours are then closed and never cross, and run
    clockwise round what is filled. Otherwise it is only lines."""

    contours: tuple[Curves, ...] = ()

    def __repr__(self) -> str:
        """Part of the key of cached frames."""
        return self._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outline) and self._digest == other._digest

    def __bool__(self) -> bool:
        return bool(self.contours)

    def __iter__(self) -> Iterator[Curves]:
        return iter(self.contours)

    @classmethod
    def of(cls, outlines: "Iterable[Outline]") -> "Outline":
        """All their contours, as they are."""
        return cls(tuple(contour for outline in outlines for contour in outline))

    @cached_property
    def _digest(self) -> str:
        counts = repr([len(contour) for contour in self]).encode()
        return blake2b(counts + self.curves.tobytes(), digest_size=16).hexdigest()

    @cached_property
    def curves(self) -> Curves:
        return np.concatenate([np.empty((0, 4), complex), *self.contours])

    @cached_property
    def box(self) -> Box:
        """It hugs the curves, to within a thousandth of their size."""
        if not self:
            return NOWHERE
        points = points_at(self.curves, _SHARES)
        xs, ys = points.real, points.imag
        return Box(float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max()))

    @property
    def size(self) -> float:
        """Its longer side."""
        return max(self.box.width, self.box.height)

    @cached_property
    def length(self) -> float:
        return float(lengths_along(self.curves)[:, -1].sum())

    @property
    def area(self) -> float:
        """Of a region."""
        starts, ends = self._chords
        return float((starts.conj() * ends).imag.sum() / 2)

    @cached_property
    def _chords(self) -> tuple[Points, Points]:
        points = points_at(self.curves, _SHARES)
        return points[:, :-1].ravel(), points[:, 1:].ravel()

    def holds(self, xs: Numbers, ys: Numbers) -> NDArray[np.bool_]:
        """Which points of a lattice lie in the region, by rows. Both axes must be in order."""
        starts, ends = self._chords
        first, last = np.searchsorted(ys, starts.imag), np.searchsorted(ys, ends.imag)
        chord, index = spread(np.abs(last - first))
        row, start, run = (
            np.minimum(first, last)[chord] + index,
            starts[chord],
            (ends - starts)[chord],
        )
        column = np.searchsorted(xs, start.real + (ys[row] - start.imag) * run.real / run.imag)
        crossings = np.zeros((len(ys), len(xs) + 1), int)
        np.add.at(crossings, (row, column), 1)
        return np.asarray(crossings.cumsum(axis=1)[:, :-1] % 2 == 1)

    def mapped(self, matrix: Affine) -> "Outline":
        """Through a matrix. A mirror also reverses it, so that a region stays one."""
        across, down = complex(matrix.a, matrix.b), complex(matrix.c, matrix.d)
        shift = complex(matrix.x, matrix.y)
        moved = (contour.real * across + contour.imag * down + shift for contour in self)
        return Outline(tuple(one[::-1, ::-1] if matrix.determinant < 0 else one for one in moved))


def polygon(corners: Points) -> Curves:
    """A closed contour of straight lines."""
    return np.linspace(corners, np.roll(corners, -1), 4, axis=1, dtype=np.complex128)


def is_closed(contour: Curves) -> bool:
    return bool(contour[0, 0] == contour[-1, 3])
