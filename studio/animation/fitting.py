"""Keyframes that follow sampled motion: as few as will do, with the easings that fit."""

import numpy as np

from studio.animation.easing import bezier_text, parse_easing
from studio.foundation.colour import Floats

_HALF_A_SINE = "cubic-bezier(0.364, 0, 0.636, 1)"
_USUAL = ("linear", _HALF_A_SINE, "smoothstep", "hold")


def _best_bezier(fractions: Floats, shares: Floats) -> str:
    """With its handles a third of the way in, an easing is linear in their heights."""
    t, rest = fractions, 1 - fractions
    basis = np.stack([3 * rest**2 * t, 3 * rest * t**2], 1)
    first, second = np.linalg.lstsq(basis, shares - t**3)[0].round(4)
    return bezier_text((1 / 3, float(first), 2 / 3, float(second)))


def _easing_for(times: Floats, levels: Floats, tolerance: float) -> str | None:
    """An easing that takes the first row of `levels` to the last by way of the others."""
    fractions, change = (times - times[0]) / (times[-1] - times[0]), levels[-1] - levels[0]
    offered = list(_USUAL)
    if np.abs(change).max() > tolerance and len(times) > 4:
        shares = (levels - levels[0]) @ change / (change @ change)
        astray = np.linalg.norm(levels[0] + shares[:, None] * change - levels, axis=1)
        if astray.max() > tolerance * len(change):  # no easing leaves the straight line
            return None
        offered.append(_best_bezier(fractions, shares))
    for text in offered:
        fitted = levels[0] + parse_easing(text)(fractions)[:, None] * change
        if np.abs(fitted - levels).max() <= tolerance:
            return text
    return None


def _corner(times: Floats, levels: Floats) -> int:
    """Where to part a stretch that no easing fits: at a peak or a jump, where people put keys."""
    highest, lowest = levels.argmax(0), levels.argmin(0)
    ends = levels[[0, -1]]
    past_ends = np.append(levels.max(0) - ends.max(0), ends.min(0) - levels.min(0))
    if past_ends.max() > 1e-9:
        return int(np.append(highest, lowest)[past_ends.argmax()])
    fractions = (times - times[0]) / (times[-1] - times[0])
    off_chord = np.abs(ends[0] + fractions[:, None] * (ends[1] - ends[0]) - levels).max(1)
    return 1 + int(off_chord[1:-1].argmax())


def fitted(times: Floats, levels: Floats, tolerance: float) -> list[tuple[int, str]]:
    """The samples that become keys, each with its easing. `levels` has a row for each time."""
    keys, pending = [], [(0, len(times) - 1)]
    while pending:
        first, last = pending.pop()
        stretch = times[first : last + 1], levels[first : last + 1]
        if easing := _easing_for(*stretch, tolerance):
            keys.append((first, easing))
        else:
            middle = first + _corner(*stretch)
            pending += [(middle, last), (first, middle)]
    return [*keys, (len(times) - 1, "smoothstep")]
