"""Which point of one contour moves to which point of another."""

import numpy as np

from studio.media.outlines.outline import Numbers, Points
from studio.media.outlines.polygons import box_of, lengths_round, points_round, smoothed

_STEPS = 96  # round both contours
_FINE, _SHIFT = 4, 3  # samples in a step, and by how many one contour may gain on the mean in it
_LEADS = np.arange(-16, 17)  # in such shifts: how far one may be ahead
_TURNING, _STRAYING, _SLIPPING = 1.5, 1.2, 0.25  # what a step pays for each
_FEWEST_POINTS = 64


def aligned(first: Points, second: Points, spacing: float) -> tuple[Points, Points]:
    """Two clockwise contours as equally many points, each of which is to move to its fellow."""
    evened, shares = (_evened(first), _evened(second)), np.arange(_STEPS * _FINE) / (_STEPS * _FINE)
    a, b = (smoothed(points_round(one, shares), 0.5 / _STEPS) for one in evened)
    phase = int(np.fft.ifft(np.fft.fft(a).conj() * np.fft.fft(b)).real.argmax())
    count = _FEWEST_POINTS + round(max(lengths_round(one)[-1] for one in (first, second)) / spacing)
    along = np.arange(count) / count
    leads = np.interp(along, shares[::_FINE], _leads(a, np.roll(b, -phase)), period=1)
    return (
        points_round(first, along - leads, lengths_round(evened[0])),
        points_round(second, along + leads + shares[phase], lengths_round(evened[1])),
    )


def _evened(contour: Points) -> Points:
    """Fitted in the square from -1 to 1, and stretched half way to filling it."""
    middle, sides = box_of(contour)
    across, down = np.sqrt(sides * sides.max()) / 2
    return np.asarray((contour - middle).real / across + 1j * (contour - middle).imag / down)


def _leads(first: Points, second: Points) -> Numbers:
    """At each step, half of how far the second is ahead, as a share of the way round.

    Sides that face the same way and lie close should meet, or a thin part would turn inside out.
    This is the mean of all the ways to go round, each weighed by how well it does that.
    """
    steps = _FINE * np.arange(_STEPS)[:, None]
    i, j = ((steps + sign * _SHIFT * _LEADS) % len(first) for sign in (-1, 1))
    a, b = (np.angle(np.roll(one, -1) - np.roll(one, 1)) for one in (first, second))
    costs = _TURNING * (1 - np.cos(a[i] - b[j])) + _STRAYING * np.abs(first[i] - second[j]) ** 2
    odds = np.exp(-costs)
    slips = np.array([np.exp(-_SLIPPING), 1, np.exp(-_SLIPPING)])

    def reached(rows: Numbers) -> Numbers:
        """The odds of each lead given the steps before it. The first lap only warms up."""
        found, last = np.empty_like(rows), np.ones(len(_LEADS))
        for step in (*range(_STEPS), *range(_STEPS)):
            found[step] = np.convolve(last / last.sum(), slips, "same")
            last = found[step] * rows[step]
        return found

    odds = odds * reached(odds) * reached(odds[::-1])[::-1]
    return np.asarray(odds @ _LEADS / odds.sum(axis=1) * _SHIFT / len(first))
