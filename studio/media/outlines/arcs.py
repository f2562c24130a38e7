"""An outline as arcs of circles, to which the distance has a short exact formula."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.media.outlines.outline import Curves, Numbers, Outline, Points, parts_of, points_at

_CHECKED = np.array([0.21, 0.5, 0.79])  # an arc through a curve's middle strays most near these
_MOST_BEND = 0.5  # the sine of half the angle that an arc turns through
_SHARPEST = 1e4  # the tangent of half the turn at a cusp
_MOST_ROUNDS = 8


class Arcs(NamedTuple):
    """Each lies over a chord along x from -half to +half, in a frame of its own."""

    middle: Points  # of the chord
    heading: Points  # of the chord, with a length of 1
    half: Numbers
    curvature: Numbers  # above 0 where it turns to the right

    def taken(self, which: NDArray[np.intp]) -> "Arcs":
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


def _fitted(curves: Curves, tolerance: float) -> tuple[Curves, NDArray[np.intp]]:
    """Curves cut until an arc fits each, and the curve that each part comes from."""
    origins = np.arange(len(curves))
    for _ in range(_MOST_ROUNDS):
        error = _through(curves).distances(points_at(curves, _CHECKED).T).max(axis=0)
        counts = np.clip(np.ceil(np.cbrt(error / tolerance)), 1, 4).astype(int)
        if counts.max() == 1:
            break
        whole = np.repeat(np.arange(len(curves)), counts)
        index = np.arange(len(whole)) - (np.cumsum(counts) - counts)[whole]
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
    lengths = np.abs(curves[:, 3] - curves[:, 0])
    is_dot = np.bincount(contour, lengths > tolerance / 8) == 0
    kept = (lengths > tolerance / 8) | (is_dot[contour] & (np.diff(contour, prepend=-1) > 0))
    arcs, contour = _through(curves[kept]), contour[kept]
    following = np.arange(1, len(contour) + 1)
    following[np.diff(contour, append=-1) != 0] = np.flatnonzero(np.diff(contour, prepend=-1))
    bend = np.exp(1j * np.arcsin(arcs.curvature * arcs.half))
    turn = np.angle((arcs.heading / bend)[following] / (arcs.heading * bend))
    turns = np.empty((len(contour), 2))
    turns[following, 0] = turns[:, 1] = np.clip(np.tan(turn / 2), -_SHARPEST, _SHARPEST)
    return arcs, turns
