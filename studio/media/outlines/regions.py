"""From drawn contours to a region with no overlaps. Skia finds the crossings."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine
from studio.media.outlines.outline import Curves, Outline, is_closed, points_at, velocities_at
from studio.media.outlines.welding import filled_as_polygons

_UNITS = 2048  # Skia's tolerances suit a font's units, so every outline is brought to that size
_ASIDE = 0.01  # of those units: how far from a curve its filled side is looked for
_TRIES = 64
_FINER = 16  # Skia strokes to within a quarter of a unit, and so is given more of them


class Pen(NamedTuple):
    """As in SVG."""

    width: float
    cap: str = "round"
    join: str = "round"
    miter_limit: float = 4.0
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0.0


def drawn(draw: Callable[[Any], object]) -> Outline:
    """What a function draws with a pen, as fontTools and HarfBuzz know them."""
    import pathops  # most projects have no outlines

    path = pathops.Path()
    draw(path.getPen())
    return _outline_of(path)


def filled(outline: Outline, even_odd: bool = False) -> Outline:
    """The region that contours enclose, by the non-zero or the even-odd rule."""
    try:
        return _worked([outline], lambda paths: _simplified(paths[0], even_odd))
    except StudioError:
        return filled_as_polygons(outline, even_odd)


def united(regions: Iterable[Outline]) -> Outline:
    present = [region for region in regions if region]
    return present[0] if len(present) == 1 else filled(Outline.of(present))


def intersected(first: Outline, second: Outline) -> Outline:
    import pathops

    def both(paths: list[Any]) -> Any:
        return pathops.op(*paths, pathops.PathOp.INTERSECTION, False, False)

    return _worked([first, second], both)


def stroked(lines: Outline, pen: Pen) -> Outline:
    """The region that a pen covers along some lines."""
    import pathops

    to_units = _to_units(lines, pen.width, _UNITS * _FINER)
    path, scale = _path_of(lines.mapped(to_units)), to_units.a
    cap, join = (
        pathops.LineCap[f"{pen.cap.upper()}_CAP"],
        pathops.LineJoin[f"{pen.join.upper()}_JOIN"],
    )
    dashes = [dash * scale for dash in pen.dashes] or None
    path.stroke(pen.width * scale, cap, join, pen.miter_limit, dashes, pen.dash_offset * scale)
    path.convertConicsToQuads(_ASIDE * _FINER)
    return filled(_outline_of(path).mapped(to_units.inverse()))


def _simplified(path: Any, even_odd: bool) -> Any:
    import pathops

    path.fillType = pathops.FillType.EVEN_ODD if even_odd else pathops.FillType.WINDING
    path.simplify(fix_winding=False, keep_starting_points=False)
    return path


def _to_units(outline: Outline, margin: float = 0.0, units: int = _UNITS) -> Affine:
    """By a power of two, which rounds nothing."""
    scale = 2.0 ** math.floor(math.log2(units / (outline.size + margin)))
    x, y = (-round(side * scale) for side in outline.box.middle)
    return Affine(scale, 0, 0, scale, x, y)


def _worked(outlines: list[Outline], work: Callable[[list[Any]], Any]) -> Outline:
    """The region that `work` makes of Skia's paths."""
    import pathops

    if not (whole := Outline.of(outlines)).size:
        return Outline()
    to_units = _to_units(whole)
    try:
        path = work([_path_of(outline.mapped(to_units)) for outline in outlines])
    except pathops.PathOpsError:
        raise StudioError("Its lines cross too finely to be joined. Simplify them.") from None
    return Outline(tuple(_clockwise(path))).mapped(to_units.inverse())


def _path_of(outline: Outline) -> Any:
    """Lines and quadratics go as what they are, since Skia is surer of those."""
    import pathops

    path = pathops.Path()
    for contour in outline:
        path.moveTo(contour[0, 0].real, contour[0, 0].imag)
        for a, b, c, d in contour.tolist():
            control = (3 * (b + c) - a - d) / 4
            if abs(d - a - 3 * (c - b)) > 1e-6:
                path.cubicTo(b.real, b.imag, c.real, c.imag, d.real, d.imag)
            elif abs(a + d - 2 * control) > 1e-6:
                path.quadTo(control.real, control.imag, d.real, d.imag)
            else:
                path.lineTo(d.real, d.imag)
        if is_closed(contour):
            path.close()
    return path


def _as_cubic(points: list[complex]) -> list[complex]:
    first, last = points[0], points[-1]
    if len(points) == 4:
        return points
    control = points[1] if len(points) == 3 else (first + last) / 2
    return [first, first + 2 / 3 * (control - first), last + 2 / 3 * (control - last), last]


def _outline_of(path: Any) -> Outline:
    contours: list[list[list[complex]]] = []
    start = pen = 0j
    for verb, given in path:
        points = [complex(*point) for point in given]
        if verb.name == "MOVE":
            contours.append([])
            start = pen = points[0]
        elif points or pen != start:  # closing draws a line back to the start
            contours[-1].append(_as_cubic([pen, *(points or [start])]))
            pen = contours[-1][-1][3]
    return Outline(tuple(np.array(contour) for contour in contours if contour))


def _clockwise(path: Any) -> Iterator[Curves]:
    """The contours of a path that has no crossings, each with the fill on its right.

    One that touches itself may change sides there, and so is parted.
    """
    contours = [_closed(contour) for contour in _outline_of(path)]
    visits = Counter(point for contour in contours for point in contour[:, 0].tolist())
    for contour in contours:
        meetings = [i for i, point in enumerate(contour[:, 0].tolist()) if i and visits[point] > 1]
        runs = np.split(contour, meetings)
        sides = [_fills_right(path, run) for run in runs]
        if len(known := set(sides) - {None}) == 1:
            runs, sides = [contour], list(known)
        for run, side in zip(runs, sides, strict=True) if known else ():  # else it is a sliver
            yield run[::-1, ::-1] if side is False else run


def _closed(contour: Curves) -> Curves:
    if is_closed(contour):
        return contour
    return np.concatenate([contour, [_as_cubic([contour[-1, 3], contour[0, 0]])]])


def _fills_right(path: Any, run: Curves) -> bool | None:
    """By the first of its longest curves that is filled on one side alone. None if none is."""
    longest, share = run[np.argsort(-np.abs(np.diff(run)).sum(axis=1))[:_TRIES]], np.array([0.43])
    rights = 1j * np.exp(1j * np.angle(velocities_at(longest, share)))
    for middle, right in zip(points_at(longest, share).flat, _ASIDE * rights.ravel(), strict=True):
        fills = [path.contains((at.real, at.imag)) for at in (middle + right, middle - right)]
        if fills[0] != fills[1]:
            return bool(fills[0])
    return None
