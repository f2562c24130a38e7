"""Uniting regions that lie edge to edge, as the colours of a logo do.

Their edges never agree exactly, so a plain union has cracks, along which a border would be drawn.
Clipper grows them a little as polygons, unites them, and shrinks them again.
"""

from collections.abc import Callable, Iterable

import numpy as np

from studio.foundation.geometry import Affine
from studio.media.outlines.outline import Curves, Outline, Points, points_at, polygon, spread
from studio.media.outlines.polygons import Paths, from_paths, to_paths

_UNITS = 1 << 22  # across the whole, since Clipper works in whole numbers
_STRAY = 8e-6 * _UNITS  # by which a polygon may miss its curves
_CRACK = 4e-4 * _UNITS  # half the width of the widest that is closed
_MITER = 60  # corners as sharp as two degrees come back as they were


def welded(regions: Iterable[Outline]) -> Outline:
    """Regions that touch no other keep their curves."""
    present = [region for region in regions if region]
    whole = Outline.of(present)
    if len(present) < 2:
        return whole
    scale = _UNITS / whole.size
    boxes = np.array([one.box.grown(_CRACK / scale, _CRACK / scale) for one in present])
    meets = [
        ((box[:2] < boxes[:, 2:]) & (box[2:] > boxes[:, :2])).all(axis=1).sum() > 1 for box in boxes
    ]
    touching = Outline.of(one for one, touches in zip(present, meets, strict=True) if touches)
    apart = [one for one, touches in zip(present, meets, strict=True) if not touches]
    return Outline.of([*apart, _as_polygons(touching, scale, _closed_up)])


def filled_as_polygons(outline: Outline, even_odd: bool) -> Outline:
    """The region that contours enclose, for those whose crossings Skia cannot find."""
    import pyclipper

    rule = pyclipper.PFT_EVENODD if even_odd else pyclipper.PFT_NONZERO
    return _as_polygons(
        outline, _UNITS / outline.size, lambda paths: pyclipper.SimplifyPolygons(paths, rule)
    )


def _closed_up(paths: Paths) -> Paths:
    import pyclipper  # only drawings need it

    for distance in (_CRACK, -_CRACK):
        offset = pyclipper.PyclipperOffset(_MITER)
        offset.AddPaths(paths, pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
        paths = pyclipper.CleanPolygons(offset.Execute(distance), _STRAY / 4)
    return paths


def _as_polygons(outline: Outline, scale: float, work: Callable[[Paths], Paths]) -> Outline:
    paths = work(to_paths(map(_corners, outline.mapped(Affine.scaling(scale, scale))), 1))
    return Outline(tuple(map(polygon, from_paths(paths, scale))))


def _corners(contour: Curves) -> Points:
    """Of a polygon that follows a contour."""
    bend = np.abs(np.diff(contour, 2)).max(axis=1)
    counts = np.ceil(np.sqrt(0.75 * bend / _STRAY) + 1e-9).astype(int)
    curve, index = spread(counts)
    return points_at(contour[curve], (index / counts[curve])[:, None])[:, 0]
