"""Which pieces of one shape become which of another. Where they are too few, they are sliced."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from studio.media.outlines.outline import Numbers, Points
from studio.media.outlines.polygons import area_of, from_paths, to_paths

_UNITS = 1 << 20  # of Clipper's, across what is cut


class Piece(NamedTuple):
    """A connected part of a shape. Its contours all run clockwise."""

    edge: Points
    holes: Sequence[Points] = ()
    is_slice: bool = False

    @property
    def area(self) -> float:
        return area_of(self.edge) - sum(map(area_of, self.holes))

    @property
    def is_hollow(self) -> bool:
        return self.area < 0.6 * area_of(self.edge)


Pieces = Sequence[Piece]


def paired(first: Pieces, second: Pieces) -> Iterator[tuple[Piece, Piece]]:
    """Pieces that lie alike. Each is in one pair or more, whole or in slices."""
    if len(first) <= len(second):
        return _shared_out(first, second)
    return ((a, b) for b, a in _shared_out(second, first))


def _shared_out(few: Pieces, many: Pieces) -> Iterator[tuple[Piece, Piece]]:
    """The many are parted at a gap near their middle, and the few at the like place."""
    if len(many) == 1:
        yield from product(few, many)
        return
    axis = _axis(many)
    few, many = _in_order(few, axis), _in_order(many, axis)
    spans = _spans(many, axis)
    starts, ends = ((spans - spans.min()) / (np.ptp(spans) or 1)).T
    before, after = np.maximum.accumulate(ends)[:-1], np.minimum.accumulate(starts[::-1])[-2::-1]
    cut = 1 + int(np.argmax(after - before - np.abs(after + before - 1)))
    share = (before + after)[cut - 1] / 2
    if len(few) > 1:
        own = _cut_of(few, share, cut, len(many))
        parts = few[:own], few[own:]
    elif few[0].is_hollow and all(one.is_hollow for one in many):
        parts = few, few  # a line drawing divides, and so keeps its lines
    else:
        parts = _halves(few[0], axis, share)
    yield from _shared_out(parts[0] or few, many[:cut])
    yield from _shared_out(parts[1] or few, many[cut:])


def _spans(pieces: Pieces, axis: complex) -> Numbers:
    """From where to where each lies along an axis."""
    along = [(piece.edge / axis).real for piece in pieces]
    return np.array([(one.min(), one.max()) for one in along])


def _axis(pieces: Pieces) -> complex:
    """Across or down: that along which their middles lie further apart."""
    return max((1, 1j), key=lambda axis: _spans(pieces, axis).mean(axis=1).var())


def _in_order(pieces: Pieces, axis: complex) -> Pieces:
    return [pieces[i] for i in _spans(pieces, axis).mean(axis=1).argsort(kind="stable")]


def _cut_of(few: Pieces, share: float, cut: int, many: int) -> int:
    """How many have about this share of their size. Neither part outnumbers that of the many."""
    sizes = np.sqrt(np.abs([piece.area for piece in few])).cumsum()
    wanted = 1 + int(np.abs(sizes[:-1] - share * sizes[-1]).argmin())
    return min(max(wanted, len(few) - many + cut), cut, len(few) - 1)


def _halves(piece: Piece, axis: complex, share: float) -> tuple[Pieces, Pieces]:
    """Cut at a share of its width."""
    import pyclipper

    (start, end), (low, high) = (_spans([piece], one)[0] for one in (axis, 1j * axis))
    size, at = end - start + high - low, start + share * (end - start)
    if piece.area <= 16 * size**2 / _UNITS + 1e-12:  # Clipper refuses a line or a point
        return [], []

    def half(far: float) -> Pieces:
        band = np.array([at, far, far, at]) + 1j * np.repeat([low - size, high + size], 2)
        clipper, scale = pyclipper.Pyclipper(), _UNITS / size
        clipper.AddPaths(to_paths([piece.edge, *piece.holes], scale), pyclipper.PT_SUBJECT)
        clipper.AddPaths(to_paths([axis * band], scale), pyclipper.PT_CLIP)
        return list(_pieces_of(clipper.Execute2(pyclipper.CT_INTERSECTION), scale))

    return half(start - size), half(end + size)


def _pieces_of(tree: Any, scale: float) -> Iterator[Piece]:
    for outer in tree.Childs:
        holes = from_paths([hole.Contour[::-1] for hole in outer.Childs], scale)
        yield Piece(from_paths([outer.Contour], scale)[0], holes, is_slice=True)
        for hole in outer.Childs:
            yield from _pieces_of(hole, scale)
