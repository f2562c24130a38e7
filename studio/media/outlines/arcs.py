"""An outline as arcs of circles, to which the distance has a short exact formula."""

from typing import NamedTuple

import numpy as np

from studio.media.outlines.outline import (
    Curves,
    Indices,
    Numbers,
    Outline,
    Points,
    parts_of,
    points_at,
    spread,
)

_CHECKED = np.array([0.21, 0.5, 0.79])  # an arc through a curve's middle strays most near these
_MOST_BEND = 0.5  # the sine of half the angle that an arc turns through
_DOUBTFUL, _SHARPEST = 10, 1e4  # turns, past the first of which the arcs may be on the wrong sides
_MOST_ROUNDS = 8


class Arcs(NamedTuple):
    """Each lies over a chord along x from -half to +half, in a frame of its own."""

    middle: Points  # of the chord
    heading: Points  # of the chord, with a length of 1
    half: Numbers
    curvature: Numbers  # above 0 where it turns to the right

    def taken(self, which: Indices) -> "Arcs":
        return Arcs._make(column[which] for column in self)

    def distances(self, points: Points) -> Numbers:
        """From each arc to its column of points. effects/lib/outline.glsl has the same formula."""
        local = (points - self.middle) * self.heading.conj()
        x, y, half, curvature = np.abs(local.real), local.imag, self.half, self.curvature
        sine = curvature * half
        cosine = np.sqrt(1 - sine * sine)
        past = x - half
        power = 2 * cosine * y - curvature * (past * (x + half) + y * y)
        to_circle = np.abs(power) / (1 + np.sqrt(np.abs(1 - curvature * power)))
        return np.where(past * cosine + y * sine > 0, np.sqrt(past * past + y * y), to_circle)


def _through(curves: Curves) -> Arcs:
    """The arc through the ends and the middle of each curve."""
    first, last, between = curves[:, 0], curves[:, 3], points_at(curves, np.array([0.5]))[:, 0]
    chord = last - first
    half = np.abs(chord) / 2
    sine = np.sin(np.angle((last - between) * (between - first).conj()))
    curvature = np.clip(sine, -_MOST_BEND, _MOST_BEND) / np.maximum(half, 1e-30)
    return Arcs((first + last) / 2, np.exp(1j * np.angle(chord)), half, curvature)


def _fitted(curves: Curves, tolerance: float) -> tuple[Curves, Indices]:
    """Curves cut until an arc fits each, and the curve that each part comes from."""
    origins = np.arange(len(curves))
    for _ in range(_MOST_ROUNDS):
        error = _through(curves).distances(points_at(curves, _CHECKED).T).max(axis=0)
        counts = np.clip(np.ceil(np.cbrt(error / tolerance)), 1, 4).astype(int)
        if counts.max() == 1:
            break
        whole, index = spread(counts)
        curves = parts_of(curves[whole], index / counts[whole], (index + 1) / counts[whole])
        origins = origins[whole]
    return curves, origins


def arcs_of(outline: Outline, tolerance: float) -> tuple[Arcs, Numbers]:
    """Arcs within `tolerance` of an outline, and how it turns at the start and the end of each.

    A turn is the tangent of half its angle, above 0 to the right.
    """
    curves, origins = _fitted(outline.curves, tolerance)
    contour = np.repeat(np.arange(len(outline.contours)), [len(one) for one in outline])[origins]
    # A speck has no heading to speak of. One is kept only where it is all of its contour: a dot.
    is_long = np.abs(curves[:, 3] - curves[:, 0]) > tolerance / 8
    is_dot = np.bincount(contour, is_long) == 0
    kept = is_long | (is_dot[contour] & (np.diff(contour, prepend=-1) > 0))
    arcs, contour = _through(curves[kept]), contour[kept]
    following = np.arange(1, len(contour) + 1)
    following[np.diff(contour, append=-1) != 0] = np.flatnonzero(np.diff(contour, prepend=-1))
    bend = np.exp(1j * np.arcsin(arcs.curvature * arcs.half))
    # From each end back along its arc.
    spokes = np.stack([arcs.heading / bend, -arcs.heading * bend], axis=1)
    turns = np.empty((len(contour), 2))
    turns[following, 0] = turns[:, 1] = np.tan(np.angle(-spokes[following, 0] / spokes[:, 1]) / 2)
    ends = curves[kept][:, ::3]
    points, visits = np.unique(ends, return_counts=True)
    for point in {*points[visits > 2].tolist(), *ends[np.abs(turns) > _DOUBTFUL].tolist()}:
        there = np.abs(ends - point) <= tolerance / 8
        is_convex = _is_convex(outline, point, spokes[there], tolerance)
        turns[there] = _SHARPEST if is_convex else -_SHARPEST
    return arcs, turns


def _is_convex(outline: Outline, point: complex, spokes: Points, tolerance: float) -> bool:
    """Whether the widest gap lies outside, where contours meet or one doubles back."""
    angles = np.sort(np.angle(spokes))
    gaps = np.diff(angles, append=angles[0] + 2 * np.pi)
    beyond = point + tolerance * np.exp(1j * (angles + gaps / 2)[[gaps.argmax()]])
    return not outline.holds(beyond.real, beyond.imag).item()
