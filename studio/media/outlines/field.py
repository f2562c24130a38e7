"""An outline's signed distance field, as a table that effects/lib/outline.glsl reads.

The plane is parted into cells, and each lists the few arcs that are nearest anywhere in it. A
shader measures to those, so the distance is exact at any zoom and at any reach.

The table's texels, counted along its rows, are two of a header, one for each cell (where its list
starts and ends, and what is known of its side), and then the lists, with two texels for each arc.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.media.outlines.arcs import Arcs, arcs_of
from studio.media.outlines.outline import Indices, Numbers, Outline, Points, polygon

Table = NDArray[np.float32]
_WIDTH = 1024  # of a table, as the shader knows it
_HEADER = 2
_MARGIN = 10  # cells round the outline's box, each wider than the last
_CELLS_AN_ARC, _FEWEST_CELLS, _ROOMY_CELLS, _MOST_CELLS = 4, 1024, 16_000, 200_000
_STRAY = 0.015  # pixels by which an arc may miss its curve
_FINEST = 1e-6  # of an outline's size, near which the table's 32-bit numbers give out
_COARSER = 8  # from one level of detail to the next, which halves the number of arcs
_CORNERS = np.array([[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]])  # among 3 by 3
# What stands for an empty outline: a triangle that is never in sight.
_FAR_AWAY = Outline((polygon(np.array([0, 1, 1j]) + 1e5),))


def tolerance_for(outline: Outline, pixel: float) -> float:
    """How closely to follow an outline, given a pixel's side in its units.

    It goes in steps, so that one table serves a wide range of sizes.
    """
    finest = _FINEST * (outline.size or 1)
    steps = math.floor(math.log(max(_STRAY * pixel / finest, 1), _COARSER))
    return finest * float(_COARSER ** min(steps, 4))


class _Grid(NamedTuple):
    middle: complex
    cell: float  # the side of those in the outline's box
    columns: int  # of the box, on each side of the middle
    rows: int

    @classmethod
    def over(cls, outline: Outline, cells: float) -> "_Grid":
        box, size = outline.box, outline.size or 1
        cell = max(math.sqrt(box.width * box.height / cells), 32 * size / cells)
        columns, rows = (math.ceil(side / 2 / cell) + 1 for side in (box.width, box.height))
        return cls(complex(*box.middle), cell, columns, rows)

    def lines(self, half: int) -> Numbers:
        """Where cells meet along one axis, from the middle."""
        index = np.arange(-half - _MARGIN, half + _MARGIN + 1)
        beyond = np.maximum(np.abs(index) - half, 0)
        return np.asarray(np.copysign(np.abs(index) - beyond + 2.0**beyond - 1, index) * self.cell)

    def diagonals(self, first: Points, last: Points) -> Numbers:
        """Of cells, given two corners. A long one that no arc enters counts as a square."""
        span, middle = last - first, (first + last) / 2
        is_beside = np.abs(middle.real) - span.real / 2 > (self.columns - 0.5) * self.cell
        is_over = np.abs(middle.imag) - span.imag / 2 > (self.rows - 0.5) * self.cell
        shorter = np.minimum(span.real, span.imag)  # which is 0 off the grid
        return np.where(is_beside | is_over | (shorter == 0), math.sqrt(2) * shorter, np.abs(span))


def _worth_keeping(
    corners: Numbers, cells: Indices, diagonals: Numbers, halves: Numbers
) -> NDArray[np.bool_]:
    """Which arcs may be nearest somewhere in their cell, by their distances to its corners.

    One goes if another is nearer at all four, by more than it can gain between them. That is
    little in a small or a distant cell, and never over half the other's length.
    """
    is_first = np.diff(cells, prepend=-1) > 0
    starts, group = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    sag = diagonals**2 / (8 * np.maximum(corners.min(axis=0) - diagonals / 2, diagonals / 4))
    kept = np.ones(len(cells), bool)
    for corner in corners:
        is_nearest = corner == np.minimum.reduceat(corner, starts)[group]
        nearest = np.maximum.reduceat(is_nearest * np.arange(len(cells)), starts)[group]
        lead = (corners - corners.take(nearest, axis=1)).min(axis=0)
        kept &= lead <= np.minimum(sag, halves[nearest])
    return kept


def _lists(arcs: Arcs, grid: _Grid) -> tuple[Indices, Indices]:
    """Pairs of a cell and an arc, in the order of the cells. Each round quarters the cells."""
    xs, ys = grid.lines(grid.columns), grid.lines(grid.rows)
    width, height = len(xs) - 1, len(ys) - 1
    step = 1 << (max(width, height) - 1).bit_length()
    listed = np.arange(len(arcs.half))
    cells = np.zeros_like(listed)  # the index of each one's top left
    thirds = np.arange(3)[:, None]
    while step := step // 2:
        rows, columns = np.divmod(cells, width)
        across = xs[np.minimum(columns + step * thirds, width)]
        down = ys[np.minimum(rows + step * thirds, height)]
        points = (across + 1j * down[:, None]).reshape(9, -1)
        distances, found = arcs.taken(listed).distances(points), []
        for (below, right), corners in zip(np.ndindex(2, 2), _CORNERS, strict=True):
            diagonals = grid.diagonals(points[corners[0]], points[corners[3]])
            if len(within := np.flatnonzero(diagonals)):
                own, halves = distances[corners].take(within, axis=1), arcs.half[listed[within]]
                kept = within[_worth_keeping(own, cells[within], diagonals[within], halves)]
                found.append((cells[kept] + step * (below * width + right), listed[kept]))
        cells, listed = (np.concatenate(column) for column in zip(*found, strict=True))
        order = np.argsort(cells, kind="stable")
        cells, listed = cells[order], listed[order]
    return cells, listed


def _sides(
    outline: Outline, arcs: Arcs, grid: _Grid, cells: Indices, listed: Indices
) -> tuple[Numbers, NDArray[np.bool_]]:
    """For each cell: 1 if its corners are outside, -1 if inside, else 0. And whether it all is."""
    xs, ys = grid.lines(grid.columns), grid.lines(grid.rows)
    held = outline.holds(xs + grid.middle.real, ys + grid.middle.imag).astype(int)
    corners = (held[1:, 1:] + held[1:, :-1] + held[:-1, 1:] + held[:-1, :-1]).ravel()
    middles: Any = (xs[1:] + xs[:-1] + 1j * (ys[1:] + ys[:-1])[:, None]).ravel() / 2
    distances = arcs.taken(listed).distances(middles[cells])
    nearest = np.minimum.reduceat(distances, np.flatnonzero(np.diff(cells, prepend=-1)))
    return (corners == 0) * 1.0 - (corners == 4), (nearest > 0.75 * grid.cell) & (corners % 4 == 0)


@lru_cache(maxsize=16)
def field_table(outline: Outline, tolerance: float, is_kept: bool = True) -> Table:
    """The table of an outline, true to within `tolerance` of its units.

    One that is not kept, since the outline changes at every frame, is made sooner and read slower.
    """
    outline = outline or _FAR_AWAY
    arcs, turns = arcs_of(outline, tolerance)
    wanted = len(turns) * _CELLS_AN_ARC, 0.0
    if is_kept:  # smaller cells take longer to make, and list fewer arcs
        wanted = 2 * wanted[0], min(outline.size / tolerance / 12, _ROOMY_CELLS)
    grid = _Grid.over(outline, min(max(*wanted, _FEWEST_CELLS), _MOST_CELLS))
    arcs = arcs._replace(middle=arcs.middle - grid.middle)
    cells, listed = _lists(arcs, grid)
    count = 4 * (grid.columns + _MARGIN) * (grid.rows + _MARGIN)
    bounds = _HEADER + count + 2 * np.searchsorted(cells, np.arange(count + 1))
    table = np.zeros((math.ceil(bounds[-1] / _WIDTH) * _WIDTH, 4), np.float32)
    table[0] = grid.middle.real, grid.middle.imag, 1 / grid.cell, tolerance
    table[1, :3] = grid.columns, grid.rows, _MARGIN
    sides = _sides(outline, arcs, grid, cells, listed)
    table[_HEADER : bounds[0]] = np.stack([bounds[:-1], bounds[1:], *sides], axis=1)
    middle, heading, half, curvature = arcs
    rows = middle.real, middle.imag, heading.real, heading.imag, half, curvature, *turns.T
    table[bounds[0] : bounds[-1]] = np.stack(rows, axis=1)[listed].reshape(-1, 4)
    return table.reshape(-1, _WIDTH, 4)
