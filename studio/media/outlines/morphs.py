"""The outlines between two shapes. Each piece travels to its fellow, point by point."""

from typing import NamedTuple

import numpy as np

from studio.foundation.colour import Floats
from studio.foundation.geometry import Box
from studio.media.outlines.matching import aligned
from studio.media.outlines.outline import Outline, Points, polygon
from studio.media.outlines.pairing import Piece, paired
from studio.media.outlines.polygons import (
    Paths,
    area_of,
    box_of,
    from_paths,
    points_round,
    smoothed,
    thinned,
    to_paths,
)

_MOST_CONTOURS = 400  # pieces of a shape, and holes of a piece. The smallest are left out
_ROUNDING = 0.012  # of the way round: the deviation by which a contour is smoothed, half way
_SLICE_ROUNDING = 0.035  # likewise, for what is still a slice
_PARTING = 0.2  # of its width, by which a slice draws back from its neighbours
_SHUT = 0.2  # of the way, for which a hole stays shut before it opens
_SPACING = 0.002  # of the shapes' radius, between the points that travel
_WALL_SAMPLES = 512
_UNITS = 16  # of Clipper's, in the tolerance


class _Track(NamedTuple):
    """Where the points of a contour start and end."""

    first: Points
    last: Points
    opens: int = 0  # 1 if it starts as a point, -1 if it ends as one

    def reversed(self) -> "_Track":
        return _Track(self.last, self.first, -self.opens)

    def at(self, amount: float) -> Points:
        """A hole that only one end has stays shut near the other, where it would be a pinprick."""
        points = self.first + amount * (self.last - self.first)
        share = {1: amount, -1: 1 - amount, 0: 1}[self.opens]
        size = max(1 - _SHUT / max(share, _SHUT), 0) / (1 - _SHUT)
        return np.asarray(points.mean() + size * (points - points.mean()))


class _Passage(NamedTuple):
    """One piece on its way to another."""

    edge: _Track
    holes: list[_Track]
    wall: float  # the least thickness round its holes
    lag: int  # 1 if it starts as a slice, -1 if it ends as one, and otherwise 0

    def contours(self, amount: float) -> list[Points]:
        """Its edge, and then its holes. A slice parts from its neighbours before it takes form."""
        swell = 4 * amount * (1 - amount)
        sliced = {1: 1 - amount, -1: amount, 0: 0}[self.lag]
        formed = amount - self.lag * sliced * swell / 4
        middle, sides = box_of(self.edge.at(amount))
        own_middle, own_sides = box_of(self.edge.at(formed))
        across, down = (sides - _PARTING * sliced * swell * sides.min()) / own_sides
        rounding = _ROUNDING * swell + _SLICE_ROUNDING * sliced**2 * swell**0.5
        moved = (one.at(formed) - own_middle for one in (self.edge, *self.holes))
        return [smoothed(middle + across * a.real + 1j * down * a.imag, rounding) for a in moved]


def pieces_in(distances: Floats, box: Box) -> list[Piece]:
    """Where a picture of signed distances, which lies over a box, is below zero."""
    import contourpy  # only morphs need it

    rows, columns = distances.shape
    xs = box.left + (np.arange(columns) + 0.5) * box.width / columns
    ys = box.top + (np.arange(rows) + 0.5) * box.height / rows
    tracer = contourpy.contour_generator(xs, ys, np.nan_to_num(distances, nan=1).clip(-1, 1))
    pieces = []
    for points, starts in zip(*tracer.filled(-2, 0), strict=True):
        contours = (one[:-1] for one in np.split(points @ np.array([1, 1j]), starts[1:-1]))
        edge, *holes = (one if area_of(one) > 0 else one[::-1] for one in contours)
        pieces.append(Piece(edge, sorted(holes, key=len)[-_MOST_CONTOURS:]))
    pieces.sort(key=lambda piece: len(piece.edge))
    return pieces[-_MOST_CONTOURS:] or [Piece(np.full(3, complex(*box.middle)))]


class Morph:
    def __init__(self, first: list[Piece], second: list[Piece]) -> None:
        spacing = _SPACING * max(np.abs(one.edge).max() for one in (*first, *second)) or 1
        self._passages = [_passage(*pair, spacing) for pair in paired(first, second)]

    def at(self, amount: float, tolerance: float) -> Outline:
        """The region that has come by an amount, as polygons that are true to a tolerance."""
        import pyclipper

        paths = [one for each in self._passages for one in _paths(each, amount, tolerance)]
        paths = pyclipper.SimplifyPolygons(paths, pyclipper.PFT_NONZERO)
        return Outline(tuple(map(polygon, from_paths(paths, _UNITS / tolerance))))


def _passage(first: Piece, second: Piece, spacing: float) -> _Passage:
    edge = _Track(*aligned(first.edge, second.edge, spacing))
    if first.holes and second.holes:
        pairs = paired(*([Piece(hole) for hole in one.holes] for one in (first, second)))
        holes = [_Track(*aligned(a.edge, b.edge, spacing)) for a, b in pairs]
    else:
        holes = [_closing(one, edge) for one in first.holes]
        holes += [_closing(one, edge.reversed()).reversed() for one in second.holes]
    walls = (
        np.abs(_some(hole)[:, None] - _some(points)).min()
        for piece, points in ((first, edge.first), (second, edge.last))
        for hole in piece.holes
    )
    return _Passage(edge, holes, 0.9 * min(walls, default=0), first.is_slice - second.is_slice)


def _some(contour: Points) -> Points:
    return points_round(contour, np.arange(_WALL_SAMPLES) / _WALL_SAMPLES)


def _closing(hole: Points, edge: _Track) -> _Track:
    """A hole that shrinks to a point, which moves as the nearest parts of its piece's edge do."""
    hole = points_round(hole, np.linspace(0, 1, len(edge.first), endpoint=False))
    nearness = 1 / (np.abs(edge.first - hole.mean()) ** 2 + 1e-12)
    point = hole.mean() + np.average(edge.last - edge.first, weights=nearness)
    return _Track(hole, np.full(len(hole), point), opens=-1)


def _paths(passage: _Passage, amount: float, tolerance: float) -> Paths:
    """A piece on its way. No hole comes nearer to its edge than its wall, so it stays whole."""
    import pyclipper

    def filled(contours: list[Points]) -> Paths:
        paths = to_paths((thinned(one, tolerance) for one in contours), _UNITS / tolerance)
        found: Paths = pyclipper.SimplifyPolygons(paths, pyclipper.PFT_NONZERO)
        return found

    edge, *inner = passage.contours(amount)
    body, holes = filled([edge]), filled(inner)
    inset = pyclipper.PyclipperOffset(arc_tolerance=_UNITS)
    inset.AddPaths(body if holes else [], pyclipper.JT_ROUND, pyclipper.ET_CLOSEDPOLYGON)
    if not (room := inset.Execute(-passage.wall * _UNITS / tolerance)):
        return body
    clipper = pyclipper.Pyclipper()
    clipper.AddPaths(holes, pyclipper.PT_SUBJECT)
    clipper.AddPaths(room, pyclipper.PT_CLIP)
    return [*body, *(one[::-1] for one in clipper.Execute(pyclipper.CT_INTERSECTION))]
