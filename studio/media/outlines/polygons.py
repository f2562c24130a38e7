"""Closed polygons, as arrays of their corners, and what Clipper does with them."""

from collections.abc import Iterable

import numpy as np

from studio.media.outlines.outline import Numbers, Points

Paths = list[list[list[int]]]  # polygons in whole numbers, as Clipper takes them


def to_paths(polygons: Iterable[Points], scale: float) -> Paths:
    return [
        np.rint([one.real * scale, one.imag * scale]).T.astype(int).tolist() for one in polygons
    ]


def from_paths(paths: Paths, scale: float) -> list[Points]:
    return [np.array(one) @ [1, 1j] / scale for one in paths if one[2:]]


def area_of(corners: Points) -> float:
    """Above 0 if they run clockwise."""
    return float((corners.conj() * np.roll(corners, -1)).imag.sum() / 2)


def box_of(corners: Points) -> tuple[complex, Numbers]:
    """The middle of their box, and its width and height, which are never quite 0."""
    sides = np.array([np.ptp(corners.real), np.ptp(corners.imag)]) + 1e-12
    return complex(corners.real.min(), corners.imag.min()) + complex(*sides) / 2, sides


def lengths_round(corners: Points) -> Numbers:
    """From the first corner to each, and on to the first again."""
    return np.pad(np.abs(np.diff(corners, append=corners[0])).cumsum(), (1, 0))


def points_round(corners: Points, shares: Numbers, lengths: Numbers | None = None) -> Points:
    """The points at shares of the way round, which may be measured by other `lengths`."""
    lengths = lengths_round(corners) if lengths is None else lengths
    return np.asarray(np.interp(shares % 1 * lengths[-1], lengths, np.append(corners, corners[0])))


def smoothed(points: Points, deviation: float) -> Points:
    """Blurred along themselves by a Gaussian, whose deviation is a share of the way round."""
    waves = np.fft.fftfreq(len(points), 1 / len(points))
    return np.fft.ifft(np.fft.fft(points) * np.exp(-2 * (np.pi * deviation * waves) ** 2))


def thinned(corners: Points, tolerance: float) -> Points:
    """Only those that it takes to stay within a tolerance, as Douglas and Peucker choose them."""
    points = np.append(corners, corners[0])
    kept = np.zeros(len(points), bool)
    kept[[0, len(corners) // 2, -1]] = True
    while True:
        ends, span = np.flatnonzero(kept), np.cumsum(kept[:-1]) - 1
        runs, arms = np.diff(points[ends])[span], corners - points[ends[span]]
        along = (arms * runs.conj()).real / np.maximum(np.abs(runs) ** 2, 1e-30)
        misses = np.abs(arms - runs * along.clip(0, 1))
        worst = (misses > tolerance) & (misses == np.maximum.reduceat(misses, ends[:-1])[span])
        if not worst.any():
            return corners[kept[:-1]]
        kept[:-1] |= worst
