"""Waves and noise, from -1 to 1. Both are read at a position that is counted in cycles."""

from collections.abc import Callable

import numpy as np

from studio.animation.values import Wave
from studio.foundation.colour import Floats

_OCTAVES = 3
_JUST_AFTER = 1e-9  # so that a frame that falls on a jump always shows the far side of it


def _sine(cycles: Floats) -> Floats:
    return np.asarray(np.sin(2 * np.pi * cycles))


def _triangle(cycles: Floats) -> Floats:
    return np.asarray(1 - 4 * np.abs((cycles + 0.25) % 1 - 0.5))


def _square(cycles: Floats) -> Floats:
    return np.where((cycles + _JUST_AFTER) % 1 < 0.5, 1.0, -1.0)


def _saw(cycles: Floats) -> Floats:
    return np.asarray(2 * ((cycles + 0.5 + _JUST_AFTER) % 1) - 1)


def _bounce(cycles: Floats) -> Floats:
    """The height of a ball that never tires, from 0 to 1."""
    return 4 * (cycles % 1) * (1 - cycles % 1)


WAVES: dict[Wave, Callable[[Floats], Floats]] = {
    "sine": _sine,
    "triangle": _triangle,
    "square": _square,
    "saw": _saw,
    "bounce": _bounce,
    "circle": _sine,  # its y is a quarter of a cycle behind its x
}


def _scattered(indices: Floats, seed: int) -> Floats:
    """A number from -1 to 1 for each whole number, the same on every machine (SplitMix64)."""
    bits = (indices.astype(np.int64) + (seed << 32)).astype(np.uint64)
    bits = (bits + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return (bits >> np.uint64(11)) / 2.0**52 - 1


def _spline_noise(position: Floats, seed: int, period: int | None) -> Floats:
    """A cubic B-spline over random knots. It never stops at one, and never leaves their range."""
    cell = np.floor(position)
    knots: Floats = cell + np.arange(-1.0, 3.0)[:, None]
    a, b, c, d = _scattered(knots % period if period else knots, seed)
    t = position - cell
    middle = b * (4 - 6 * t**2 + 3 * t**3) + c * (4 - 6 * (1 - t) ** 2 + 3 * (1 - t) ** 3)
    return np.asarray((a * (1 - t) ** 3 + middle + d * t**3) / 6)


def noise(cycles: Floats, seed: int, roughness: float, period: int | None = None) -> Floats:
    """Smooth noise that swings about once a cycle, and repeats after `period` cycles."""
    total, weights = np.zeros(len(cycles)), 0.0
    for octave in range(_OCTAVES if roughness else 1):
        knots, weight = 3 << octave, roughness**octave
        own_seed = seed * _OCTAVES + octave
        total += weight * _spline_noise(cycles * knots, own_seed, period and period * knots)
        weights += weight
    # A mean of random numbers keeps near zero. This spreads it over the range, and keeps it in.
    return np.sin(np.pi / 2 * total / weights)
